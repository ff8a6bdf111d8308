"""The base of every screen."""

from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from textual import events, getters
from textual.screen import Screen

from tactics.ui.look.app import StyledApp
from tactics.ui.widgets.commands import BoundShortcut, Findable, shortcut_for
from tactics.ui.widgets.finder import Find, find

Result = TypeVar("Result")


class StyledScreen(Screen[Result]):
    """A screen whose `app` is known to hold the settings, and whose keys are its `shortcuts`."""

    app = getters.app(StyledApp)

    def shortcuts(self) -> Iterable[BoundShortcut]:
        """All that can be done here. It is asked anew for each key, so it may follow the screen's state."""
        return ()

    def on_key(self, event: events.Key) -> None:
        if self.action_press(event.key, event.character if event.is_printable else None):
            event.stop()

    def action_press(self, *names: str | None) -> bool:
        shortcut = shortcut_for(self.shortcuts(), *names) if self.is_active else None
        if shortcut:
            shortcut.effect()
        return shortcut is not None

    def findable(self) -> Iterable[Findable]:
        return ()

    def list_commands(self) -> None:
        """Ctrl+P: the shortcuts that apply, and the described key bindings, by name."""
        own = (each for each in self.shortcuts() if each.help and each.in_palette and each.applies())
        offers = {each.help: (each.key, each.effect) for each in own}
        for name, action, key in (*self.findable(), *self._described_bindings()):
            offers.setdefault(name, (key, partial(self.call_later, self.run_action, action)))
        effects = [effect for _, effect in offers.values()]
        find(self, "Commands", [Find(name, key=key) for name, (key, _) in offers.items()], lambda at: effects[at]())

    def _described_bindings(self) -> Iterable[Findable]:
        for node, binding, enabled, _ in self.active_bindings.values():
            if node is self and enabled and binding.description and binding.show:
                yield Findable(binding.description, binding.action, self.app.get_key_display(binding))
