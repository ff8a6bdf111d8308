"""The saves played last, wherever they are kept. File dates cannot say: they tie, and copying a folder changes them."""

import json
import os
from contextlib import suppress
from pathlib import Path

from tactics.engine.errors import InputError
from tactics.files.home import home, saves_folder
from tactics.files.text import read_text, write_text

_MOST_KEPT = 200


def recent_saves() -> list[Path]:
    """The latest first. Some may no longer exist. If the list is lost, file dates stand in for it."""
    try:
        return [saves_folder() / each for each in json.loads(read_text(_list_path(), "list of saves"))]
    except (ValueError, TypeError):
        return []


def mark_played(path: Path) -> None:
    path = _as_listed(path)
    _write([path, *(each for each in recent_saves() if each != path)])


def mark_renamed(old: Path, new: Path) -> None:
    old, new = _as_listed(old), _as_listed(new)
    _write([new if each == old else each for each in recent_saves() if each != new or old == new])


def _as_listed(path: Path) -> Path:
    """One spelling for a save, however it was reached."""
    folder = os.path.realpath(path.parent)
    return (saves_folder() if folder == os.path.realpath(saves_folder()) else Path(folder)) / path.name


def _write(paths: list[Path]) -> None:
    if paths != recent_saves():
        # Those in the saves folder go by name, so that the user's folder can be moved.
        names = [each.name if each.parent == saves_folder() else str(each) for each in paths[:_MOST_KEPT]]
        with suppress(InputError):
            write_text(_list_path(), json.dumps(names, indent=2), overwrite=True)


def _list_path() -> Path:
    return home() / "recent-saves.json"
