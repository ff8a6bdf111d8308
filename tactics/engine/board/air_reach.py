"""Everywhere that a flyer can get to.

A short flight is flooded point by point. A long one would take seconds that way, so only the air up to just above the
tallest obstacle is flooded: every layer over that is alike, and differs only by the price of the climb. That ignores
enemies up there, and with exact diagonals it can fall short at the rim, by a few cells.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush

from tactics.engine.board.airspace import Airspace, airspace_around, volume_around
from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import STEP, Diagonals, Grid
from tactics.engine.forms.limits import MAX_CEILING

# Points of air, times the passes that a flood makes over them: a few hundredths of a second.
_MOST_WORK = 20_000_000
# 1, √2 and √3 rounded up to twelfths, which leaves a long flood far fewer different costs to go through.
_ROUNDED_LENGTHS = tuple(twelfths * (STEP // 12) for twelfths in (12, 17, 21))

_Wave = tuple[int, int]
"""A cost, and a set of points as bits of an `Airspace`."""


class AirReach:
    """The points that `fly_route` can reach within the budget, the start included."""

    def __init__(self, grid: Grid, start: Point, blocked: frozenset[Point], budget: int) -> None:
        self._grid, self._start, self._blocked, self._budget = grid, start, blocked, budget
        steps = max(0, budget // STEP)
        self.altitudes = range(max(0, start.z - steps), min(grid.ceiling, start.z + steps) + 1)
        """No point is outside these."""
        passes = min(steps, grid.span)
        if grid.diagonals is Diagonals.EXACT:
            passes += passes**3 // 15
        is_long = volume_around(grid, start, steps) * passes > _MOST_WORK
        self._lid = lid = min(grid.ceiling, grid.tallest_obstacle + 1) if is_long else grid.ceiling
        low_start = start._replace(z=min(start.z, lid))
        self._space = space = airspace_around(grid, low_start, steps, lid)
        free = space.air & ~space.bits(point for point in blocked if point.z < lid or lid == grid.ceiling)
        self._within = [] if grid.is_solid(start) else self._flood(low_start, free, steps, is_long)
        self._layers: dict[int, str] = {}

    def __contains__(self, point: Point) -> bool:
        x, y, z = point
        space = self._space
        if z not in self.altitudes or x not in space.xs or y not in space.ys:
            return False
        if z not in self._layers:
            self._layers[z] = space.digits(self._layer(z))
        return self._layers[z][(y - space.ys.start) * space.row + x - space.xs.start] == "1"

    def cells_at(self, altitudes: Iterable[int]) -> Iterator[Cell]:
        """The cells in reach at any of some altitudes, row by row."""
        bits = 0
        for z in altitudes:
            bits |= self._layer(z) if z in self.altitudes else 0
        return self._space.cells(bits)

    def _flood(self, start: Point, free: int, steps: int, is_long: bool) -> list[_Wave]:
        """All that is within each of the highest few costs, dearest first."""
        grid, space, budget = self._grid, self._space, self._budget
        exact = grid.diagonals is Diagonals.EXACT
        longest = grid.step_lengths[3] if exact else STEP
        within = _running_totals((taken * longest, ring) for taken, ring in enumerate(space.rings(start, free, steps)))
        if exact and within[0][0] + (grid.ceiling - self._lid) * STEP > budget:
            lengths = _ROUNDED_LENGTHS if is_long else grid.step_lengths[1:]
            within = _running_totals(_waves_by_cost(space, start, within[0][1], lengths, budget))
        return within

    def _layer(self, z: int) -> int:
        start, space, low = self._start, self._space, min(z, self._lid)
        rise = abs(z - start.z)
        budget = self._budget_below_lid(rise, rise - abs(low - min(start.z, self._lid)))
        bits = next((space.layer_of(bits, low) for cost, bits in self._within if cost <= budget), 0)
        return bits & ~space.bits(point._replace(z=0) for point in self._blocked if point.z == z and point != start)

    def _budget_below_lid(self, rise: int, above_lid: int) -> int:
        """What is left for the flooded part of a flight, once the rest of its climb or descent is paid for."""
        budget, (_, straight, diagonal, climbing) = self._budget, self._grid.step_lengths
        if not above_lid or diagonal == straight:
            return budget
        level = budget - above_lid * (diagonal - straight)
        if self._grid.diagonals is Diagonals.NONE:
            return level
        # Either level steps take up the rest of the climb, or every step climbs and going across is the extra.
        return min(level, (budget - rise * straight) * diagonal // (climbing - straight))


fly_reach = lru_cache(maxsize=32)(AirReach)


def _running_totals(waves: Iterable[_Wave]) -> list[_Wave]:
    """For each whole cell of cost, all the points so far. A climb can use up only so many, so the rest are dropped."""
    totals, reached = deque[_Wave](maxlen=MAX_CEILING + 2), 0
    for cost, points in waves:
        reached |= points
        if totals and -totals[0][0] // STEP == -cost // STEP:
            totals.popleft()
        totals.appendleft((cost, reached))
    return list(totals)


def _waves_by_cost(
    space: Airspace, start: Point, unreached: int, lengths: Iterable[int], budget: int
) -> Iterator[_Wave]:
    """Dijkstra's search for steps of unequal length, which takes all the points of one cost together."""
    spreads = (space.spread_straight, space.spread_diagonally, space.spread_through_cubes)
    moves = list(zip(lengths, spreads, strict=True))
    arrivals = {0: 1 << space.index(start)}
    costs = [0]
    while costs and unreached:
        cost = heappop(costs)
        if not (points := arrivals.pop(cost) & unreached):
            continue
        unreached ^= points
        yield cost, points
        for length, spread in moves:
            if (total := cost + length) <= budget:
                if total not in arrivals:
                    heappush(costs, total)
                arrivals[total] = arrivals.get(total, 0) | spread(points)
