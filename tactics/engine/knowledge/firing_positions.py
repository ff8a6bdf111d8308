"""The places that a unit can move to and then attack from."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING

from tactics.engine.board.cells import COMPASS, Cell, Point
from tactics.engine.board.grid import STEP
from tactics.engine.board.routes import AirReach, fly_reach, walk_reach
from tactics.engine.board.sight import reaches
from tactics.engine.board.view_cones import CellSet, cells_in_view
from tactics.engine.commands.actions import Action, Stride
from tactics.engine.knowledge.direct_search import DirectSearch, Rank, flight_cost, rank
from tactics.engine.state.caches import cached

if TYPE_CHECKING:
    from tactics.engine.game import Game

# The nearest place is looked for among so many, and first within so many cells of the least move that could do.
_MOST_COMPARED = 64
_USUAL_DETOUR = 20
_WIDEST_DIRECT_SEARCH = _USUAL_DETOUR // 2
# Places of different kinds are looked for among so many of the nearest cells.
_MOST_SORTED = 120


class FiringPositions:
    """Where a unit's move of one length can end. It floods once, and only when it must."""

    def __init__(self, game: Game, unit: int, stride: Stride | None) -> None:
        self._grid, self._start = game.grid, game.at(unit)
        self._blocked = game.movement.blocked(unit)
        self._taken = {cell for cell in game.units.columns() if not game.movement.can_stop(unit, Point(*cell))}
        self._walk = stride.walk if stride and not game.flight.aloft(unit) else 0
        self._fly = stride.fly if stride else 0
        self._columns: dict[range, CellSet] = {}
        self._tops: dict[tuple[Cell, range], int] = {}
        self._last_found = self._start

    def can_strike(self, goal: Point, radius: int, needs_sight: bool) -> bool:
        """Whether an attack reaches `goal` from where the unit is, or from anywhere but the goal's own column."""
        if self._is_too_far(goal, radius):
            return False
        if self._strikes(self._start, goal, radius, needs_sight):
            return True
        # Neighbouring cells are asked about in turn, and the same place usually serves.
        if self._last_found[:2] != goal[:2] and self._strikes(self._last_found, goal, radius, needs_sight):
            return True
        if self._fly and self._strikes_from_beside(goal, radius, needs_sight):
            return True
        for cell in self._candidates(goal, radius, needs_sight):
            if cell != goal[:2] and (point := self._highest(cell, goal, radius, needs_sight)):
                self._last_found = point
                return True
        return False

    def nearest_for(self, action: Action, goal: Point) -> Point | None:
        """The cheapest place to move to and use `action` on `goal` from, within its best range if there is one."""
        near = self.nearest(goal, action.best_range, action.needs_sight) if action.best_range else None
        return near or self.nearest(goal, action.range, action.needs_sight)

    def nearest(self, goal: Point, radius: int, needs_sight: bool) -> Point | None:
        """The cheapest place to move to, from which an attack reaches `goal`. It prefers the present altitude."""
        if self._is_too_far(goal, radius):
            return None
        return self._nearest_directly(goal, radius, needs_sight) or self._nearest_by_flood(goal, radius, needs_sight)

    def _nearest_directly(self, goal: Point, radius: int, needs_sight: bool) -> Point | None:
        """It pays when there are fewer cells in range of the goal than in reach of the move."""
        if radius > _WIDEST_DIRECT_SEARCH or radius * STEP >= max(self._walk, self._fly):
            return None
        search = DirectSearch(self._grid, self._start, self._blocked, self._taken, self._walk, self._fly)
        return search.nearest(goal, radius, lambda point: self._strikes(point, goal, radius, needs_sight))

    def _nearest_by_flood(self, goal: Point, radius: int, needs_sight: bool) -> Point | None:
        start = self._start
        least = max(abs(goal.x - start.x), abs(goal.y - start.y), radius) - radius
        for within in (least + _USUAL_DETOUR, None):
            if point := self._cheapest(self._candidates(goal, radius, needs_sight, within), goal, radius, needs_sight):
                return point
        return None

    def one_of_each(
        self, kind: Callable[[Point], object], goal: Point, radius: int, needs_sight: bool, altitudes: set[int]
    ) -> list[Point]:
        """The nearest place of each kind that strikes `goal`, nearest first. A flyer tries `altitudes`."""
        grid, start = self._grid, self._start
        least = max(abs(goal.x - start.x), abs(goal.y - start.y), radius) - radius
        cells = set(self._candidates(goal, radius, needs_sight, least + _USUAL_DETOUR)) - {goal.cell}
        nearest = heapq.nsmallest(_MOST_SORTED, cells, key=lambda cell: (math.dist(cell, start.cell), cell))
        flown = altitudes.intersection(self._altitudes(goal, radius))
        points = {Point(*cell, z) for cell in nearest for z in flown if Point(*cell, z) in self._by_air}
        points |= {Point(*cell, start.z) for cell in nearest if cell in self._on_foot}

        def remoteness(point: Point) -> tuple[int, float, Point]:
            walked = self._on_foot.get(point.cell) if point.z == start.z else None
            return walked or grid.distance(start, point), math.dist(start, point), point

        found: dict[object, Point] = {}
        for point in sorted(points - {start}, key=remoteness):
            if (key := kind(point)) not in found and self._strikes(point, goal, radius, needs_sight):
                found[key] = point
        return list(found.values())

    def _cheapest(self, cells: Iterator[Cell], goal: Point, radius: int, needs_sight: bool) -> Point | None:
        grid, start = self._grid, self._start
        ranked = partial(rank, grid, start, goal)

        def least_cost(point: Point) -> int:
            return grid.distance(start, point) if self._fly else self._on_foot[point[:2]]

        level = (Point(x, y, start.z) for x, y in set(cells))
        found: list[Rank] = []
        for least, *_, place in sorted(ranked(point, least_cost(point)) for point in level):
            if found and (least > min(found)[0] or len(found) >= _MOST_COMPARED):
                break
            if not self._highest(place.cell, goal, radius, needs_sight):
                continue
            if place != start and place.cell in self._on_foot and self._strikes(place, goal, radius, needs_sight):
                found.append(ranked(place, self._on_foot[place.cell]))
            flown = (place._replace(z=z) for z in self._altitudes(goal, radius))
            for point in sorted(flown, key=lambda point: abs(point.z - start.z)):
                if point != start and point in self._by_air and self._strikes(point, goal, radius, needs_sight):
                    found.append(ranked(point, flight_cost(grid, start, point)))
                    break
        return min(found)[-1] if found else None

    def _is_too_far(self, goal: Point, radius: int) -> bool:
        return self._grid.distance(self._start, goal) > max(self._walk, self._fly) + (radius + 2) * STEP

    def _strikes(self, point: Point, goal: Point, radius: int, needs_sight: bool) -> bool:
        return reaches(self._grid, point, goal, radius, needs_sight)

    def _strikes_from_beside(self, goal: Point, radius: int, needs_sight: bool) -> bool:
        """A flyer that easily gets next to the goal needs no search of all that it can reach."""
        for dx, dy in COMPASS:
            point = Point(goal.x + dx, goal.y + dy, goal.z)
            free = self._by_air.easily_reaches(point) and point.cell not in self._taken
            if free and self._strikes(point, goal, radius, needs_sight):
                return True
        return False

    def _candidates(self, goal: Point, radius: int, needs_sight: bool, within: int | None = None) -> Iterator[Cell]:
        grid, start, altitudes = self._grid, self._start, self._altitudes(goal, radius)
        on_foot = abs(goal.z - start.z) <= radius
        if not (altitudes or on_foot):
            return iter(())
        if altitudes not in self._columns:
            flown = self._by_air.rows_at(altitudes) if altitudes else None
            self._columns[altitudes] = CellSet.of(grid, self._on_foot, flown, but=self._taken)
        columns = self._columns[altitudes] if within is None else self._columns[altitudes].near(start.cell, within)
        top = max(start.z * on_foot, altitudes[-1] if altitudes else 0)
        return cells_in_view(grid, goal, columns, radius, top if needs_sight else None)

    def _highest(self, cell: Cell, goal: Point, radius: int, needs_sight: bool) -> Point | None:
        """The highest place over a cell that is in range, if it strikes the goal. A lower one would see no more."""
        grid, (x, y), altitudes = self._grid, cell, self._altitudes(goal, radius)
        for z in range(self._top(cell, altitudes), altitudes.start - 1, -1):
            if grid.in_range(point := Point(x, y, z), goal, radius) and point in self._by_air:
                if reaches(grid, point, goal, radius, needs_sight):
                    return point
                break
        point = Point(x, y, self._start.z)
        return point if cell in self._on_foot and self._strikes(point, goal, radius, needs_sight) else None

    def _top(self, cell: Cell, altitudes: range) -> int:
        """The highest of some altitudes that a flight reaches over a cell; -1 if none."""
        if (cell, altitudes) not in self._tops:
            self._tops[cell, altitudes] = next((z for z in reversed(altitudes) if Point(*cell, z) in self._by_air), -1)
        return self._tops[cell, altitudes]

    def _altitudes(self, goal: Point, radius: int) -> range:
        """Those that a flight could end at, in range of the goal's."""
        if not self._fly:
            return range(0)
        flown = self._by_air.altitudes
        return range(max(flown.start, goal.z - radius), min(flown.stop, goal.z + radius + 1))

    @cached_property
    def _on_foot(self) -> Mapping[Cell, int]:
        return walk_reach(self._grid, self._start, self._blocked, self._walk) if self._walk else {}

    @cached_property
    def _by_air(self) -> AirReach:
        return fly_reach(self._grid, self._start, self._blocked, self._fly)


positions_within = cached(FiringPositions)


def firing_positions(game: Game, unit: int) -> FiringPositions:
    """Those of the unit's longest move that leaves it an attack."""
    return positions_within(game, unit, game.movement.stride_before_acting(unit))
