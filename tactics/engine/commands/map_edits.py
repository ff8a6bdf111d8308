"""Edits to the map. The players are told only what they would see."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tactics.engine.board.cells import Cell, cell_name, parse_zone
from tactics.engine.board.doors import DISGUISES, DOOR_STATES, Door, doors_at
from tactics.engine.board.masks import mask_of
from tactics.engine.board.terrain import TERRAIN
from tactics.engine.board.wall_names import links_on_map
from tactics.engine.board.walls import BARRIER_SYMBOLS
from tactics.engine.commands import edits
from tactics.engine.commands.map_news import terrain_news, wall_news, zone_in_words
from tactics.engine.errors import Refused
from tactics.engine.history.events import GM_ONLY, ONLOOKER, EventKind
from tactics.engine.text.names import pick

if TYPE_CHECKING:
    from tactics.engine.game import Game

MapEdit = edits.ChangeTerrain | edits.ChangeWall | edits.SetDoor | edits.RevealArea | edits.HideArea

_STATE_SYMBOLS = {state: symbol for symbol, state in DOOR_STATES.items()}


def change_map(game: Game, edit: MapEdit) -> None:
    match edit:
        case edits.ChangeTerrain():
            _change_terrain(game, edit)
        case edits.ChangeWall():
            _change_wall(game, edit)
        case edits.SetDoor():
            _set_door(game, edit)
        case _:
            _change_fog(game, edit)


def _change_terrain(game: Game, edit: edits.ChangeTerrain) -> None:
    cells = _cells_on_map(game, edit.at)
    game.terrain.change(cells, edit.to)
    _tell(game, partial(terrain_news, edit.at), edit.to, game.fog.witnesses(cells))


def _change_wall(game: Game, edit: edits.ChangeWall) -> None:
    links, symbol = links_on_map(edit.at, game.grid.width, game.grid.height), BARRIER_SYMBOLS[edit.to]
    game.terrain.paint_walls(dict.fromkeys(links, symbol))
    _tell(game, partial(wall_news, links), symbol, game.fog.witnesses_of_sides(links))


def _set_door(game: Game, edit: edits.SetDoor) -> None:
    """A side hears of it only if it sees the door, and the door now looks different."""
    viewers, symbol = (*game.units.sides(), ONLOOKER), _STATE_SYMBOLS[edit.to]
    seen = DOOR_STATES.get(symbol.translate(DISGUISES), "gone")

    def looks(door: Door) -> set[tuple[str, str]]:
        return {(viewer, door.symbol_in(game.doors.known_to(viewer, game.grid))) for viewer in viewers}

    for door in doors_at(game.grid, edit.at):
        before, side = looks(door), [link for link in door.links if not link.is_diagonal][:1]
        game.doors.set(door, symbol)
        watching = game.fog.witnesses([door.cell]) if door.cell else game.fog.witnesses_of_sides(side or door.links)
        told = sorted(viewer for viewer, _ in looks(door) - before if watching is None or viewer in watching)
        if told:
            game.log(f"The door at {door.name()} is now {seen}.", audience=tuple(told))
        if not told or seen != edit.to:
            game.log(f"The door at {door.name()} is now {edit.to}.", audience=GM_ONLY)


def _change_fog(game: Game, edit: edits.RevealArea | edits.HideArea) -> None:
    if not game.fog.on:
        raise Refused("this battle has no fog")
    side = pick("side", edit.side, game.units.sides()) if edit.side else game.scenario.sides[0]
    cells = mask_of(game.grid, _cells_on_map(game, edit.at))
    area = zone_in_words(edit.at)
    if isinstance(edit, edits.HideArea):
        game.log(f"The map of {area} is hidden from {side}.", audience=(side,))
        game.fog.forget(side, cells)
    else:
        game.log(f"The map of {area} is revealed to {side}.", kind=EventKind.REVEAL, audience=(side,))
        game.exploration.reveal(side, cells, keep_in_sight=not edit.map_only)


def _cells_on_map(game: Game, zone: str) -> tuple[Cell, ...]:
    cells = parse_zone(zone)
    if outside := [cell for cell in cells if not game.grid.contains(cell)]:
        raise Refused(f"{cell_name(outside[0])} is off the map")
    return cells


def _tell(game: Game, news: Callable[[str], str], symbol: str, audience: tuple[str, ...] | None) -> None:
    game.log(news(seen := symbol.translate(DISGUISES)), audience=audience)
    if seen != symbol:
        game.log(f"In truth, that is a {TERRAIN[symbol].name}.", audience=GM_ONLY)
