"""Unsaved edits, kept in the user's folder after every change so that they outlive a crash or a closed terminal."""

import json
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from tactics.engine.errors import InputError
from tactics.files.drafts.document import Document
from tactics.files.drafts.draft import Draft
from tactics.files.home import home
from tactics.files.locks import WriteLock
from tactics.files.text import replace_file


class Edits(BaseModel):
    text: str
    on_disk: str
    """What the file held when the editor last read or wrote it."""
    source: Path | None
    """The file that was being edited. A new encounter has none."""
    folder: Path | None
    untitled: str
    when: datetime

    def draft(self, text: str | None = None) -> Draft:
        return Draft(Document(self.text if text is None else text), self.folder, self.untitled)


class Abandoned(NamedTuple):
    """Edits whose editor is gone."""

    path: Path
    edits: Edits

    @property
    def title(self) -> str:
        return self.edits.draft().title

    @property
    def time(self) -> str:
        return f"{self.edits.when.astimezone():%d %B at %H:%M}".lstrip("0")

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()


class SheetEdits(BaseModel):
    """An open form of a sheet in the user's roster. Its fields may be unfinished."""

    rules: str
    name: str
    fields: dict[str, Any]
    when: datetime


class AbandonedSheet(NamedTuple):
    path: Path
    edits: SheetEdits

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()


class Backup:
    """One editor's copy of its edits. Its lock dies with the program, and until then keeps other editors off."""

    def __init__(self) -> None:
        self._path = _folder() / f"{secrets.token_hex(8)}.json"
        self._lock: WriteLock | None = None

    def write(self, edits: Edits | SheetEdits) -> None:
        """Raises OSError."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or WriteLock(self._path)
        replace_file(self._path, json.dumps(edits.model_dump(), default=str).encode())

    def clear(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        self.release()

    def release(self) -> None:
        """Leave what is written for the next editor to offer."""
        if self._lock:
            self._lock.release()
        self._lock = None


def abandoned() -> list[Abandoned]:
    """The latest first. Those that are in use, damaged or of a book that is not installed are left where they are."""
    found = []
    for path in _folder().glob("*.json"):
        with suppress(InputError, OSError, ValueError), WriteLock(path):
            edits = Edits.model_validate(json.loads(path.read_bytes()))
            _ = edits.draft().book
            found.append(Abandoned(path, edits))
    return sorted(found, key=lambda each: each.edits.when, reverse=True)


def abandoned_sheets(rules: str) -> list[AbandonedSheet]:
    """Those of one book, the latest first."""
    found = []
    for path in _folder().glob("*.json"):
        with suppress(InputError, OSError, ValueError), WriteLock(path):
            found.append(AbandonedSheet(path, SheetEdits.model_validate(json.loads(path.read_bytes()))))
    return sorted((each for each in found if each.edits.rules == rules), key=lambda each: each.edits.when, reverse=True)


def _folder() -> Path:
    return home() / "recovery"
