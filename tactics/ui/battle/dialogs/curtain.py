"""What hides the board while one player gives the keyboard to another."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from tactics.engine.game import Game
from tactics.files.review import Secrets
from tactics.ui.widgets.dialogs import Dialog
from tactics.ui.widgets.panel import Panel, key_hint


def keep_secrets(game: Game, side: str, other: str) -> bool:
    """Whether either of two sides knows something that the other does not."""
    return Secrets.of(game, side)._replace(viewer=other) != Secrets.of(game, other)


class Curtain(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("enter", "close")]

    def __init__(self, side: str) -> None:
        super().__init__(f"Over to {side}")
        self._side = side

    def body(self) -> ComposeResult:
        yield Panel(Content(f"The next screen is for {self._side} alone to see."), classes="dialog-text")

    def keys(self) -> list[Content]:
        return [key_hint("Enter", "show it", "close")]
