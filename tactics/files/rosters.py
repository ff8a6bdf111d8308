"""The sheets that a scenario can start from: a book's own, and the user's."""

from pathlib import Path
from typing import Any

from tactics.engine.errors import InputError
from tactics.engine.form_errors import within
from tactics.engine.names import fold
from tactics.engine.rulebook import AnyBook
from tactics.files.home import rosters_folder
from tactics.files.text import read_text
from tactics.files.toml import parse_toml

Roster = dict[str, dict[str, Any]]


def personal_roster_path(book: AnyBook) -> Path:
    return rosters_folder() / f"{book.name}.toml"


def personal_roster(book: AnyBook) -> Roster:
    path = personal_roster_path(book)
    if not path.exists():
        return {}
    text = read_text(path, "roster")
    try:
        sheets = parse_toml(text)
        if loose := [name for name, sheet in sheets.items() if not isinstance(sheet, dict)]:
            raise InputError(f'"{loose[0]}" should be a table, such as [{loose[0]}], that holds a sheet')
    except InputError as error:
        raise InputError(within(str(path), error)) from None
    return sheets


def full_roster(book: AnyBook) -> Roster:
    """The user's sheets, then those of the book's that they do not replace."""
    personal = personal_roster(book)
    replaced = {fold(name) for name in personal}
    return personal | {name: sheet for name, sheet in book.roster.items() if fold(name) not in replaced}
