"""What a click on a piece of the hud's text does, for `clickable` and `key_hint`."""

from collections.abc import Mapping

from textual.content import Content

from tactics.ui.widgets.commands import BoundShortcut, press
from tactics.ui.widgets.panel import clickable

Keys = Mapping[str, BoundShortcut]
"""A screen's shortcuts, by their labels."""


def call_mode(method: str, *numbers: int) -> str:
    """A method of the mode that drew the text."""
    return f"call_mode({', '.join(map(repr, (method, *numbers)))})"


def on_enter(what: Content) -> Content:
    """A status line that says what Enter will do."""
    return clickable(Content.assemble((" Enter ", "bold reverse $accent"), " ", what), press("enter"))
