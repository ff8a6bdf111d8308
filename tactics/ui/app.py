"""The program."""

from collections.abc import Callable
from typing import Any

from textual.screen import Screen

from tactics.ui.look.app import StyledApp


class TacticsApp(StyledApp):
    TITLE = "Tactics"

    def __init__(self, first: Callable[[], Screen[Any]], *, ascii: bool = False) -> None:
        """`first` makes the screen to open on. Leaving that screen ends the program."""
        super().__init__(ascii=ascii)
        self._first = first

    def on_mount(self) -> None:
        self.push_screen(self._first())
