"""What the modes of a battle in play share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from tactics.engine.errors import InputError
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.widgets.commands import Shortcut


def number_keys(label: str, help: str, pick: Callable[..., object]) -> Iterator[Shortcut[[Any]]]:
    """1 to 9. `pick` takes the mode, and a `place` counted from 0."""
    for place in range(9):
        yield Shortcut(str(place + 1), label, help, partial(pick, place=place), shown_as="1–9", in_palette=False)


@contextmanager
def saying_why_not(hud: Hud) -> Iterator[None]:
    """Put a refusal in the status line."""
    try:
        yield
    except InputError as error:
        hud.say(str(error))
