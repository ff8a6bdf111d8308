"""Everywhere that a flyer can get to.

A short flight is flooded point by point. A long one would take seconds that way, so only the air up to just above the
tallest obstacle is flooded: every layer over that is alike, and differs only by the price of the climb. That ignores
enemies up there, and with exact diagonals it can fall short at the rim, by a few cells.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from tactics.engine.board.air_flood import air_flood
from tactics.engine.board.airspace import volume_around
from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import STEP, Diagonals, Grid

# Points of air, times the passes that a flood makes over them: a few hundredths of a second.
_MOST_WORK = 20_000_000


class AirReach:
    """The points that `fly_route` can reach within the budget, the start included.

    The prices of one move all give the dearest one's budget as `longest`, and those that are long then share a flood.
    """

    def __init__(self, grid: Grid, start: Point, blocked: frozenset[Point], budget: int, longest: int = 0) -> None:
        self._grid, self._start, self._blocked, self._budget = grid, start, blocked, budget
        steps = max(0, budget // STEP)
        self.altitudes = range(max(0, start.z - steps), min(grid.ceiling, start.z + steps) + 1)
        """No point is outside these."""
        passes = min(steps, grid.span)
        if grid.diagonals is Diagonals.EXACT:
            passes += passes**3 // 15
        is_long = volume_around(grid, start, steps) * passes > _MOST_WORK
        self._lid = min(grid.ceiling, grid.tallest_obstacle + 1) if is_long else grid.ceiling
        self._flood = air_flood(grid, start, blocked, max(budget, longest * is_long), self._lid, is_long)
        self._space = self._flood.space
        self._layers: dict[int, str] = {}
        self._sure_layers: dict[int, str] = {}

    def __contains__(self, point: Point) -> bool:
        return self._has(point, self._layers, self._flood.layer)

    def surely_has(self, point: Point) -> bool:
        """Quicker than `in` with exact diagonals, where it misses the points toward the rim."""
        return self._has(point, self._sure_layers, self._flood.sure_part)

    def cells_at(self, altitudes: Iterable[int]) -> Iterator[Cell]:
        """The cells in reach at any of some altitudes, row by row."""
        bits = 0
        for z in altitudes:
            bits |= self._layer(z, self._flood.layer) if z in self.altitudes else 0
        return self._space.cells(bits)

    def _has(self, point: Point, layers: dict[int, str], flooded: Callable[[int, int], int]) -> bool:
        x, y, z = point
        space = self._space
        if z not in self.altitudes or x not in space.xs or y not in space.ys:
            return False
        if z not in layers:
            layers[z] = space.digits(self._layer(z, flooded))
        return layers[z][(y - space.ys.start) * space.row + x - space.xs.start] == "1"

    def _layer(self, z: int, flooded: Callable[[int, int], int]) -> int:
        start, low = self._start, min(z, self._lid)
        rise = abs(z - start.z)
        bits = flooded(low, self._budget_below_lid(rise, rise - abs(low - min(start.z, self._lid))))
        blocked = (point._replace(z=0) for point in self._blocked if point.z == z and point != start)
        return bits & ~self._space.bits(blocked)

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
