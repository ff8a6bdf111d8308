"""Marks for a field's `Annotated` type, which tell the GM's forms what to offer for it. They refuse nothing."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Any, get_args

from tactics.engine.forms.form import Form, Name
from tactics.engine.text.names import fold


@dataclass(frozen=True)
class Catalog:
    """The book's own list of these: `Many[Annotated[Name, Catalog(perk_notes)]]`."""

    notes: Callable[[], Mapping[str, str]]
    """Gives each name, with a line about it such as its cost."""


@dataclass(frozen=True)
class BookWords:
    """A list that differs from book to book, such as its stats. The book's `FormAids.words` gives it."""

    name: str
    in_sums: bool = False
    """A value is typed out of these, so they are listed and not picked from."""


class RefersTo(Enum):
    UNIT = auto()
    """The editor also keeps such a field in step when the unit is renamed or removed."""
    ROSTER_SHEET = auto()


UnitName = Annotated[Name, RefersTo.UNIT]
ABSENT = "somebody absent"
"""In a list of unit names, it keeps the place of one who is not in this battle of a campaign."""


def unit_keys(annotation: Any, key: str = "") -> Iterator[str]:
    """The keys of a sheet, at any depth, that name a unit."""
    if annotation is RefersTo.UNIT:
        yield fold(key)
    elif isinstance(annotation, type) and issubclass(annotation, Form):
        for name, field in annotation.model_fields.items():
            yield from unit_keys(field.rebuild_annotation(), field.alias or name)
    for part in get_args(annotation):
        yield from unit_keys(part, key)
