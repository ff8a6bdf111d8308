"""What hides the board while one player gives the keyboard to another."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from tactics.ui.widgets.dialogs import Dialog
from tactics.ui.widgets.panel import Panel, key_hint


class Curtain(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("enter", "close")]

    def __init__(self, side: str) -> None:
        super().__init__(f"Over to {side}")
        self._side = side

    def body(self) -> ComposeResult:
        yield Panel(Content(f"The next screen is for {self._side} alone to see."), classes="dialog-text")

    def keys(self) -> list[Content]:
        return [key_hint("Enter", "show it", "close")]
