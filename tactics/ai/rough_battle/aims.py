"""A scenario's objectives, as a rough battle plays for them and judges them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tactics.ai.evaluation.objective_features import key_units, subjects
from tactics.ai.rough_battle.fighters import Fighter
from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import Grid
from tactics.engine.forms.scenario import Goal
from tactics.engine.game import Game
from tactics.engine.systems.terrain import zone_cells

Places = dict[int, Point]
"""Of the fighters that stand, by their index."""


class Hold(NamedTuple):
    objective: int
    side: str
    zone: frozenset[Cell]
    turns: int


class Aims:
    def __init__(self, game: Game, fighters: Sequence[Fighter]) -> None:
        self._grid, self._sides = game.grid, [fighter.side for fighter in fighters]
        indexes = {fighter.unit: index for index, fighter in enumerate(fighters)}
        self.keys = {indexes[unit] for unit, part in key_units(game).items() if part == 1 and unit in indexes}
        """Those whose fall loses the battle."""
        self.holds: list[Hold] = []
        self._exits: dict[int, frozenset[Cell]] = {}
        self._survivals: dict[str, int] = {}
        for number, objective in enumerate(game.scenario.objectives):
            side, zone = (
                game.objectives.side_of(objective),
                zone_cells(objective.zone) if objective.zone else frozenset(),
            )
            match objective.type:
                case Goal.HOLD:
                    self.holds.append(Hold(number, side, zone, objective.turns or 1))
                case Goal.REACH:
                    self._exits |= {indexes[unit]: zone for unit in subjects(game, objective) if unit in indexes}
                case Goal.SURVIVE:
                    self._survivals[side] = objective.turns or 1
        self.shy = self.keys | {index for index, side in enumerate(self._sides) if side in self._survivals}
        """Those who have no reason to go looking for a fight."""
        self.any = bool(self.shy or self.holds or self._exits)

    def post(self, index: int, places: Places) -> Point | None:
        """Where a fighter must go: to its exit, or into a zone if no friend is nearer."""
        grid, here, side = self._grid, places[index], self._sides[index]
        if index in self._exits:
            return _way_in(grid, self._exits[index], here)[1]
        for hold in self.holds:
            friends = [
                (_way_in(grid, hold.zone, at)[0], each) for each, at in places.items() if self._sides[each] == side
            ]
            if min(friends)[1] == index:
                return _way_in(grid, hold.zone, here)[1]
        return None

    def is_out_by(self, index: int, place: Point) -> bool:
        """Whether a fighter wins by being there."""
        return index in self._exits and self._is_in(self._exits[index], place)

    def end_turn(self, turn: int, places: Places, held: list[int]) -> str | None:
        """Counts the turn in `held`, which has an entry for each of `holds`. Returns any side that wins."""
        for number, hold in enumerate(self.holds):
            inside = {self._sides[index] for index, at in places.items() if self._is_in(hold.zone, at)}
            held[number] += inside == {hold.side}
            if held[number] >= hold.turns:
                return hold.side
        return next((side for side, turns in self._survivals.items() if turn >= turns), None)

    def _is_in(self, zone: frozenset[Cell], place: Point) -> bool:
        return place[:2] in zone and not self._grid.is_aloft(place)


@lru_cache(maxsize=1 << 10)
def _way_in(grid: Grid, zone: frozenset[Cell], start: Point) -> tuple[int, Point]:
    """How far a zone is, and its nearest place to stand."""
    cell = min(zone, key=lambda cell: ((cell[0] - start.x) ** 2 + (cell[1] - start.y) ** 2, cell))
    place = Point(*cell, grid.surface(cell) or 0)
    return grid.distance(start, place), place
