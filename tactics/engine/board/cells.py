"""Cells and points, and their spreadsheet names: `C4` is a cell, and `C4^3` is that cell at altitude 3."""

import re
import unicodedata
from string import ascii_uppercase
from typing import NamedTuple

from tactics.engine.errors import InputError
from tactics.engine.forms.limits import MAX_CEILING, MAX_MAP_SIDE

Cell = tuple[int, int]

COMPASS: tuple[Cell, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))

_PLACE = re.compile(r"([A-Z]{1,9})\s*([0-9]{1,18})(?:\s*\^\s*([0-9]{1,18}))?")
_LONGEST_QUOTE = 40


class Point(NamedTuple):
    """A cell and an altitude, all counted from 0."""

    x: int
    y: int
    z: int = 0

    @property
    def cell(self) -> Cell:
        return self[:2]


def touching(a: Point, b: Point) -> bool:
    """Whether two points are within one cell of each other on all three axes."""
    return -1 <= a.x - b.x <= 1 and -1 <= a.y - b.y <= 1 and -1 <= a.z - b.z <= 1


def column_name(x: int) -> str:
    name = ""
    while x >= 0:
        name = ascii_uppercase[x % 26] + name
        x = x // 26 - 1
    return name


def cell_name(cell: Cell) -> str:
    return f"{column_name(cell[0])}{cell[1] + 1}"


def point_name(point: Point) -> str:
    return f"{cell_name(point.cell)}^{point.z}" if point.z else cell_name(point.cell)


def parse_point(text: str) -> Point:
    """Read `C4` or `C4^3`."""
    match = _PLACE.fullmatch(unicodedata.normalize("NFKC", text).strip().upper())
    if not match or int(match[2]) == 0:
        raise InputError(f"{_quoted(text)} is not a cell; write a column and a row from 1, such as C4")
    column = 0
    for letter in match[1]:
        column = column * 26 + ascii_uppercase.index(letter) + 1
    row, altitude = int(match[2]), int(match[3] or 0)
    if max(column, row) > MAX_MAP_SIDE:
        raise InputError(f"{_quoted(text)} is off the map: the largest is {MAX_MAP_SIDE}×{MAX_MAP_SIDE} cells")
    if altitude > MAX_CEILING:
        raise InputError(f"{_quoted(text)} is above the highest ceiling, {MAX_CEILING}")
    return Point(column - 1, row - 1, altitude)


def parse_cell(text: str) -> Cell:
    """Read `C4`."""
    point = parse_point(text)
    if "^" in text:
        raise InputError(f"{_quoted(text)} has an altitude; write only the cell, {cell_name(point.cell)}")
    return point.cell


def parse_zone(text: str) -> tuple[Cell, ...]:
    """Read cells and rectangles, such as `A1, C3:F8`. Each cell comes once, in the order written."""
    parts = ":".join(side.strip() for side in text.split(":")).replace(",", " ").split()
    if not parts:
        raise InputError("the zone is empty; write a cell or a rectangle, such as C3 or C3:F8")
    cells: dict[Cell, None] = {}
    for part in dict.fromkeys(parts):
        corners = part.split(":")
        if len(corners) > 2 or not all(corners):
            raise InputError(f"{_quoted(part)} is not a rectangle; write two corners, such as C3:F8")
        xs, ys = zip(*map(parse_cell, corners), strict=True)
        cells.update({(x, y): None for y in range(min(ys), max(ys) + 1) for x in range(min(xs), max(xs) + 1)})
    return tuple(cells)


def _quoted(text: str) -> str:
    return f'"{text[:_LONGEST_QUOTE]}…"' if len(text) > _LONGEST_QUOTE else f'"{text}"'
