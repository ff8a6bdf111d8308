"""A TOML table as plain data, whose keys may be in any spelling."""

from typing import Any

from tactics.engine.text.names import fold

Fields = dict[str, Any]


def spelling(table: Fields, key: str) -> str:
    """`key` as the table writes it."""
    return next((each for each in table if fold(each) == fold(key)), key)


def entry(table: Fields, key: str, default: Any = None) -> Any:
    return table.get(spelling(table, key), default)


def with_entries(table: Fields, **changes: Any) -> Fields:
    """`table` with new values under its own spelling of their keys. None takes a key out."""
    merged = table | {spelling(table, key): value for key, value in changes.items()}
    return {key: value for key, value in merged.items() if value is not None}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def is_tables(value: Any) -> bool:
    return bool(value) and isinstance(value, list | dict) and all(isinstance(item, dict) for item in listed(value))
