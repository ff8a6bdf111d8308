"""Saving a battle under another name, by choice or because its file cannot be written."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.widget import Widget

from tactics.files.saves.catalog import typed_save
from tactics.files.saves.journal import Journal
from tactics.ui.widgets.dialogs import Ask, ask_before_leaving


def report_trouble(parent: Widget, journal: Journal) -> None:
    """Tell of what has gone wrong with the save, now and from now on."""

    def failed(why: str) -> None:
        parent.notify(f"{why}. The battle goes on in memory; Ctrl+S saves it elsewhere.", severity="error", timeout=20)
        parent.call_later(save_as, parent, journal)

    journal.on_failure = failed
    journal.on_notice = partial(parent.notify, severity="warning", timeout=15)
    if journal.notice:
        journal.on_notice(journal.notice)
    if journal.failure:
        failed(journal.failure)


def save_as(parent: Widget, journal: Journal) -> None:
    def save(typed: str) -> Path:
        journal.save_as(typed_save(typed))
        parent.app.clear_notifications()
        parent.notify(f"Saving to {journal.path} from now on.")
        return journal.path

    text = f"{journal.failure}." if journal.failure else f"The battle is saved in {journal.path}."
    parent.app.push_screen(Ask("Save elsewhere", f"{text}\nType a name, or a path.", save, journal.path.stem))


def leave_if_saved(parent: Widget, journal: Journal, leave: Callable[[], None]) -> None:
    if not journal.failure:
        leave()
        return
    choices: dict[str, Callable[[], object]] = {
        "Save elsewhere": partial(save_as, parent, journal),
        "Leave, and lose what is not saved": partial(parent.call_later, leave),
    }
    ask_before_leaving(parent, "Not saved", f"{journal.failure}.", choices)
