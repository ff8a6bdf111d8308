"""A map being drawn. Every stroke is repeated half a turn round, so that it is the same from either side."""

from collections.abc import Iterable, Mapping

from tactics.engine.board.cells import COMPASS, Cell
from tactics.engine.board.grid import Grid
from tactics.engine.board.routes import walk_field
from tactics.engine.board.terrain import OPEN, ROUGH

Shape = Mapping[Cell, str]
"""Terrain by cell."""


def around(cells: Iterable[Cell]) -> set[Cell]:
    """The cells and their neighbors."""
    return {(x + dx, y + dy) for x, y in cells for dx, dy in ((0, 0), *COMPASS)}


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._painted: dict[Cell, str] = {}

    def rows(self) -> tuple[str, ...]:
        return tuple("".join(self._painted.get((x, y), OPEN) for x in range(self.width)) for y in range(self.height))

    def opposite(self, cell: Cell) -> Cell:
        return self.width - 1 - cell[0], self.height - 1 - cell[1]

    def paint(self, shape: Shape) -> None:
        for cell, symbol in shape.items():
            self._painted[cell] = self._painted[self.opposite(cell)] = symbol

    def has_room_for(self, shape: Shape) -> bool:
        """Whether a lane would be left between it and all else, its own twin included."""
        return not any(cell in self._painted or self.opposite(cell) in shape for cell in around(shape))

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
                    self.paint({(x, y): ROUGH})
