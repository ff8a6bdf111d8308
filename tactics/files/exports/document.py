"""A report as blocks of plain text, before any format's markup."""

from typing import NamedTuple


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str


class Entry(NamedTuple):
    """One thing that happened, with its arithmetic."""

    text: str
    details: list[str]
    strong: bool = False


class Entries(NamedTuple):
    entries: list[Entry]


class Table(NamedTuple):
    rows: list[tuple[str, ...]]
    """The first is the heading."""


class Drawing(NamedTuple):
    """Text whose columns must line up."""

    text: str


Block = Heading | Paragraph | Entries | Table | Drawing
