"""Places on a generated map for objectives, as a scenario writes them."""

from collections.abc import Iterable

from tactics.engine.board.cells import Cell, cell_name
from tactics.engine.board.grid import Grid
from tactics.skirmish.battlefield import Battlefield

_CELLS = 4


def middle(field: Battlefield) -> str:
    """The ground nearest to the centre, which is as far from one side as from the other."""
    width, height = len(field.rows[0]), len(field.rows)
    half = _ground_near(field, (width - 1) / 2, (height - 1) / 2, columns=range(width // 2))[: _CELLS // 2]
    return _zone([*half, *((width - 1 - x, height - 1 - y) for x, y in half)])


def east_exit(field: Battlefield) -> str:
    """Ground on the map's edge, behind the east's squad."""
    edge = len(field.rows[0]) - 1
    return _zone(_ground_near(field, edge, len(field.rows) // 2, columns=[edge])[:_CELLS])


def _ground_near(field: Battlefield, x: float, y: float, columns: Iterable[int]) -> list[Cell]:
    grid = Grid(field.rows)
    cells = [(column, row) for column in columns for row in range(grid.height) if grid.surface((column, row)) == 0]
    return sorted(cells, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)


def _zone(cells: list[Cell]) -> str:
    return ", ".join(map(cell_name, sorted(cells)))
