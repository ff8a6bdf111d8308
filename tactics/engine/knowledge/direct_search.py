"""The cheapest place to attack from, found by trying a route to each of the likeliest, with no flood of the map."""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from heapq import heapify, heappop, heappush

from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import STEP, Grid
from tactics.engine.board.routes import fly_route, walk_route

Rank = tuple[int, int, float, Point]
"""Lower is better. It begins with what the move counts as, and ends with the place."""

_MOST_ROUTES = 12
_COLUMN, _WALK, _FLIGHT, _PROVEN = range(4)


def rank(grid: Grid, start: Point, goal: Point, point: Point, cost: int) -> Rank:
    return cost, grid.distance(point, goal), math.dist(start, point), point


def flight_cost(grid: Grid, start: Point, point: Point) -> int:
    """What a flight counts as: a hair more than a walk of its length, and another for each change of altitude."""
    return grid.distance(start, point) + 1 + abs(point.z - start.z)


@dataclass(slots=True)
class DirectSearch:
    grid: Grid
    start: Point
    blocked: frozenset[Point]
    taken: Container[Cell]
    walk: int
    fly: int

    def nearest(self, goal: Point, radius: int, strikes: Callable[[Point], bool]) -> Point | None:
        """None if a few routes do not settle it.

        Each place waits in a queue under the best rank that it could have, until it comes first and is looked into.
        """
        grid, start, routes = self.grid, self.start, 0
        queue = [((grid.distance(start, at), 0, 0.0, at), _COLUMN) for at in self._columns(goal, radius)]
        heapify(queue)
        while queue:
            (_, _, _, point), stage = entry = heappop(queue)
            if stage == _PROVEN:
                return point
            if stage == _COLUMN:
                for each in self._ways_to(point, goal, radius):
                    heappush(queue, each)
            elif strikes(point):
                if (routes := routes + 1) > _MOST_ROUTES:
                    break
                if stage == _FLIGHT:
                    if fly_route(grid, start, point, self.blocked, self.fly):
                        return point
                elif route := walk_route(grid, start, point, self.blocked, self.walk):
                    heappush(queue, ((route.cost, *entry[0][1:]), _PROVEN))
        return None

    def _columns(self, goal: Point, radius: int) -> Iterator[Point]:
        """Those around the goal, at the mover's altitude."""
        for y in range(max(0, goal.y - radius), min(self.grid.height, goal.y + radius + 1)):
            for x in range(max(0, goal.x - radius), min(self.grid.width, goal.x + radius + 1)):
                if (x, y) not in self.taken:
                    yield Point(x, y, self.start.z)

    def _ways_to(self, level: Point, goal: Point, radius: int) -> Iterator[tuple[Rank, int]]:
        grid, start = self.grid, self.start
        if level != start and (length := grid.distance(start, level)) <= self.walk and not grid.is_aloft(level):
            yield rank(grid, start, goal, level, length), _WALK
        if self.fly:
            climb = self.fly // STEP
            for z in range(max(0, goal.z - radius, start.z - climb), min(grid.ceiling, goal.z + radius) + 1):
                point = Point(level.x, level.y, z)
                if point != start and grid.distance(start, point) <= self.fly and not grid.is_solid(point):
                    yield rank(grid, start, goal, point, flight_cost(grid, start, point)), _FLIGHT
