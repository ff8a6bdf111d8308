"""A change to the map, in words. They say only what is there now, as what was there before may be a secret."""

from collections.abc import Iterable, Sequence

from tactics.engine.board.terrain import CHASM, DOORS, FOREST, OPEN, ROUGH, TERRAIN, WALL, WATER
from tactics.engine.board.wall_names import link_names
from tactics.engine.board.walls import BARRIERS, Link
from tactics.engine.text.wording import counted, listed

_MOST_PLACES = 3
_GROUND = {
    OPEN: "The ground is cleared at {}.",
    ROUGH: "The ground turns rough at {}.",
    FOREST: "Trees rise at {}.",
    WATER: "Water floods {}.",
    CHASM: "A chasm opens at {}.",
    WALL: "A wall rises at {}.",
}


def terrain_news(zone: str, symbol: str) -> str:
    terrain, places = TERRAIN[symbol], zone_in_words(zone)
    if symbol in DOORS:
        return f"There is now {_one(terrain.name)} at {places}."
    return _GROUND.get(symbol, f"A wall {terrain.height} high rises at {{}}.").format(places)


def wall_news(links: Iterable[Link], symbol: str) -> str:
    sides = (name.split() for name in link_names(links))
    places = _a_few([f"{side} of {cells.replace(':', '–')}" for cells, side in sides])
    if symbol == OPEN:
        return f"A way opens {places}."
    return f"A wall rises {places}." if symbol == WALL else f"There is now {_one(BARRIERS[symbol])} {places}."


def zone_in_words(zone: str) -> str:
    """`C3:F8, a1` is `C3–F8 and A1`."""
    return _a_few("–".join(corner.strip() for corner in zone.upper().split(":")).replace(",", " ").split())


def _a_few(places: Sequence[str]) -> str:
    if len(places) > _MOST_PLACES + 1:
        places = [*places[:_MOST_PLACES], counted(len(places) - _MOST_PLACES, "more place")]
    return listed(places)


def _one(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
