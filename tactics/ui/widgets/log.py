"""The battle's log: wrapped lines, newest at the bottom."""

from collections.abc import Iterable

from textual import events
from textual.content import Content
from textual.geometry import clamp
from textual.widget import Widget

_WHEEL = 3


class Log(Widget):
    """Wraps only the entries in view, so a battle of any length costs the same to draw."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.entries: list[Content] = []
        self._back = 0

    def show(self, entries: Iterable[Content]) -> None:
        self.entries = []
        self.add(entries)

    def add(self, entries: Iterable[Content]) -> None:
        self.entries.extend(entries)
        self.scroll_back(-self._back)

    def scroll_back(self, entries: int) -> None:
        self._back = clamp(self._back + entries, 0, max(len(self.entries) - 1, 0))
        self.border_subtitle = Content(f"▾ {self._back} more" if self._back else "")
        self.refresh()

    def render(self) -> Content:
        width, height = self.size
        lines: list[Content] = []
        place = len(self.entries) - self._back
        while place > 0 and len(lines) < height:
            place -= 1
            lines[:0] = hang(self.entries[place], width)
        return Content("\n").join(lines[-height:])

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.scroll_back(_WHEEL)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.scroll_back(-_WHEEL)


def hang(entry: Content, width: int, indent: int = 2) -> list[Content]:
    """`entry` wrapped to `width`, with the lines after its first indented."""
    if entry.cell_length <= width and "\n" not in entry.plain:
        return [entry]
    first, *rest = entry.wrap(max(width - indent, 2))
    return [first, *(line.pad_left(indent) for line in rest)]
