"""The draft being edited, with its history and its file."""

import itertools
from pathlib import Path
from typing import Self

from tactics import shipped
from tactics.engine.errors import InputError, located
from tactics.engine.forms.limits import OVER_THE_LIMIT
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.text.names import fold
from tactics.files.drafts.document import Document
from tactics.files.drafts.draft import Draft
from tactics.files.file_names import slug, typed_destination
from tactics.files.home import scenarios_folder
from tactics.files.scenarios.catalog import scenario_paths
from tactics.files.text import read_text, write_text

NEW_TITLE = "New Encounter"

_NEW_WIDTH, _NEW_HEIGHT = 26, 20


class WouldOverwrite(InputError):
    """Saving would replace what this file did not write."""


class DraftFile:
    def __init__(self, draft: Draft, path: Path | None = None) -> None:
        self.draft = draft
        self.path = path
        """The file that it is saved in. A shipped scenario has none until it is saved as the user's copy."""
        self._saved = self._on_disk = draft.document.text
        self._undone: list[tuple[Document, str]] = []
        self._done: list[tuple[Document, str]] = []

    @classmethod
    def new(cls, book: AnyBook) -> Self:
        rows = ("." * _NEW_WIDTH,) * _NEW_HEIGHT
        return cls(Draft(Document("")).changed(title=NEW_TITLE, rules=book.name).with_rows(rows))

    @classmethod
    def open(cls, path: Path) -> Self:
        """Refuses a file that is not TOML, names no rulebook or is over a limit. Other faults are the draft's."""
        draft = Draft(Document(read_text(path, "scenario")), path.parent, path.stem)
        with located(path):
            _ = draft.book
            if excesses := [fault for fault in draft.faults if OVER_THE_LIMIT in fault]:
                raise InputError("\n".join(excesses))
        return cls(draft, None if _is_shipped(path) else path)

    @property
    def unsaved(self) -> bool:
        return self.draft.document.text != self._saved

    def take(self, draft: Draft, what: str) -> None:
        """Make an edit, or raise InputError if it only adds to the faults. `what` names it for undo and redo."""
        self.check(draft)
        if draft.document != self.draft.document:
            self._done.append((self.draft.document, what))
            self.draft, self._undone = draft, []

    def check(self, draft: Draft) -> None:
        if set(draft.faults) > set(self.draft.faults):
            raise InputError("\n".join(fault for fault in draft.faults if fault not in self.draft.faults))

    def undo(self) -> str:
        return self._travel(self._done, self._undone, "undo")

    def redo(self) -> str:
        return self._travel(self._undone, self._done, "redo")

    def _travel(self, source: list[tuple[Document, str]], sink: list[tuple[Document, str]], verb: str) -> str:
        if not source:
            raise InputError(f"there is nothing to {verb}")
        document, what = source.pop()
        sink.append((self.draft.document, what))
        self.draft = Draft(document, self.draft.folder, self.draft.untitled)
        return what

    def fresh_name(self) -> str:
        """A name, made from the title, that no scenario has."""
        stem = slug(self.draft.title) or "encounter"
        taken = set(map(fold, scenario_paths()))
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        return next(name for name in names if fold(name) not in taken)

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Write the draft, finished or not. After an InputError, nothing has changed."""
        if _is_shipped(path):
            raise InputError(f"{path}: the scenarios that ship with Tactics stay as they are; save a copy elsewhere")
        if not overwrite and path.is_file():
            if self.path is None or path.resolve() != self.path.resolve():
                raise WouldOverwrite(f"{path} already exists")
            if read_text(path, "scenario") != self._on_disk:
                raise WouldOverwrite(f"{path} has been changed by another program")
        text = self.text_for(path.parent)
        write_text(path, text, overwrite=True)
        self.path, self._saved, self._on_disk = path, self.draft.document.text, text

    def text_for(self, folder: Path) -> str:
        """The draft for a file in `folder`, with its map written in if that would not be found from there."""
        draft = self.draft
        if draft.rows is not None and Draft(draft.document, folder).rows != draft.rows:
            draft = draft.with_rows(draft.rows)
        return draft.document.text


def scenario_path(typed: str) -> Path:
    """A bare name goes in the user's scenarios folder. With its extension, it is a file in the working folder."""
    return typed_destination(typed, Path() if ".toml" in typed.lower() else scenarios_folder(), ".toml")


def _is_shipped(path: Path) -> bool:
    return path.resolve().is_relative_to(shipped.MAPS.resolve())
