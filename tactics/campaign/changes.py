"""A change to a sheet, written as data: what a reward, an item or a harder tier does."""

import copy
import math
import re
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from typing import Any

from pydantic import Field

from tactics.campaign.records import Record
from tactics.engine.errors import InputError, located
from tactics.engine.forms.form import Many
from tactics.engine.text.names import fold, pick

_AMOUNT = re.compile(r"([+-]?\d{1,12}(?:\.\d{1,9})?)\s*(%?)")
_FIRST, _EACH = "first", "each"

Combine = Callable[[Any, Any], Any]
"""`(what the sheet has, what is written)`: what it has afterwards."""


class Change(Record):
    """Its tables have the shape of a sheet. In a list of tables, the keys are `first`, `each` or an entry's name."""

    set: dict[str, Any] = Field(default_factory=dict, description="Fields that get these values.")
    add: dict[str, Any] = Field(default_factory=dict, description='Numbers that go up or down: by 2, or by "10%".')
    append: dict[str, Any] = Field(default_factory=dict, description="Lists that get these entries.")
    abilities: Many[dict[str, Any] | str] = Field((), description="Short for appending to `abilities`.")

    def applied_to(self, sheet: dict[str, Any]) -> dict[str, Any]:
        """`sheet` has every field. Raises InputError if it lacks something that is to change."""
        abilities = {"abilities": list(self.abilities)} if self.abilities else {}
        steps = ((self.set, _replaced), (self.add, _added), (self.append, _appended), (abilities, _appended))
        for written, combine in steps:
            sheet = _combined(sheet, copy.deepcopy(written), combine)
        return sheet


def _combined(had: Any, written: Any, combine: Combine) -> Any:
    if not isinstance(written, dict) or not isinstance(had, dict | list):
        return combine(had, written)
    result: Any = had.copy()
    for name, inner in written.items():
        with located(name):
            for key in [pick("key", name, had)] if isinstance(had, dict) else _entries(had, name):
                result[key] = _combined(result[key], inner, combine)
    return result


def _entries(entries: list[Any], name: str) -> list[Any]:
    if fold(name) in (_FIRST, _EACH):
        found = list(range(len(entries)))[: 1 if fold(name) == _FIRST else None]
    else:
        names = (each.get("name") if isinstance(each, dict) else None for each in entries)
        found = [place for place, each in enumerate(names) if each and fold(each) == fold(name)]
    if not found:
        raise InputError("the list has no such entry")
    return found


def _replaced(had: Any, written: Any) -> Any:
    return written


def _added(had: Any, written: Any) -> int | str:
    if not (found := _AMOUNT.fullmatch(str(written).strip())):
        raise InputError('should be a number, or a share such as "10%"')
    try:
        # A sheet's decimals are stored as text, which keeps them exact.
        before = Decimal(str(had))
    except InvalidOperation:
        raise InputError("the sheet has no number here") from None
    gain = Decimal(found[1]) * (before / 100 if found[2] else 1)
    # A share of a small number still moves it.
    return had + (math.ceil(gain) if gain > 0 else math.floor(gain)) if isinstance(had, int) else str(before + gain)


def _appended(had: Any, written: Any) -> list[Any]:
    if not isinstance(had, list):
        raise InputError("the sheet has no list here")
    added = written if isinstance(written, list) else [written]
    if held := [each for each in added if isinstance(each, str) and fold(each) in (fold(str(old)) for old in had)]:
        raise InputError(f"it has {held[0]} already")
    return [*had, *added]
