"""Edits to a draft's units."""

import itertools
import re
from collections.abc import Collection
from functools import cache
from typing import Any

from pydantic import Field, create_model

from tactics.engine.board.areas import cells_by_distance
from tactics.engine.board.cells import Cell, Point, cell_name, point_name
from tactics.engine.board.grid import Grid
from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form, Name, overlay
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.text.names import fold, pick, title_of
from tactics.files.drafts.draft import Draft, Piece
from tactics.files.drafts.fields import Fields, entry, with_entries
from tactics.files.drafts.references import with_unit
from tactics.files.drafts.write_back import rewritten
from tactics.files.rosters import full_roster, personal_roster
from tactics.files.scenarios.units import Placing


@cache
def unit_form(book: AnyBook) -> type[Form]:
    """A whole [[units]] table."""
    bases: tuple[type[Form], ...] = (book.sheet_type, Placing)
    name = Field(description="Unique in the battle. Triggers and objectives follow a change of name.")
    return create_model("Unit", __base__=bases, name=(Name, name))


def filled_in(book: AnyBook, table: Fields) -> Fields:
    """A unit's table with its roster sheet merged in."""
    own = with_entries(table, sheet=None)
    if (name := entry(table, "sheet")) is None:
        return own
    roster = full_roster(book)
    return overlay({"name": title_of(str(name)), **roster[pick("sheet", str(name), roster)]}, own)


def added(draft: Draft, sheet: str | None, side: str, cell: Cell) -> Draft:
    """A unit from the roster, or a blank one, at or near a cell."""
    point = room_near(draft.grid, cell, {piece.point.cell for piece in draft.pieces})
    table: Fields = {"name": _free_name(draft, title_of(sheet or "unit")), "side": side, "at": point_name(point)}
    # One of the user's own sheets is written out, so that the scenario runs on any machine.
    personal = personal_roster(draft.book)
    if sheet is not None:
        table |= personal.get(sheet, {"sheet": sheet})
    return draft.changed(units=[*draft.tables("units"), table])


def copied(draft: Draft, piece: Piece, cell: Cell) -> Draft:
    table = draft.tables("units")[piece.entry]
    name = _free_name(draft, re.sub(r" \d+$", "", piece.name))
    point = footing(draft.grid, piece, draft.grid, cell)
    return draft.changed(
        units=[*draft.tables("units"), with_entries(table, name=name, count=None, **placed_at(table, point))]
    )


def moved(draft: Draft, piece: Piece, point: Point) -> Draft:
    """Numbered copies share one table, so they go together."""
    return amended(draft, piece, **placed_at(draft.tables("units")[piece.entry], point))


def amended(draft: Draft, piece: Piece, **changes: Any) -> Draft:
    return with_unit(draft, piece.entry, with_entries(draft.tables("units")[piece.entry], **changes))


def edited(draft: Draft, piece: Piece, unit: Form) -> Draft:
    """With `unit`, of the book's `unit_form`, in a piece's place."""
    written = draft.tables("units")[piece.entry]
    table = rewritten(written, unit, lambda fields: unit.read(filled_in(draft.book, fields)))
    first = {key: entry(table, key) for key in ("name", "side", "at") if entry(table, key) is not None}
    keeps_order = table.keys() & written.keys() == written.keys()
    return with_unit(draft, piece.entry, table if keeps_order else with_entries(first, **table))


def removed(draft: Draft, piece: Piece) -> Draft:
    """Without a unit, or one of its copies, and without whatever named only what is gone."""
    copies = sum(other.entry == piece.entry for other in draft.pieces)
    return amended(draft, piece, count=copies - 1) if copies > 1 else with_unit(draft, piece.entry, None)


def sheet_of(draft: Draft, piece: Piece) -> Form:
    return sheet_in(draft.book, filled_in(draft.book, draft.tables("units")[piece.entry]))


def sheet_in(book: AnyBook, fields: Fields) -> Form:
    """The sheet among the fields of a whole unit."""
    sheet: Form = book.sheet_type.read(
        {key: value for key, value in fields.items() if fold(key) not in Placing.model_fields}
    )
    return sheet


def placed_at(table: Fields, point: Point) -> Fields:
    """The keys that put a unit at a point, in the style that its table already has."""
    if entry(table, "altitude") is None:
        return {"at": point_name(point)}
    return {"at": cell_name(point.cell), "altitude": point.z}


def footing(grid: Grid, piece: Piece, before: Grid, cell: Cell | None = None) -> Point:
    """Where a piece would be in a cell: on its surface, or as high as it flew."""
    cell = cell or piece.point.cell
    flew = piece.flies and piece.point.z > (before.surface(piece.point.cell) or 0)
    return Point(*cell, max(grid.surface(cell) or 0, piece.point.z if flew else 0))


def room_near(grid: Grid, cell: Cell, taken: Collection[Cell]) -> Point:
    """The cell itself if it is free to stand on, or else the nearest free ground."""
    start = (min(cell[0], grid.width - 1), min(cell[1], grid.height - 1))
    for each in cells_by_distance(grid, start):
        surface = grid.surface(each)
        if each not in taken and surface is not None and (surface == 0 or each == cell):
            return Point(*each, surface)
    raise InputError("there is no room for a unit on the map")


def _free_name(draft: Draft, name: str) -> str:
    taken = set(map(fold, draft.names))
    names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
    return next(each for each in names if fold(each) not in taken)
