"""Everywhere that a flyer can get to."""

from collections.abc import Iterator
from heapq import heappop, heappush

from tactics.engine.board.airspace import Airspace, airspace_around
from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import STEP, Diagonals, Grid

# Beyond this many steps there are so many different costs that a search point by point is the quicker one.
_LONGEST_FLOOD_BY_COST = 30


class AirReach:
    """A set of points in the air."""

    def __init__(self, space: Airspace, bits: int) -> None:
        self._space = space
        self._bits = bits
        self._bytes = bits.to_bytes(space.size // 8 + 1, "little")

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
    reached, taken = 0, -1
    for ring in space.rings(start, free, steps):
        reached |= ring
        taken += 1
    if grid.diagonals is Diagonals.EXACT and taken * grid.step_lengths[3] > budget:
        flood = _flood_by_cost if steps <= _LONGEST_FLOOD_BY_COST else _flood_by_point
        reached = flood(grid, space, start, reached, budget)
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


def _flood_by_point(grid: Grid, space: Airspace, start: Point, candidates: int, budget: int) -> int:
    """The same search, on lists of indexes."""
    moves = [(grid.step_lengths[axes], offset, boxes, corner) for axes, offset, boxes, corner in space.steps()]
    # The padding catches steps that leave the block at either end.
    best = [budget + 1 if digit == "1" else 0 for digit in space.digits(candidates) + "0" * 2 * space.layer]
    reached = bytearray(b"0" * space.size)
    best[space.index(start)] = 0
    arrivals = {0: [space.index(start)]}
    costs = [0]
    while costs:
        cost = heappop(costs)
        points = [at for at in arrivals.pop(cost) if best[at] == cost]
        for at in points:
            reached[at] = ord("1")
        for length, offset, boxes, corner in moves:
            total = cost + length
            for at in points:
                if total < best[at + offset] and boxes[at + corner] == "1":
                    best[at + offset] = total
                    if total not in arrivals:
                        arrivals[total] = []
                        heappush(costs, total)
                    arrivals[total].append(at + offset)
    return int(reached[::-1], 2)
