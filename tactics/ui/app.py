"""The program: its stack of screens, and the settings, theme and colors that they share."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Protocol, runtime_checkable

from rich.console import Console
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import ANSIToTruecolor, LineFilter, NoColor
from textual.notifications import SeverityLevel
from textual.screen import Screen

from tactics.engine.errors import InputError
from tactics.files.settings import Settings, load_settings, save_setting
from tactics.ui.look.ascii import AsciiFilter
from tactics.ui.look.eight_bit import COARSE, EightBitFilter
from tactics.ui.look.palette import DARK, NO_COLOR, PALETTES, Palette
from tactics.ui.widgets.input_queue import InputQueue


@runtime_checkable
class HasUnsavedWork(Protocol):
    def before_leaving(self, leave: Callable[[], None]) -> None:
        """Call `leave`, after asking the user if anything would be lost."""


@runtime_checkable
class HasCommands(Protocol):
    def list_commands(self) -> None: ...


class TacticsApp(App[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]
    CSS_PATH: ClassVar = [Path(__file__).parent / "look" / name for name in ("tactics.tcss", "gm.tcss")]
    ALLOW_SELECT = False
    TITLE = "Tactics"

    def __init__(self, first: Callable[[], Screen[Any]], *, ascii: bool = False) -> None:
        """`first` makes the screen to open on. Leaving that screen ends the program."""
        super().__init__()
        self._first = first
        self._input = InputQueue(self, super().on_event)
        self._ascii_filter, self._no_color_filter = AsciiFilter(), NoColor()
        self._color_filters: list[LineFilter] = [
            each for each in super().get_line_filters() if isinstance(each, ANSIToTruecolor)
        ]
        self._eight_bit = self.console.color_system != "truecolor"
        if self._eight_bit:
            # Terminals that admit to only 16 colors take 256 too, and the board's tints would vanish in 16.
            self.console = Console(
                color_system="256",
                file=self.console.file,
                force_terminal=True,
                no_color=False,
                emoji=False,
                highlight=False,
            )
            self._color_filters.append(EightBitFilter())
        self._settings_error = ""
        try:
            self.settings = load_settings()
        except InputError as error:
            self.settings, self._settings_error = Settings(), f"{error}. Using the default settings."
        if ascii:
            self.settings = replace(self.settings, ascii=True)
        if os.environ.get("NO_COLOR"):
            self.settings = replace(self.settings, theme=NO_COLOR.name)
        for palette in PALETTES.values():
            self.register_theme(palette.theme())
        self.theme = self.settings.theme

    def on_mount(self) -> None:
        self.push_screen(self._first())
        if self._settings_error:
            self.notify(self._settings_error, severity="warning", timeout=15)

    async def on_event(self, event: events.Event) -> None:
        from_the_terminal = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        await (self._input.put if from_the_terminal else super().on_event)(event)

    def action_command_palette(self) -> None:
        if isinstance(self.screen, HasCommands):
            self.screen.list_commands()

    @property
    def palette(self) -> Palette:
        """The theme's colors, for widgets that paint their own cells."""
        return (PALETTES | COARSE if self._eight_bit else PALETTES).get(self.theme, DARK)

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual answers NO_COLOR with shades of gray. Ours leaves the terminal's own colors alone.
        filters: list[LineFilter] = [self._no_color_filter] if self.theme == NO_COLOR.name else self._color_filters
        return [*filters, self._ascii_filter] if self.settings.ascii else filters

    def change_setting(self, name: str, value: Any) -> None:
        """Apply a setting at once, and keep it for next time."""
        self.settings = replace(self.settings, **{name: value})
        self.theme = self.settings.theme
        if name == "ascii":
            for screen in self.screen_stack:
                for widget in screen.walk_children(with_self=True):
                    widget.refresh()
        try:
            save_setting(name, value)
        except InputError as error:
            self.notify(f"{error}. The setting holds until you quit.", severity="warning")

    def open(self, screen: Callable[[], Screen[Any]]) -> None:
        """Make a screen and show it, or say what is wrong with the files that it needs."""
        with self.reporting_errors():
            self.push_screen(screen())

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """Show an InputError as a notification."""
        try:
            yield
        except InputError as error:
            self.notify(str(error), severity="error", timeout=15)

    def leave(self, screen: Screen[Any]) -> None:
        """Close the top screen, and with the last one the program."""
        if screen is self.screen and len(self.screen_stack) > 2:
            self.pop_screen()
        elif screen is self.screen:
            self.exit()

    async def action_quit(self) -> None:
        """Each screen that holds unsaved work may ask first, the top one before the others."""
        guards = [screen for screen in self.screen_stack if isinstance(screen, HasUnsavedWork)]

        def ask_next() -> None:
            if guards:
                guards.pop().before_leaving(ask_next)
            else:
                self.exit()

        ask_next()

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """Messages quote names and paths, so they are never markup, whichever widget sends them."""
        super().notify(message, title=title, severity=severity, timeout=timeout, markup=False)
