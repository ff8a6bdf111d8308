"""Writing a changed form back over what a person wrote, touching only what changed."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from typing import Any, Literal, TypeVar, get_origin

from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form
from tactics.files.drafts.fields import Fields, spelling

F = TypeVar("F", bound=Form)


def in_full(value: Any) -> Any:
    """A form as plain data, with every field."""
    return _plain(value, brief=False)


def in_brief(value: Any) -> Any:
    """A form as plain data for TOML, without the fields that are at their defaults."""
    return _plain(value, brief=True)


def spelled_out(form: Form) -> Fields:
    """A form as plain data for TOML, with every field that has a value."""
    fields: Fields = _without_nulls(in_full(form))
    return fields


def _plain(value: Any, *, brief: bool) -> Any:
    match value:
        case Form():
            return {
                field.alias or name: _plain(getattr(value, name), brief=brief)
                for name, field in type(value).model_fields.items()
                if not brief
                or get_origin(field.annotation) is Literal
                or getattr(value, name) != field.get_default(call_default_factory=True)
            }
        case dict():
            return {str(key): _plain(item, brief=brief) for key, item in value.items()}
        case tuple() | list():
            return [_plain(item, brief=brief) for item in value]
        case Decimal():
            return int(value) if value == int(value) else float(value)
        case Enum():
            return value.value
    # TOML has no null. A field that may be nothing, and by default is something, takes false.
    return False if value is None and brief else value


def rewritten(written: Fields, new: F, read: Callable[[Fields], F]) -> Fields:
    """Fields that `read` as `new`, as near to `written` as can be."""
    with suppress(InputError):
        revised: Fields = _revised(written, in_full(read(written)), in_full(new), in_brief(new))
        if read(revised) == new:
            return revised
    brief = {spelling(written, key): value for key, value in in_brief(new).items()}
    # A short form can bring defaults of its own, which only saying everything overrides.
    return brief if read(brief) == new else spelled_out(new)


def _revised(written: Any, old: Any, new: Any, brief: Any) -> Any:
    if old == new:
        return written
    if all(isinstance(each, dict) for each in (written, old, new, brief)):
        table = dict(written)
        for key in dict.fromkeys([*new, *old]):
            own = spelling(written, key)
            if old.get(key) == new.get(key):
                continue
            if key not in brief and new.get(key) in (None, [], {}):
                table.pop(own, None)
            else:
                short = brief.get(key, _without_nulls(new[key]))
                table[own] = _revised(written.get(own, {}), old.get(key), new[key], short)
        return table
    if all(isinstance(each, list) for each in (written, old, new, brief)) and len(written) == len(old):
        return [
            written[old.index(item)]
            if item in old
            else _revised(written[place], old[place], item, brief[place])
            if len(old) == len(new)
            else brief[place]
            for place, item in enumerate(new)
        ]
    return brief


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value
