"""All that a picture shows of one position, as plain data. It is read from a viewer's game, which has no secrets."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from tactics.drawing.fog import Fog, fog_of
from tactics.drawing.sides import sides_in_order
from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import Grid
from tactics.engine.game import Game
from tactics.engine.knowledge.dangers import harms
from tactics.engine.knowledge.stand_ins import known_marks
from tactics.engine.state.components import Down
from tactics.engine.systems.fog.components import Sighting
from tactics.engine.systems.terrain import zone_cells
from tactics.engine.text.names import without_the


class Piece(NamedTuple):
    name: str
    letters: str
    side: int
    at: Point | None
    """None if it is off the board."""
    health: tuple[int, int] | None = None
    """What it has, and the most that it can have, if the viewer knows."""
    state: str = ""
    """Such as "knocked out" or, where the numbers are concealed, "badly hurt"."""
    conditions: tuple[str, ...] = ()
    fallen: bool = False
    active: bool = False
    hidden: bool = False
    last_seen: bool = False
    """Not the unit itself, but where it was when it was lost from sight."""


class Meaning(Enum):
    ZONE = auto()
    DANGER = auto()
    GOAL = auto()


class Region(NamedTuple):
    meaning: Meaning
    label: str
    cells: frozenset[Cell]
    glyph: str = ""
    """For a thing in one cell, such as a shot in flight."""


@dataclass(frozen=True)
class Scene:
    title: str
    book: str
    moment: str
    """The turn, and who is to act or how it ended."""
    viewer: str | None
    grid: Grid
    fog: Fog | None
    sides: tuple[str, ...]
    pieces: Mapping[int, Piece]
    regions: tuple[Region, ...]
    labels: tuple[tuple[Cell, str], ...]
    objectives: tuple[str, ...]
    """Those that have no cells."""


def scene_of(known: Game, turn: int | None = None, sides: Sequence[str] = ()) -> Scene:
    """`turn` is one that may just have ended. `sides` come first, so that they keep their colors through a film."""
    scenario, sides = known.scenario, tuple(dict.fromkeys((*sides, *sides_in_order(known))))
    sightings = {} if known.viewer is None else known.fog.sightings(known.viewer)
    pieces = {unit: _piece(known, unit, sides) for unit in known.units.everyone()}
    goals = [
        (f"{known.objectives.side_of(each)}: {known.objectives.describe(index)}", each.zone)
        for index, each in enumerate(scenario.objectives)
    ]
    return Scene(
        title=scenario.title,
        book=known.book.title,
        moment=_moment(known, turn),
        viewer=known.viewer,
        grid=known.grid,
        fog=fog_of(known),
        sides=sides,
        pieces=_told_apart(pieces | {unit: _last_seen(each, sides) for unit, each in sightings.items()}),
        regions=(*_zones(known), *(Region(Meaning.GOAL, words, zone_cells(zone)) for words, zone in goals if zone)),
        labels=tuple((pin.cell, pin.label) for pin in scenario.pins if pin.label),
        objectives=tuple(words for words, zone in goals if not zone),
    )


def _moment(game: Game, turn: int | None) -> str:
    now = game.timeline.turn
    if turn is not None and turn < now:
        return f"End of turn {turn}"
    if game.outcome:
        return f"Turn {now} · {game.outcome}"
    active = game.timeline.active
    return f"Turn {max(now, 1)}" + (
        f" · {game.name(active)} to act" if active and active in game.units.on_board() else ""
    )


def _piece(game: Game, unit: int, sides: Sequence[str]) -> Piece:
    name, at, down = game.name(unit), game.world.find(unit, Point), game.world.find(unit, Down)
    health = next(iter(game.book.presentation.gauges(game, unit)))
    hidden = at is not None and game.visibility.is_hidden(unit)
    return Piece(
        name,
        _letters(game.units.everyone()[unit].glyph, name),
        sides.index(game.side(unit)),
        at,
        health=(health.now, health.most) if health.known else None,
        state=down.state
        if down
        else "in reserve"
        if at is None
        else ""
        if health.known
        else health.word or "health unknown",
        conditions=() if down else tuple(game.conditions.in_words(unit)),
        fallen=down is not None,
        active=unit == game.timeline.active and not game.outcome,
        hidden=hidden,
    )


def _last_seen(sighting: Sighting, sides: Sequence[str]) -> Piece:
    name, side, glyph, at, turn, fallen = sighting
    state = f"last seen {'down ' * fallen}in turn {turn}"
    return Piece(name, _letters(glyph, name), sides.index(side), at, state=state, fallen=fallen, last_seen=True)


def _letters(glyph: str, name: str) -> str:
    """A numbered copy is `W2`, since a bare digit would pass for a height."""
    initial = next((each.upper() for each in without_the(name) if each.isalpha()), "")
    number = name.rpartition(" ")[2]
    if initial and number.isdecimal() and len(number) <= 3:
        return initial + number
    return initial + glyph if glyph.isdigit() else glyph


def _told_apart(pieces: dict[int, Piece]) -> dict[int, Piece]:
    """`Wolf 1` and `Wisp 1` of one side become `Wo1` and `Wi1`."""
    counts = Counter((piece.side, piece.letters) for piece in pieces.values())
    return {
        unit: piece._replace(letters=piece.name[:2] + piece.letters[1:])
        if counts[piece.side, piece.letters] > 1
        else piece
        for unit, piece in pieces.items()
    }


def _zones(game: Game) -> Iterator[Region]:
    marks = known_marks(game)
    for kind, cells in game.terrain.zones.items():
        # A book may also give its zone as a mark, which says more.
        if not any(cells == frozenset(mark.cells) for mark in marks):
            yield Region(Meaning.ZONE, kind, cells)
    for mark in marks:
        meaning = Meaning.DANGER if harms(mark, game.viewer) else Meaning.ZONE
        yield Region(meaning, mark.label, frozenset(mark.cells), mark.glyph if len(mark.cells) == 1 else "")
