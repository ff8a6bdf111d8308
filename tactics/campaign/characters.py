"""Reading a table that holds a character, as a scenario's [[units]] do: a roster sheet, with fields over it."""

from collections.abc import Collection, Mapping
from typing import Any

from tactics.campaign.party import PartyRules
from tactics.engine.errors import InputError
from tactics.engine.forms.form import folded, overlay
from tactics.engine.text.names import pick, title_of

Roster = Mapping[str, dict[str, Any]]


def read_character(table: object, own_keys: Collection[str], roster: Roster, rules: PartyRules) -> dict[str, Any]:
    """Its `own_keys` as they are, its `name`, and under `sheet` every field of a legal sheet."""
    if not isinstance(table, dict):
        raise InputError("should be a table")
    fields = folded(table)
    base = pick("sheet", str(fields.pop("sheet")), roster) if "sheet" in fields else None
    named = {"name": title_of(base)} if base else {}
    own = {key: fields.pop(key) for key in ("name", *own_keys) if key in fields}
    return named | own | {"sheet": rules.checked(overlay(roster[base] if base else {}, fields))}


def place_of(what: str, table: object, number: int) -> str:
    """How an error names one of a list of tables."""
    name = (
        next((value for key, value in table.items() if key.lower() == "name"), None) if isinstance(table, dict) else 0
    )
    return f'{what} "{name}"' if isinstance(name, str) and name.isprintable() else f"{what} #{number}"


def tables_in(written: object) -> list[Any]:
    """A list may be written as its only item."""
    return written if isinstance(written, list) else [written]
