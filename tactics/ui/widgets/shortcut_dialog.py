"""A dialog whose keys are `Shortcut`s, as a screen's are."""

from collections.abc import Iterable

from textual import events

from tactics.ui.widgets.commands import BoundShortcut, shortcut_for
from tactics.ui.widgets.dialogs import Dialog, Result


class ShortcutDialog(Dialog[Result]):
    def shortcuts(self) -> Iterable[BoundShortcut]:
        raise NotImplementedError

    def on_key(self, event: events.Key) -> None:
        if self.action_press(event.key, event.character):
            event.stop()

    def action_press(self, *names: str | None) -> bool:
        if shortcut := shortcut_for(self.shortcuts(), *names) if self.is_active else None:
            shortcut.effect()
        return shortcut is not None
