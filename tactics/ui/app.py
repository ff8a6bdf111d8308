"""The program at the user's own terminal: it keeps her settings in her folder, and she can quit it."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar, Protocol, runtime_checkable

from textual.binding import Binding, BindingType
from textual.screen import Screen

from tactics.engine.errors import InputError
from tactics.files.settings import Settings, load_settings, save_setting
from tactics.ui.look.palette import NO_COLOR
from tactics.ui.styled_app import STYLES, StyledApp


@runtime_checkable
class HasUnsavedWork(Protocol):
    def before_leaving(self, leave: Callable[[], None]) -> None:
        """Call `leave`, after asking the user if anything would be lost."""


class TacticsApp(StyledApp):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True)]
    CSS_PATH: ClassVar = [*StyledApp.CSS_PATH, STYLES / "gm.tcss", STYLES / "campaign.tcss"]
    SETTINGS = (*StyledApp.SETTINGS, "narrow", "ai")

    def __init__(self, first: Callable[[], Screen[Any]], *, ascii: bool = False) -> None:
        """`first` makes the screen to open on. Leaving that screen ends the program."""
        try:
            settings, trouble = load_settings(), ""
        except InputError as error:
            settings, trouble = Settings(), f"{error}. Using the default settings."
        if ascii:
            settings = replace(settings, ascii=True)
        if os.environ.get("NO_COLOR"):
            settings = replace(settings, theme=NO_COLOR.name)
        super().__init__(first, settings)
        self._settings_error = trouble

    def on_mount(self) -> None:
        if self._settings_error:
            self.notify(self._settings_error, severity="warning", timeout=15)

    def change_setting(self, name: str, value: Any) -> None:
        """Apply a setting at once, and keep it for next time."""
        super().change_setting(name, value)
        try:
            save_setting(name, value)
        except InputError as error:
            self.notify(f"{error}. The setting holds until you quit.", severity="warning")

    def leave(self, screen: Screen[Any]) -> None:
        """Close the top screen, and with the last one the program."""
        if screen is self.screen and len(self.screen_stack) == 2:
            self.exit()
        else:
            super().leave(screen)

    async def action_quit(self) -> None:
        """Each screen that holds unsaved work may ask first, the top one before the others."""
        guards = [screen for screen in self.screen_stack if isinstance(screen, HasUnsavedWork)]

        def ask_next() -> None:
            if guards:
                guards.pop().before_leaving(ask_next)
            else:
                self.exit()

        ask_next()
