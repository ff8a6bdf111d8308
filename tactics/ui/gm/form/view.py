"""A form on screen: its rows, the help for one of them, and what the whole comes to."""

from collections.abc import Collection, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import clamp
from textual.style import Style
from textual.widgets import Input

from tactics.ui.gm.form.lines import row_label, row_line
from tactics.ui.gm.form.state import Path, Row
from tactics.ui.gm.form.wording import in_words, printable
from tactics.ui.widgets.panel import Panel
from tactics.ui.widgets.wrapping_panel import WrappingPanel

_WIDEST_LABEL = 26
_WHEEL_ROWS = 2


class _Rows(Panel):
    def on_resize(self) -> None:
        self._go(0)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._go(_WHEEL_ROWS)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._go(-_WHEEL_ROWS)

    def _go(self, by: int) -> None:
        self.screen.call_later(self.screen.run_action, f"go({by})")


class FormView(Vertical):
    """Draws what it is shown. The mouse runs its screen's actions `go(by)`, `click_row(place)` and `turn(by)`."""

    def __init__(self, line: Input, button: str, *, with_facts: bool) -> None:
        """`line` is laid over the current row's value."""
        super().__init__()
        self.facts = WrappingPanel()
        self._line, self._button, self._with_facts = line, button, with_facts
        self._rows, self._help = _Rows(id="rows"), Panel(id="help")
        self._top = 0

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Container(self._rows, self._line, id="fields")
            if self._with_facts:
                yield VerticalScroll(self.facts, id="about", can_focus=False)
        yield self._help

    def show(self, rows: Sequence[Row], opened: Collection[Path], current: int, error: str) -> None:
        """The place after the last row is the button's."""
        width, height = self._rows.size
        row = rows[current] if current < len(rows) else None
        self._bring_into_view(current, rows, row.path if row and row.path in opened else None)
        longest = max((Content(row_label(each, False)).cell_length for each in rows), default=0)
        column = max(min(longest + 2, _WIDEST_LABEL, width // 2), 2)
        lines = [
            row_line(each, each.path in opened, column, max(width, 2), place == current)
            for place, each in enumerate(rows[self._top : self._top + height], self._top)
        ]
        lines.append(Content.styled(f"[ {self._button} ]", "bold $accent" + " reverse" * (row is None)))
        self._rows.show(
            line.stylize_before(Style.from_meta({"action": f"click_row({place})"}))
            for place, line in enumerate(lines[:height], self._top)
        )
        self._line.styles.offset, self._line.styles.width = (column, current - self._top), max(width - column, 1)
        below = len(rows) - self._top - height
        said = Content.styled(printable(error.replace("\n", "; ")), "$bad") if error else _help_for(row)
        self._help.show([said], Content(f"▾ {below} more" if below > 0 else ""))

    def _bring_into_view(self, current: int, rows: Sequence[Row], record: Path | None) -> None:
        """An opened record is brought into view whole, if it fits."""
        height = self._rows.size.height
        margin = min(2, height // 3)
        parts = sum(row.path[: len(record)] == record for row in rows) - 1 if record else 0
        ahead = max(min(parts, height - margin - 1), margin)
        self._top = clamp(self._top, current + ahead + 1 - height, current - margin)
        self._top = clamp(self._top, 0, max(len(rows) + 1 - height, 0))


def _help_for(row: Row | None) -> Content:
    if row is None:
        return Content()
    differs = row.default not in (None, row.value, "") and not row.holds_rows
    return Content.assemble(row.help, (f" By default, {in_words(row.default)}." * differs, "$muted"))
