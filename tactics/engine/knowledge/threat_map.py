"""Which places each enemy could attack in its next slot."""

from collections.abc import Iterator
from functools import cached_property

from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import STEP
from tactics.engine.board.routes import AirReach, fly_reach, walk_reach
from tactics.engine.board.sight import sees
from tactics.engine.game import Game
from tactics.engine.knowledge.previews import attacks


class AttackReach:
    """One unit's longest ready attack, from anywhere that it can move to first. It floods once for all places."""

    def __init__(self, game: Game, unit: int) -> None:
        self.unit = unit
        self._game, self._start = game, game.at(unit)
        ready = [action for action in attacks(game, unit) if not action.refusal]
        self._attack = max(ready, key=lambda action: action.range + (action.radius or 0), default=None)
        self._range = self._attack.range + (self._attack.radius or 0) if self._attack else 0
        stride = game.movement.stride_before_acting(unit)
        self._walk = stride.walk if stride and not game.flight.aloft(unit) else 0
        self._fly = stride.fly if stride else 0
        self._stride = max(self._walk, self._fly) // STEP

    def covers(self, goal: Point) -> bool:
        grid, start, farthest = self._game.grid, self._start, self._range + self._stride
        if self._attack is None or abs(goal.x - start.x) > farthest or abs(goal.y - start.y) > farthest:
            return False
        return any(
            grid.in_range(place, goal, self._range) and (not self._attack.needs_sight or sees(grid, place, goal))
            for place in self._places_near(goal)
        )

    def _places_near(self, goal: Point) -> Iterator[Point]:
        start, grid = self._start, self._game.grid
        yield start
        if not self._stride:
            return
        xs = self._within_both(start.x, goal.x, grid.width)
        for y in self._within_both(start.y, goal.y, grid.height):
            for x in xs:
                heights = [start.z] if (x, y) in self._on_foot else []
                heights += self._by_air.altitudes((x, y)) if self._by_air else []
                if heights and (x, y) != goal.cell and self._game.movement.can_stop(self.unit, Point(x, y)):
                    yield from (Point(x, y, z) for z in heights)

    def _within_both(self, start: int, goal: int, size: int) -> list[int]:
        """Along one axis, what is within a stride of the start and in range of the goal; nearest the goal first."""
        least = max(start - self._stride, goal - self._range, 0)
        most = min(start + self._stride, goal + self._range, size - 1)
        return sorted(range(least, most + 1), key=lambda place: abs(place - goal))

    @cached_property
    def _on_foot(self) -> frozenset[Cell]:
        blocked = self._game.movement.blocked(self.unit)
        return frozenset(walk_reach(self._game.grid, self._start, blocked, self._walk) if self._walk else ())

    @cached_property
    def _by_air(self) -> AirReach | None:
        blocked = self._game.movement.blocked(self.unit)
        return fly_reach(self._game.grid, self._start, blocked, self._fly) if self._fly else None


class ThreatMap:
    """The enemies of one unit."""

    def __init__(self, game: Game, unit: int) -> None:
        self._menaces = [AttackReach(game, foe) for foe in game.units.foes(unit)]

    def to(self, point: Point) -> list[int]:
        return [menace.unit for menace in self._menaces if menace.covers(point)]

    def any_to(self, point: Point) -> bool:
        return any(menace.covers(point) for menace in self._menaces)
