"""A connected map that is the same from either side: it has half-turn symmetry."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tactics.engine.board.cells import Cell
from tactics.engine.board.grid import Grid
from tactics.engine.board.routes import walk_field
from tactics.engine.board.terrain import CHASM, FOREST, OPEN, ROUGH, WATER
from tactics.skirmish.chance import Chance

_USUAL_SIZE = 4
_USUAL_WIDTH, _USUAL_HEIGHT = 26, 20
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Landscape(NamedTuple):
    """How many of each feature there are in half of a map of the usual size."""

    name: str
    groves: int = 0
    scree: int = 0
    buildings: int = 0
    ruins: int = 0
    pools: int = 0
    liquid: str = WATER


LANDSCAPES = (
    Landscape("the Woods", groves=6, scree=2, ruins=1, pools=1),
    Landscape("the Old Town", groves=1, scree=2, buildings=6, ruins=1),
    Landscape("the Ruins", groves=2, scree=3, buildings=1, ruins=5),
    Landscape("the Marsh", groves=3, scree=4, ruins=1, pools=4),
    Landscape("the Badlands", groves=1, scree=4, buildings=3, pools=3, liquid=CHASM),
)


class Battlefield(NamedTuple):
    name: str
    rows: tuple[str, ...]
    west: list[Cell]
    east: list[Cell]


def battlefield(size: int, chance: Chance) -> Battlefield:
    """A map with starting cells for `size` units a side."""
    scale = max(1.0, math.sqrt(size / _USUAL_SIZE))
    canvas = _Canvas(round(_USUAL_WIDTH * scale), round(_USUAL_HEIGHT * scale), chance)
    landscape = chance.choice(LANDSCAPES)
    for _ in range(round(scale**2)):
        canvas.draw(landscape)
    west = list(_muster(size, canvas.height))
    canvas.paint([(x + dx, y + dy) for x, y in west for dx in (-1, 0, 1) for dy in (-1, 0, 1)], OPEN)
    canvas.connect(west[0])
    return Battlefield(landscape.name, canvas.rows(), west, [canvas.opposite(cell) for cell in west])


def _muster(size: int, height: int) -> Iterator[Cell]:
    """Loose files of units, two cells apart, facing east."""
    per_file = min(size, height // 3)
    for index in range(size):
        file, rank = divmod(index, per_file)
        yield 2 + 2 * file, height // 2 - per_file + 2 * rank + 1


class _Canvas:
    def __init__(self, width: int, height: int, chance: Chance) -> None:
        self.width, self.height, self._chance = width, height, chance
        self._cells = [[OPEN] * width for _ in range(height)]

    def rows(self) -> tuple[str, ...]:
        return tuple("".join(row) for row in self._cells)

    def opposite(self, cell: Cell) -> Cell:
        return self.width - 1 - cell[0], self.height - 1 - cell[1]

    def paint(self, cells: list[Cell], symbol: str) -> None:
        for cell in cells:
            if 0 <= cell[0] < self.width and 0 <= cell[1] < self.height:
                for x, y in (cell, self.opposite(cell)):
                    self._cells[y][x] = symbol

    def draw(self, landscape: Landscape) -> None:
        between = self._chance.between
        for symbol, count in (
            (ROUGH, landscape.scree),
            (FOREST, landscape.groves),
            (landscape.liquid, landscape.pools),
        ):
            for _ in range(count):
                self.paint(self._blob(between(5, 11)), symbol)
        for _ in range(landscape.buildings):
            (x, y), wide, deep = self._somewhere(), between(2, 3), between(2, 3)
            self.paint([(x + dx, y + dy) for dx in range(wide) for dy in range(deep)], str(between(2, 5)))
        for _ in range(landscape.ruins):
            (x, y), dx, dy = self._somewhere(), self._chance.choice((-1, 1)), self._chance.choice((-1, 1))
            arms = (
                [(x + dx * step, y) for step in range(between(2, 4))],
                [(x, y + dy * step) for step in range(between(2, 4))],
            )
            self.paint([*arms[0], *arms[1]], str(between(1, 2)))

    def connect(self, start: Cell) -> None:
        """Lay rough ground toward `start` from every place that cannot walk there."""
        while True:
            grid = Grid(self.rows())
            reached = walk_field(grid, frozenset([start]))
            cells = ((x, y) for y in range(self.height) for x in range(self.width))
            stranded = next((cell for cell in cells if grid.terrain(cell).walkable and cell not in reached), None)
            if stranded is None:
                return
            x, y = stranded
            while (x, y) not in reached:
                if abs(start[0] - x) > abs(start[1] - y):
                    x += 1 if start[0] > x else -1
                else:
                    y += 1 if start[1] > y else -1
                if not grid.terrain((x, y)).walkable:
                    self.paint([(x, y)], ROUGH)

    def _somewhere(self) -> Cell:
        return self._chance.between(self.width // 6, self.width // 2), self._chance.between(0, self.height - 1)

    def _blob(self, size: int) -> list[Cell]:
        cells = [self._somewhere()]
        while len(cells) < size:
            (x, y), (dx, dy) = self._chance.choice(cells), self._chance.choice(_SIDES)
            if (x + dx, y + dy) not in cells:
                cells.append((x + dx, y + dy))
        return cells
