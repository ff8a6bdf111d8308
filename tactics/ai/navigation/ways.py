"""The way from one point to within range of another. It goes round walls, but ignores units and rough ground."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import Grid
from tactics.engine.board.masks import bit
from tactics.engine.board.routes import SKY
from tactics.engine.board.routes.flood import flood_from
from tactics.engine.board.routes.straight import NO_LIMIT, straight_steps
from tactics.engine.board.sight import reaches, unwalled

_MOST_STEPS = 28


class Way(NamedTuple):
    points: tuple[Point, ...]
    """From the start, which is the first."""
    length: int
    needed: int
    """How far it is until the goal is in range: `length`, or `NO_LIMIT` if the way ends before that."""

    def after(self, length: int) -> Point:
        """Where a move so long ends."""
        if length >= self.length:
            return self.points[-1]
        return self.points[(len(self.points) - 1) * length // self.length]


@lru_cache(maxsize=1 << 14)
def way_to(grid: Grid, start: Point, goal: Point, cells: int, flies: bool) -> Way:
    points, length = [start], 0
    if reaches(grid, start, goal, cells):
        return Way((start,), 0, 0)
    altitude = max(goal.z - cells, min(start.z, goal.z + cells)) if flies else start.z
    for point in islice(_points(grid, start, goal, altitude, flies), _MOST_STEPS):
        length += grid.distance(points[-1], point)
        points.append(point)
        if reaches(grid, point, goal, cells):
            return Way(tuple(points), length, length)
    return Way(tuple(points), length, NO_LIMIT)


def _points(grid: Grid, start: Point, goal: Point, altitude: int, flies: bool) -> Iterator[Point]:
    x, y, z = start
    is_clear = unwalled(grid, start, goal if flies else Point(goal.x, goal.y, z))
    for x, y in _straight(grid, start, goal) if is_clear else _round_walls(grid, start, goal, SKY if flies else z):
        z += (altitude > z) - (altitude < z)
        yield Point(x, y, max(z, grid.surface((x, y)) or 0) if flies else z)
    while z != altitude:
        z += 1 if altitude > z else -1
        yield Point(x, y, z)


def _straight(grid: Grid, start: Point, goal: Point) -> Iterator[Cell]:
    x, y, _ = start
    for dx, dy, _ in straight_steps((goal.x - x, goal.y - y, 0), grid.diagonals):
        x, y = x + dx, y + dy
        yield x, y


def _round_walls(grid: Grid, start: Point, goal: Point, level: int) -> Iterator[Cell]:
    """Nothing, if the goal is far or walled off."""
    flood, origin = flood_from(grid, level, goal.cell), bit(grid, start.cell)
    if any(flood.ring(steps) & origin for steps in range(_MOST_STEPS)):
        for cells in flood.way_back(start.cell, goal.cell):
            yield cells[0]
