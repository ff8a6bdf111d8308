"""What makes a sheet or a placement acceptable, for scenario files and the GM alike."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tactics.engine.board.cells import Point, cell_name
from tactics.engine.board.grid import Grid
from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form
from tactics.engine.forms.sheet import Sheet

if TYPE_CHECKING:
    from tactics.engine.rulebook.book import AnyBook


def checked_sheet(book: AnyBook, fields: dict[str, Any], house: Form) -> Sheet:
    """The sheet that `fields` describe, or an InputError with a line for each rule that it breaks."""
    sheet: Sheet = book.sheet_type.read(fields)
    if faults := list(book.sheets.faults(sheet, house)):
        raise InputError("\n".join(faults))
    return sheet


def placement_fault(grid: Grid, point: Point, flies: bool) -> str:
    """Why a unit cannot be at `point`; empty if it can."""
    cell = cell_name(point.cell)
    if not grid.contains(point.cell):
        return f"{cell} is off the map, which ends at {cell_name((grid.width - 1, grid.height - 1))}"
    if point.z > grid.ceiling:
        return f"altitude {point.z} is above the ceiling of {grid.ceiling}"
    terrain, surface = grid.terrain(point.cell), grid.surface(point.cell)
    if grid.is_solid(point):
        return f"{cell} is in a wall" + (f"; its top is at altitude {surface}" if surface else "")
    if grid.is_aloft(point) and not flies:
        where = f"at altitude {point.z}" if point.z else f"over the {terrain.name}"
        return f"it cannot fly, so it cannot be {where} at {cell}"
    return ""
