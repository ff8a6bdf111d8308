"""The keys that move a cursor over the board, for any screen with an `action_step(dx, dy)`."""

from textual.binding import Binding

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
