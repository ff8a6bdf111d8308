"""The player's best win of each mission at each AI level, kept in `records.toml` in her folder."""

import itertools
from pathlib import Path
from typing import NamedTuple

import tomlkit
from pydantic import Field

from tactics.engine.errors import InputError, located
from tactics.engine.forms.form import Count, Form, Name, Positive, folded
from tactics.engine.text.names import fold, pick
from tactics.files.home import home
from tactics.files.settings import CHOICES
from tactics.files.text import read_text_if_any, write_text
from tactics.files.toml import parse_toml

LEVELS = CHOICES["ai"]
"""Easiest first."""

_VERSION = 2


class Win(NamedTuple):
    """The lesser of two is the better: it has fewer turns, or else fewer losses, or else no rewind."""

    turns: int
    losses: int
    rewound: bool = False
    """A seen roll was taken back. Version 1 of the file did not say."""


Records = dict[str, dict[str, Win]]
"""By a mission's folded name, the one that was won last at the end, and then by AI level."""


class RecordedWin(NamedTuple):
    before: Win | None
    """The best win at that level until now."""
    notice: str = ""
    """What the player should know about the file."""


class _Entry(Form):
    turns: Positive
    losses: Count
    rewound: bool = False


class _File(Form):
    version: Positive = _VERSION
    best: dict[Name, dict[Name, _Entry]] = Field(default_factory=dict)


class _TooNew(InputError):
    pass


def records_path() -> Path:
    return home() / "records.toml"


def load_records() -> Records:
    path = records_path()
    text = read_text_if_any(path, "list of records")
    with located(path):
        fields = folded(parse_toml(text))
        if not isinstance(version := fields.get("version"), int) or version <= _VERSION:
            return {
                mission: {pick("AI level", level, LEVELS): Win(**dict(each)) for level, each in wins.items()}
                for mission, wins in folded(_File.read(fields).best).items()
            }
    raise _TooNew(f"{path}: a newer Tactics wrote this file; update Tactics to use it")


def readable_records() -> Records:
    """None at all if the file is at fault. The list of missions and the summary say why."""
    try:
        return load_records()
    except InputError:
        return {}


def keep_win(mission: str, level: str, win: Win) -> RecordedWin:
    """Record a win if it is the best at its level. A damaged file is set aside, and a newer one left as it is."""
    notice = ""
    try:
        records = load_records()
    except _TooNew:
        raise
    except InputError as error:
        records, notice = {}, f"{error}\nThat file is kept as {_set_aside().name}, and a new one is begun."
    was_last = fold(mission) == next(reversed(records), None)
    wins = records[fold(mission)] = records.pop(fold(mission), {})
    before = wins.get(level)
    wins[level] = min(win, before or win)
    if wins[level] != before or not was_last:
        best = {name: {level: each._asdict() for level, each in wins.items()} for name, wins in records.items()}
        write_text(records_path(), tomlkit.dumps({"version": _VERSION, "best": best}), overwrite=True)
    return RecordedWin(before, notice)


def _set_aside() -> Path:
    path = records_path()
    names = (path.with_stem(f"records-damaged-{number}") for number in itertools.count(1))
    try:
        return path.rename(next(each for each in names if not each.exists()))
    except OSError as error:
        raise InputError(f"{path}: the file is damaged, and cannot be set aside: {error.strerror}") from None
