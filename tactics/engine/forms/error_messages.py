"""Pydantic's errors, said in the terms of the file that a user wrote."""

import re

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tactics.engine.forms.limits import OVER_THE_LIMIT
from tactics.engine.text.control_characters import is_legible
from tactics.engine.text.names import fold, unknown

_MOST_FAULTS = 20
_SHOULD_BE = {
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "int_from_float": "a whole number",
    "decimal_parsing": "a number",
    "decimal_type": "a number",
    "finite_number": "a number",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "tuple_type": "a list in [ ]",
    "dict_type": "a table",
    "model_type": "a table",
}


def explain(error: ValidationError, fields: object) -> str:
    """One line a fault, each starting with its place in `fields`."""
    lines = [
        ": ".join(filter(None, [_place(fault["loc"], fields), cause]))
        for fault in error.errors()[:_MOST_FAULTS]
        for cause in _cause(fault).splitlines()
    ]
    return "\n".join(dict.fromkeys(lines))


def _place(path: tuple[int | str, ...], fields: object) -> str:
    words: list[str] = []
    for index, part in enumerate(path):
        if isinstance(part, int):
            fields = fields[part] if isinstance(fields, list | tuple) else fields
            name = _entry(fields, "name")
            label = f'"{name}"' if isinstance(name, str) and is_legible(name) else f"#{part + 1}"
            words.append(f"{words.pop()} {label}" if words else label)
        # Pydantic also puts the branch of a union in the path, which the user never wrote.
        elif (inner := _entry(fields, part)) is not None or (index == len(path) - 1 and part.isidentifier()):
            fields = inner
            words.append(part)
    return ", ".join(words)


def _entry(table: object, key: str) -> object:
    if not isinstance(table, dict):
        return None
    return next((value for name, value in table.items() if fold(str(name)) == fold(key)), None)


def _cause(fault: ErrorDetails) -> str:
    kind, given, context = fault["type"], repr(fault["input"])[:60], fault.get("ctx", {})
    match kind:
        case "value_error":
            return str(context["error"])
        case "missing":
            return "is missing"
        case "enum" | "literal_error":
            return unknown("value", str(fault["input"]), re.findall(r"'([^']*)'", context["expected"]))
        case "less_than_equal":
            return f"{given} is {OVER_THE_LIMIT} {context['le']:,}"
        case "greater_than_equal":
            return f"should be at least {context['ge']:,}, not {given}"
        case "greater_than":
            return f"should be more than {context['gt']:,}, not {given}"
    if kind in _SHOULD_BE:
        return f"should be {_SHOULD_BE[kind]}, not {given}"
    return fault["msg"][0].lower() + fault["msg"][1:]
