"""The keys that move a cursor over the board, for any screen with an `action_step(dx, dy)`."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.binding import Binding

from tactics.ui.widgets.commands import BoundShortcut, Shortcut

_LEAP = 5

CURSOR_KEYS = (
    Binding("up,k", "step(0, -1)", "Move the cursor", key_display="arrows hjkl", show=False),
    Binding("down,j", "step(0, 1)"),
    Binding("left,h", "step(-1, 0)"),
    Binding("right,l", "step(1, 0)"),
    Binding("shift+up,K", f"step(0, -{_LEAP})", "Move it five cells", key_display="Shift+arrows HJKL", show=False),
    Binding("shift+down,J", f"step(0, {_LEAP})"),
    Binding("shift+left,H", f"step(-{_LEAP}, 0)"),
    Binding("shift+right,L", f"step({_LEAP}, 0)"),
)

_DIRECTIONS = (("up", "k", 0, -1), ("down", "j", 0, 1), ("left", "h", -1, 0), ("right", "l", 1, 0))


def cursor_shortcuts(step: Callable[[int, int], object]) -> Iterator[BoundShortcut]:
    for arrow, letter, dx, dy in _DIRECTIONS:
        near, far = partial(step, dx, dy), partial(step, dx * _LEAP, dy * _LEAP)
        yield Shortcut(f"{arrow} {letter}", "", "Move the cursor", near, shown_as="arrows hjkl", in_palette=False)
        keys = f"shift+{arrow} {letter.upper()}"
        yield Shortcut(keys, "", "Move it five cells", far, shown_as="Shift+arrows HJKL", in_palette=False)
