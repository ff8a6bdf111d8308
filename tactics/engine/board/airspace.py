"""A block of air in which a set of points is one big integer, so that a flood moves all of them at once."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, compress, count, repeat

from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import Diagonals, Grid
from tactics.engine.board.terrain import FOREST, TERRAIN, WALL, Terrain

# Blocks are cut on multiples of this, so that flights from nearby starts share one.
_CUT = 16


def lowest_air(terrain: Terrain) -> int:
    """The lowest altitude at which a flyer can be in a cell."""
    return terrain.height if terrain.is_wall else 0


def lowest_clear_air(terrain: Terrain) -> int:
    """The lowest altitude at which a flyer can cross a cell. Among trees it can only rise or sink."""
    return terrain.height if terrain.is_wall or terrain.symbol == FOREST else 0


class Airspace:
    """Bits run along a row, then down the rows, then up the layers. A spare column and row keep edges apart.

    A step goes between two corners of a box of 2, 4 or 8 points, all of which must be clear. For each shape of box,
    a mask marks the lowest corners of the clear ones.
    """

    def __init__(self, grid: Grid, xs: range, ys: range, top: int) -> None:
        self.xs, self.ys, self.top = xs, ys, top
        self.row = row = len(xs) + 1
        self.layer = layer = row * (len(ys) + 1)
        self.size = layer * (top + 1)
        self._diagonals = grid.diagonals is not Diagonals.NONE
        symbols = "".join(grid.rows[y][xs.start : xs.stop] + WALL for y in ys)[::-1]
        air = self._above(symbols, {symbol: lowest_air(terrain) for symbol, terrain in TERRAIN.items()})
        clear = self._above(symbols, {symbol: lowest_clear_air(terrain) for symbol, terrain in TERRAIN.items()})
        self.air = air
        self._x, self._y, self._z = clear & clear >> 1, clear & clear >> row, air & air >> layer
        self._xy = self._x & self._x >> row
        self._xz, self._yz = self._x & self._x >> layer, self._y & self._y >> layer
        self._xyz = self._xy & self._xy >> layer

    def holds(self, point: Point) -> bool:
        return point.x in self.xs and point.y in self.ys and 0 <= point.z <= self.top

    def index(self, point: Point) -> int:
        return point.z * self.layer + (point.y - self.ys.start) * self.row + point.x - self.xs.start

    def bits(self, points: Iterable[Point]) -> int:
        return sum({1 << self.index(point) for point in points if self.holds(point)})

    def layer_of(self, bits: int, z: int) -> int:
        """The points of a set at one altitude, moved down to altitude 0."""
        return bits >> z * self.layer & (1 << self.layer) - 1

    def digits(self, layer: int) -> str:
        """One layer as a "0" or "1" for each index, which is quicker to look up one by one."""
        return f"{layer:0{self.layer}b}"[::-1]

    def cells(self, layer: int) -> Iterator[Cell]:
        """The cells of one layer, row by row."""
        digits = self.digits(layer).encode().replace(b"0", b"\0")
        rows = (
            zip(compress(self.xs, digits[at : at + self.row]), repeat(y)) for at, y in zip(count(0, self.row), self.ys)
        )
        return chain.from_iterable(rows)

    def spread(self, bits: int) -> int:
        """The points within one step of any kind."""
        if not self._diagonals:
            return self.spread_straight(bits)
        row, layer = self.row, self.layer
        x, y = bits | bits >> 1, bits | bits >> row
        xy = x | x >> row
        # Find the clear boxes that hold a point, then unfold them to their far corners one axis at a time.
        boxes_xyz = (xy | xy >> layer) & self._xyz
        boxes_xz = (x | x >> layer) & self._xz
        boxes_yz = (y | y >> layer) & self._yz
        boxes_z = (bits | bits >> layer) & self._z
        boxes_xy = xy & self._xy | boxes_xyz | boxes_xyz << layer
        boxes_y = y & self._y | boxes_yz | boxes_yz << layer
        boxes_x = x & self._x | boxes_xz | boxes_xz << layer | boxes_xy | boxes_xy << row
        return boxes_x | boxes_x << 1 | boxes_y | boxes_y << row | boxes_z | boxes_z << layer

    def spread_straight(self, bits: int) -> int:
        """The points within one step along one axis."""
        row, layer = self.row, self.layer
        x, y, z = (bits | bits >> 1) & self._x, (bits | bits >> row) & self._y, (bits | bits >> layer) & self._z
        return x | x << 1 | y | y << row | z | z << layer

    def spread_diagonally(self, bits: int) -> int:
        """The points that share a clear square with one of these."""
        row, layer = self.row, self.layer
        x, y = bits | bits >> 1, bits | bits >> row
        xy, xz, yz = (x | x >> row) & self._xy, (x | x >> layer) & self._xz, (y | y >> layer) & self._yz
        x, y = xy | xy << row | xz | xz << layer, yz | yz << layer
        return x | x << 1 | y | y << row

    def spread_through_cubes(self, bits: int) -> int:
        """The points that share a clear cube with one of these."""
        for shift in (1, self.row, self.layer):
            bits |= bits >> shift
        bits &= self._xyz
        for shift in (1, self.row, self.layer):
            bits |= bits << shift
        return bits

    def rings(self, start: Point, free: int, steps: int) -> Iterator[int]:
        """The points first reached by 0, 1, 2… steps through the `free` ones."""
        ring = 1 << self.index(start)
        free &= ~ring
        yield ring
        for _ in range(steps):
            ring = self.spread(ring) & free
            if not ring:
                return
            free ^= ring
            yield ring

    def _above(self, symbols: str, floors: dict[str, int]) -> int:
        bits = layer = 0
        for z in range(self.top + 1):
            if z in floors.values():
                layer = int(symbols.translate({ord(each): "01"[floor <= z] for each, floor in floors.items()}), 2)
            bits |= layer << z * self.layer
        return bits


def airspace_around(grid: Grid, start: Point, steps: int, lid: int) -> Airspace:
    """A block of air that holds everything within some steps of a point, up to altitude `lid`."""
    return _airspace(grid, *_block(grid, start, steps, lid))


def volume_around(grid: Grid, start: Point, steps: int) -> int:
    """The points in such a block, if it goes up to the ceiling."""
    xs, ys, top = _block(grid, start, steps, grid.ceiling)
    return len(xs) * len(ys) * (top + 1)


def _block(grid: Grid, start: Point, steps: int, lid: int) -> tuple[range, range, int]:
    top = min(grid.ceiling, lid, (start.z + steps) | (_CUT - 1))
    return _span(start.x, steps, grid.width), _span(start.y, steps, grid.height), top


def _span(middle: int, steps: int, size: int) -> range:
    return range(max(0, (middle - steps) // _CUT * _CUT), min(size, ((middle + steps) // _CUT + 1) * _CUT))


_airspace = lru_cache(maxsize=64)(Airspace)
