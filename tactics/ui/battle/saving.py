"""Saving a battle under another name, by choice or because its file cannot be written."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from tactics.files.saves.catalog import typed_save
from tactics.ui.battle.running import RunningBattle
from tactics.ui.widgets.dialogs import Ask, Pick


class Saving(RunningBattle):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save_as", "Save under another name", key_display="Ctrl+S"),
        Binding("q", "leave", "Leave; the battle is saved after every step"),
    ]

    def on_mount(self) -> None:
        self.journal.on_failure = self._save_failed
        self.journal.on_notice = partial(self.notify, severity="warning", timeout=15)
        if self.journal.notice:
            self.notify(self.journal.notice, severity="warning", timeout=15)
        if self.journal.failure:
            self._save_failed(self.journal.failure)

    def _save_failed(self, why: str) -> None:
        self.notify(f"{why}. The battle goes on in memory; Ctrl+S saves it elsewhere.", severity="error", timeout=20)
        self.call_later(self.action_save_as)

    def action_save_as(self) -> None:
        def save(typed: str) -> Path:
            self.journal.save_as(typed_save(typed))
            self.app.clear_notifications()
            self.notify(f"Saving to {self.journal.path} from now on.")
            return self.journal.path

        journal = self.journal
        text = f"{journal.failure}." if journal.failure else f"The battle is saved in {journal.path}."
        self.app.push_screen(Ask("Save elsewhere", f"{text}\nType a name, or a path.", save, journal.path.stem))

    def action_leave(self) -> None:
        self.before_leaving(partial(self.app.leave, self))

    def before_leaving(self, leave: Callable[[], None]) -> None:
        def picked(choice: int | None) -> None:
            if choice == 0:
                self.action_save_as()
            elif choice == 1:
                self.call_later(leave)

        if self.journal.failure:
            choices = ["Save elsewhere", "Leave, and lose what is not saved"]
            self.app.push_screen(Pick("Not saved", choices, f"{self.journal.failure}."), picked)
        else:
            leave()
