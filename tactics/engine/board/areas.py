"""The cells around a place."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush

from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import Grid
from tactics.engine.board.sight import unwalled
from tactics.engine.board.terrain import DOOR, TERRAIN

_BARRIERS = frozenset({DOOR, *(symbol for symbol, terrain in TERRAIN.items() if terrain.is_wall)})
_LARGEST_REMEMBERED_RADIUS = 8


def burst(grid: Grid, centre: Point, radius: int) -> tuple[Cell, ...]:
    """The cells that a blast covers, row by row: it reaches walls and closed doors, but nothing behind them."""
    return (_small_burst if radius <= _LARGEST_REMEMBERED_RADIUS else _burst)(grid, centre, radius)


def in_burst(grid: Grid, centre: Point, radius: int, point: Point) -> bool:
    """Whether a point is within a blast, height counted, and its cell is one of `burst`."""
    return grid.in_range(centre, point, radius) and unwalled(grid, centre, Point(point.x, point.y, centre.z))


def cells_by_distance(grid: Grid, centre: Cell) -> Iterator[Cell]:
    """Every cell of the map from the centre outward, whatever is in between. Ties go to the straighter, then by row."""
    origin = Point(*centre)
    queue = [(0, 0, origin.y, origin.x)]
    seen = {centre}
    while queue:
        _, _, y, x = heappop(queue)
        if grid.contains((x, y)):
            yield x, y
        for cell in ((x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)):
            if cell not in seen and grid.contains(cell):
                seen.add(cell)
                squared = (cell[0] - origin.x) ** 2 + (cell[1] - origin.y) ** 2
                heappush(queue, (grid.distance(origin, Point(*cell)), squared, cell[1], cell[0]))


def _burst(grid: Grid, centre: Point, radius: int) -> tuple[Cell, ...]:
    xs = range(max(0, centre.x - radius), min(grid.width, centre.x + radius + 1))
    ys = range(max(0, centre.y - radius), min(grid.height, centre.y + radius + 1))
    in_the_open = all(_BARRIERS.isdisjoint(grid.rows[y][xs.start : xs.stop]) for y in ys)
    points = (Point(x, y, centre.z) for y in ys for x in xs)
    return tuple(
        point.cell
        for point in points
        if grid.in_range(centre, point, radius) and (in_the_open or unwalled(grid, centre, point))
    )


_small_burst = lru_cache(maxsize=1024)(_burst)
