"""Typing the path of a file that exists, as in a shell."""

import os
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input

from tactics.engine.errors import InputError
from tactics.files.file_names import typed_path
from tactics.ui.gm.form.wording import printable
from tactics.ui.widgets.dialogs import Ask, Result
from tactics.ui.widgets.panel import Panel, key_hint

_MOST_LISTED = 8


def completions(typed: str) -> list[str]:
    """The paths that start as `typed` does. A folder's ends in a separator."""
    folder, start = os.path.split(typed)
    try:
        entries = sorted(typed_path(folder or ".").iterdir())
        return [
            typed.removesuffix(start) + entry.name + os.sep * entry.is_dir()
            for entry in entries
            if entry.name.startswith(start) and entry.name.isprintable() and (start or entry.name[0] != ".")
        ]
    except (InputError, OSError):
        return []


class AskPath(Ask[Result]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "complete", priority=True)]

    def keys(self) -> list[Content]:
        return [key_hint("Tab", "complete", "complete"), *super().keys()]

    def action_complete(self) -> None:
        line = self.query_one(Input)
        paths, before = completions(line.value), len(os.path.split(line.value)[0])
        line.value = os.path.commonprefix(paths) or line.value  # noqa: RUF071 - by characters, not by folders
        line.action_end()
        names = [path[before:].lstrip(os.sep) for path in paths[:_MOST_LISTED]] + ["…"] * (len(paths) > _MOST_LISTED)
        told = "  ".join(names) if len(paths) > 1 else "" if paths else "No file starts so."
        self.query_one(".dialog-error", Panel).show([Content.styled(printable(told), "$muted")])
