"""The line along which a replay runs: its turns, its knockouts, and where it has got to."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from tactics.ui.look.palette import side_color
from tactics.ui.replay.index import ReplayIndex, column_of, position_at


class Timeline(Widget):
    """Click it or drag along it."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Timeline { height: 1; width: 1fr; }"

    @dataclass
    class Sought(Message):
        position: int

    def __init__(self, index: ReplayIndex, sides: Sequence[str]) -> None:
        super().__init__()
        self._index, self._sides, self._position = index, sides, 1

    def show(self, index: ReplayIndex, sides: Sequence[str], position: int) -> None:
        if (index, position) != (self._index, self._position):
            self._index, self._sides, self._position = index, sides, position
            self.refresh()

    def column(self, position: int) -> int:
        return column_of(position, self._index.length, self.size.width)

    def render(self) -> Content:
        if not self.size.width:
            return Content()
        head = self.column(self._position)
        cells = [("━", "$accent") if x < head else ("─", "$faint") for x in range(self.size.width)]
        marks = {
            self.column(moment.position): ("†", f"bold $ink on {side_color(self._sides.index(moment.side))}")
            for moment in self._index.review.knockouts
        }
        marks[head] = ("●", "bold $accent")
        free = 0
        for position, turn in self._index.turn_starts.items():
            span = range(self.column(position), self.column(position) + len(str(turn)))
            if span.start >= free and span.stop <= len(cells) and not (len(span) > 1 and marks.keys() & span):
                cells[span.start : span.stop] = [(digit, "$muted") for digit in str(turn)]
                free = span.stop + 3
        return Content.assemble(*(marks.get(x, cell) for x, cell in enumerate(cells)))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._seek(event.x)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1:
            self._seek(event.x)

    def _seek(self, column: int) -> None:
        """A column spans many steps in a long battle, so one with a mark goes to the very step that it marks."""
        index = self._index
        marked = (position for position in (*index.knockouts, *index.turn_starts) if self.column(position) == column)
        self.post_message(self.Sought(next(marked, position_at(column, index.length, self.size.width))))
