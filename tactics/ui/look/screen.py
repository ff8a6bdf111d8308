"""The base of every screen."""

from typing import TypeVar

from textual import getters
from textual.screen import Screen

from tactics.ui.look.app import StyledApp

Result = TypeVar("Result")


class StyledScreen(Screen[Result]):
    """A screen whose `app` is known to hold the settings."""

    app = getters.app(StyledApp)
