"""Opening a dialog, and going on only if it is answered."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from textual.screen import Screen

from tactics.ui.gm.finder import Find, Finder
from tactics.ui.widgets.dialogs import Dialog, Pick

T = TypeVar("T")


def ask(screen: Screen[Any], dialog: Dialog[T], then: Callable[[T], object]) -> None:
    def closed(answer: T | None) -> None:
        if answer is not None:
            then(answer)

    screen.app.push_screen(dialog, closed)


def choose(screen: Screen[Any], heading: str, text: str, choices: Mapping[str, Callable[[], object]]) -> None:
    """A few things to do, by their labels."""
    ask(screen, Pick(heading, list(choices), text), lambda place: list(choices.values())[place]())


def find(screen: Screen[Any], heading: str, entries: Sequence[Find | str], then: Callable[[int], object]) -> None:
    """One of many things, by its place."""
    ask(screen, Finder(heading, entries), lambda place: then(int(place)))
