"""A form on screen: its rows, the help for one of them, and what the whole comes to."""

from collections.abc import Callable, Iterable

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, VerticalScroll
from textual.content import Content
from textual.geometry import clamp
from textual.style import Style

from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form
from tactics.ui.gm.form.lines import row_label, row_line
from tactics.ui.gm.form.state import FormState, Path, Row
from tactics.ui.gm.form.wording import in_words, printable
from tactics.ui.widgets.panel import Panel, key_hint
from tactics.ui.widgets.typing_dialog import TypingDialog
from tactics.ui.widgets.wrapping_panel import WrappingPanel

_WIDEST_LABEL = 26
_FRAME = 9
_ROOM_TO_GROW = 14
_TALLEST = 40


class _Rows(Panel):
    def on_resize(self) -> None:
        self.screen.call_later(self.screen.run_action, "go(0)")


class FormView(TypingDialog[Form]):
    def __init__(
        self,
        heading: str,
        state: FormState,
        about: Callable[[Form], Iterable[Content]] | None = None,
        done: str = "Done",
    ) -> None:
        """`about` says what the form comes to, such as a sheet's derived stats, beside it as it changes."""
        super().__init__(heading)
        self.state, self.rows = state, state.rows()
        self.place = 0
        """The current row. One past the last is the button."""
        self.error = ""
        self.input.display = False
        self._about, self._done, self._top, self._faults = about, done, 0, ""
        self._lines, self._facts, self._help = _Rows(id="rows"), WrappingPanel(), Panel(id="help")
        self.set_class(about is not None, "-judged")
        self._grows = about is not None or any(row.holds_rows for row in self.rows)
        self.set_class(not self._grows, "-flat")

    def body(self) -> ComposeResult:
        with Horizontal():
            yield Container(self._lines, self.input, id="fields")
            if self._about:
                yield VerticalScroll(self._facts, id="about", can_focus=False)
        yield self._help

    def keys(self) -> list[Content]:
        return [
            key_hint("Enter", "edit", "open"),
            key_hint("←→", "adjust"),
            key_hint("Del", "clear", "clear"),
            key_hint("/", "find", "find"),
            key_hint("^S", self._done.lower(), "finish"),
            key_hint("Esc", "cancel", "close"),
        ]

    def on_mount(self) -> None:
        height = len(self.rows) + _FRAME + _ROOM_TO_GROW * self._grows
        self.query_one(".dialog").styles.max_height = min(height, _TALLEST)
        self.reread()

    @property
    def row(self) -> Row | None:
        return self.rows[self.place] if self.place < len(self.rows) else None

    def reread(self, path: Path | None = None) -> None:
        """Show the form after a change, with the row at `path` current."""
        self.rows, self.error, self._faults = self.state.rows(), "", ""
        self.place = next((place for place, row in enumerate(self.rows) if row.path == path), self.place)
        try:
            form = self.state.read()
            self._facts.show(self._about(form) if self._about else ())
        except InputError as error:
            self._faults = str(error)
            self._facts.show(Content.styled(printable(line), "$bad") for line in self._faults.splitlines())
        self.redraw()

    def action_go(self, by: int) -> None:
        self.place = clamp(self.place + by, 0, len(self.rows))
        self.error = "" if by else self.error
        self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_go(2 * (event.widget is self._lines))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_go(-2 * (event.widget is self._lines))

    def redraw(self) -> None:
        width, height = self._lines.size
        opened, self.place = self.state.opened, min(self.place, len(self.rows))
        margin = min(2, height // 3)
        # An opened record is brought into view whole, if it fits.
        path = self.row.path if self.row else None
        parts = sum(row.path[: len(path)] == path for row in self.rows) - 1 if path in opened and path else 0
        ahead = max(min(parts, height - margin - 1), margin)
        self._top = clamp(self._top, self.place + ahead + 1 - height, self.place - margin)
        self._top = clamp(self._top, 0, max(len(self.rows) + 1 - height, 0))
        longest = max((Content(row_label(row, False)).cell_length for row in self.rows), default=0)
        column = max(min(longest + 2, _WIDEST_LABEL, width // 2), 2)
        lines = [
            row_line(row, row.path in opened, column, max(width, 2), place == self.place)
            for place, row in enumerate(self.rows[self._top : self._top + height], self._top)
        ]
        lines.append(Content.styled(f"[ {self._done} ]", "bold $accent" + " reverse" * (self.row is None)))
        self._lines.show(
            line.stylize_before(Style.from_meta({"action": f"press({place})"}))
            for place, line in enumerate(lines[:height], self._top)
        )
        self.input.styles.offset, self.input.styles.width = (column, self.place - self._top), max(width - column, 1)
        below = len(self.rows) - self._top - height
        self._help.show([self._help_line()], Content(f"▾ {below} more" if below > 0 else ""))

    def _help_line(self) -> Content:
        row = self.row
        if self.error or (row is None and self._faults):
            return Content.styled(printable((self.error or self._faults).replace("\n", "; ")), "$bad")
        if row is None:
            return Content()
        differs = row.default not in (None, row.value, "") and not row.holds_rows
        return Content.assemble(row.help, (f" By default, {in_words(row.default)}." * differs, "$muted"))
