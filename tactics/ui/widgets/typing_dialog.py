"""A dialog with a line to type in."""

from collections.abc import Mapping
from typing import ClassVar, Generic

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from tactics.ui.widgets.dialogs import Dialog, Result

_EDITING = {each.key: each.action for each in Binding.make_bindings(Input.BINDINGS)}


class _Line(Input, can_focus=False):
    def on_mount(self) -> None:
        # It shows a cursor, though its keys come by way of the dialog.
        self.has_focus, self.cursor_blink = True, False


class TypingDialog(Dialog[Result], Generic[Result]):
    """It takes every key itself, and hands its line those that type or edit."""

    AUTO_FOCUS = ""
    KEYS: ClassVar[Mapping[str, str]] = {}
    """The dialog's action for each key, whether or not something is being typed."""

    def __init__(self, heading: str, typed: str = "", placeholder: str = "") -> None:
        super().__init__(heading)
        self.input = _Line(typed, placeholder, compact=True, select_on_focus=False)

    async def other_key(self, event: events.Key) -> None:
        """A key pressed while the line is not displayed."""

    def start_typing(self, text: str) -> None:
        """Text pasted while the line is not displayed."""

    async def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key in self.KEYS:
            await self.run_action(self.KEYS[event.key])
        elif not self.input.display:
            await self.other_key(event)
        elif event.is_printable and event.character:
            self.input.replace(event.character, *self.input.selection)
        elif event.key in _EDITING:
            await self.input.run_action(_EDITING[event.key])

    def on_paste(self, event: events.Paste) -> None:
        text = " ".join(event.text.splitlines())
        if self.input.display:
            self.input.replace(text, *self.input.selection)
        else:
            self.start_typing(text)
