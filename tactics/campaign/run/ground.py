"""Finding room for units on a map."""

from collections.abc import Iterable, Sequence

from tactics.engine.board.cells import Cell
from tactics.engine.board.grid import Grid
from tactics.engine.board.routes import walk_field
from tactics.engine.board.terrain import DOORS

_APART = 2


def standing_room(grid: Grid, cells: Iterable[Cell]) -> list[Cell]:
    return [cell for cell in cells if grid.surface(cell) == 0 and grid.terrain(cell).symbol not in DOORS]


def connected_ground(grid: Grid, start: Cell) -> list[Cell]:
    """The standing room from which `start` can be walked to."""
    walks = walk_field(grid, frozenset([start]))
    cells = ((x, y) for y in range(grid.height) for x in range(grid.width))
    return [cell for cell in standing_room(grid, cells) if cell in walks]


def spot_near(anchor: Cell, room: Sequence[Cell], taken: Sequence[Cell]) -> Cell | None:
    """The nearest that touches nobody, so that one blast does not catch all. Failing that, the nearest that is free."""

    def order(cell: Cell) -> tuple[bool, int]:
        is_crowded = any(max(abs(cell[0] - x), abs(cell[1] - y)) < _APART for x, y in taken)
        return is_crowded, (cell[0] - anchor[0]) ** 2 + (cell[1] - anchor[1]) ** 2

    return min((cell for cell in room if cell not in taken), key=order, default=None)


def centre(cells: Sequence[Cell]) -> Cell:
    return sum(x for x, _ in cells) // len(cells), sum(y for _, y in cells) // len(cells)
