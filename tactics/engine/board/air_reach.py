"""Everywhere that a flyer can get to."""

from collections.abc import Iterator
from heapq import heappop, heappush

from tactics.engine.board.airspace import Airspace, airspace_around
from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import STEP, Diagonals, Grid


class AirReach:
    """A set of points in the air."""

    def __init__(self, space: Airspace, bits: int) -> None:
        self._space = space
        self._bits = bits
        self._bytes = bits.to_bytes(space.layer * (space.top + 1) // 8 + 1, "little")

    def __contains__(self, point: Point) -> bool:
        if not self._space.holds(point):
            return False
        index = self._space.index(point)
        return bool(self._bytes[index >> 3] >> (index & 7) & 1)

    def cells_at(self, z: int) -> Iterator[Cell]:
        """The cells in reach at one altitude, row by row."""
        return self._space.cells(self._bits, z) if z >= 0 else iter(())

    def altitudes(self, cell: Cell) -> list[int]:
        """The altitudes in reach over one cell, lowest first."""
        return [z for z in range(self._space.top + 1) if Point(*cell, z) in self]


def fly_reach(grid: Grid, start: Point, blocked: frozenset[Point], budget: int) -> AirReach:
    """The points that `fly_route` can reach within the budget, the start included."""
    steps = max(0, budget // STEP)
    space = airspace_around(grid, start, steps)
    if grid.is_solid(start):
        return AirReach(space, 0)
    free = space.air & ~space.bits(blocked)
    reached = taken = 0
    for taken, ring in enumerate(space.rings(start, free, steps)):  # noqa: B007
        reached |= ring
    if grid.diagonals is Diagonals.EXACT and taken * grid.step_lengths[3] > budget:
        reached = _flood_by_cost(grid, space, start, reached, budget)
    return AirReach(space, reached)


def _flood_by_cost(grid: Grid, space: Airspace, start: Point, candidates: int, budget: int) -> int:
    """Dijkstra's search for steps of unequal length, which takes all the points of one cost together."""
    spreads = (space.spread_straight, space.spread_diagonally, space.spread_through_cubes)
    moves = list(zip(grid.step_lengths[1:], spreads, strict=True))
    unreached = candidates
    arrivals = {0: 1 << space.index(start)}
    costs = [0]
    while costs and unreached:
        cost = heappop(costs)
        if not (points := arrivals.pop(cost) & unreached):
            continue
        unreached ^= points
        for length, spread in moves:
            if (total := cost + length) <= budget:
                if total not in arrivals:
                    heappush(costs, total)
                arrivals[total] = arrivals.get(total, 0) | spread(points)
    return candidates ^ unreached
