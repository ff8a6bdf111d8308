"""Edits to a draft's map."""

from collections.abc import Iterable

from tactics.engine.board.cells import Cell, cell_name
from tactics.engine.board.grid import Grid
from tactics.engine.board.terrain import OPEN
from tactics.engine.errors import InputError
from tactics.engine.forms.validation import placement_fault
from tactics.files.drafts import shapes
from tactics.files.drafts.draft import Draft
from tactics.files.drafts.fields import with_entries
from tactics.files.drafts.units import footing, placed_at, room_near
from tactics.files.maps import check_size

_TALLEST = 9


def painted(draft: Draft, cells: Iterable[Cell], symbol: str) -> Draft:
    """A unit goes up and down with the roof under it. A cell stays as it is if its unit could not."""
    grid = _readable(draft)
    patches = dict.fromkeys(cells, symbol)
    after = grid.changed(patches)
    blocked = [
        piece
        for piece in draft.pieces
        if piece.point.cell in patches and placement_fault(after, footing(after, piece, grid), piece.flies)
    ]
    for piece in blocked:
        patches.pop(piece.point.cell, None)
    if blocked and not patches:
        raise InputError(f"{blocked[0].name} is at {cell_name(blocked[0].point.cell)}, and could not stay there")
    after = grid.changed(patches)
    return draft if after == grid else with_map(draft, after.rows)


def raised(draft: Draft, cell: Cell, by: int) -> Draft:
    """A whole building made higher or lower, or a new one begun on any other cell."""
    symbol = _readable(draft).terrain(cell).symbol
    height = (int(symbol) if symbol.isdigit() else 0) + by
    if not 0 <= height <= _TALLEST:
        raise InputError(f"a building is from 1 to {_TALLEST} high")
    return painted(draft, shapes.region(draft.grid, cell) if symbol.isdigit() else [cell], str(height or OPEN))


def resized(draft: Draft, width: int, height: int) -> Draft:
    """The top left corner stays, so every cell keeps its name."""
    check_size(width, height)
    rows = (*_readable(draft).rows, *[""] * height)[:height]
    return with_map(draft, tuple(row[:width].ljust(width, OPEN) for row in rows))


def with_map(draft: Draft, rows: tuple[str, ...]) -> Draft:
    """Another map. Each unit that cannot stay where it is goes to the nearest place where it can."""
    grid, units = Grid(rows, draft.grid.ceiling), draft.tables("units")
    taken = {piece.point.cell for piece in draft.pieces}
    for piece in {piece.entry: piece for piece in reversed(draft.pieces)}.values():
        point = footing(grid, piece, draft.grid)
        if placement_fault(grid, point, piece.flies):
            point = room_near(grid, piece.point.cell, taken)
            taken.add(point.cell)
        if point != piece.point:
            units[piece.entry] = with_entries(units[piece.entry], **placed_at(units[piece.entry], point))
    redrawn = draft.with_rows(rows)
    return redrawn if units == draft.tables("units") else redrawn.changed(units=units)


def _readable(draft: Draft) -> Grid:
    if draft.rows is None:
        raise InputError("the scenario's map cannot be read; mend it in its file, or take another map")
    return draft.grid
