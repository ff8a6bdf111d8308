"""The parts of a sheet that name other units, who may not be in a given battle."""

from collections.abc import Container
from functools import cache
from typing import Any

from tactics.engine.forms.suggestions import ABSENT, unit_keys
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.text.names import fold


def tied_only_to(book: AnyBook, sheet: dict[str, Any], names: Container[str]) -> dict[str, Any]:
    """The sheet with nothing left naming a unit, such as its master, whose folded name is not among these.

    In a list, such as an aura's allies, `ABSENT` keeps the place: a shorter list would mean something else.
    """
    keys = _unit_keys(book)

    def untied(value: Any, is_tie: bool) -> Any:
        if isinstance(value, dict):
            return {key: untied(each, key in keys) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [untied(each, True) or ABSENT if is_tie else untied(each, False) for each in value]
        return None if is_tie and value and fold(value) not in names else value

    return {key: untied(value, key in keys) for key, value in sheet.items()}


def tied_again(now: Any, before: Any) -> Any:
    """A sheet that has come out of a battle, with the names back that `ABSENT` stood for."""
    if isinstance(now, dict) and isinstance(before, dict):
        return {key: tied_again(each, before.get(key)) for key, each in now.items()}
    if isinstance(now, list) and isinstance(before, list):
        return [*map(tied_again, now, before), *now[len(before) :]]
    return before if now == ABSENT and isinstance(before, str) else now


@cache
def _unit_keys(book: AnyBook) -> frozenset[str]:
    return frozenset(unit_keys(book.sheet_type))
