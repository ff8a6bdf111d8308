"""The box into which the GM pastes the players' posts. It shows how each line is read before anything is played."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import TextArea

from tactics.engine.text.control_characters import CONTROL
from tactics.engine.text.wording import counted
from tactics.orders.clerk import Clerk
from tactics.orders.model import Order, Reply
from tactics.orders.reading.reader import Reader, Reading, Verdict
from tactics.session.session import Session
from tactics.ui.widgets.dialogs import Dialog
from tactics.ui.widgets.panel import Panel, key_hint
from tactics.ui.widgets.wrapping_panel import WrappingPanel

_MARKS = {
    Verdict.ORDER: ("+", "$success"),
    Verdict.TALK: (" ", "$muted"),
    Verdict.SKIPPED: ("?", "$warning"),
    Verdict.FAULT: ("!", "bold $error"),
}
_TALK_SHOWN = 40


class OrdersDialog(Dialog[Reading]):
    """Closes with a reading that has no fault."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+r", "play", priority=True),
        Binding("pagedown", "scroll(10)", priority=True),
        Binding("pageup", "scroll(-10)", priority=True),
    ]

    def __init__(self, session: Session, draft: str) -> None:
        super().__init__("Orders")
        self.draft = draft
        self._session, self._clerk = session, Clerk(session)
        self._reader, self._version = Reader(session.battle, self._clerk.ledger), session.version
        self._reading = Reading()
        self._summary, self._read = Panel(classes="dialog-text"), WrappingPanel()

    def body(self) -> ComposeResult:
        yield self._summary
        with Horizontal():
            yield TextArea(self.draft, compact=True, show_line_numbers=True, placeholder="Iris: attack Hound")
            yield VerticalScroll(self._read, id="read", can_focus=False)

    def keys(self) -> list[Content]:
        return [
            key_hint("Ctrl+R", "play", "play"),
            key_hint("PgUp PgDn", "scroll"),
            key_hint("Esc", "not yet", "close"),
        ]

    def on_mount(self) -> None:
        self._show()

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        self.draft = event.text_area.text
        if CONTROL.search(self.draft):
            event.text_area.text = CONTROL.sub("", self.draft)
        self._show()

    def action_play(self) -> None:
        self.draft = self.query_one(TextArea).text
        self._show()
        if faults := [each.line.number for each in self._reading.lines if each.verdict is Verdict.FAULT]:
            self.query_one(TextArea).move_cursor((faults[0] - 1, 0))
        else:
            self.dismiss(self._reading)

    def _show(self) -> None:
        if self._version != self._session.version:
            # A distant player has moved meanwhile.
            self._reader, self._version = Reader(self._session.battle, self._clerk.ledger), self._session.version
        self._reading = self._reader.read(self.draft)
        self._summary.show([self._verdict()])
        self._read.show([*self._lines(), *self._in_hand()])

    def _verdict(self) -> Content:
        reading = self._reading
        if faults := reading.told(Verdict.FAULT):
            return Content.styled(f"{counted(len(faults), 'line')} to mend first. Nothing is played.", "bold $error")
        if not reading.entries:
            return Content.styled("Paste the players' posts, or type their orders.", "bold")
        if reading.digest == self._clerk.ledger.last_paste:
            return Content.styled("These are the same as the last orders, and would be played as new.", "bold $warning")
        return Content.styled(f"{counted(len(reading.entries), 'order')} to play.", "bold $success")

    def _lines(self) -> Iterator[Content]:
        """Faults come first, so that a long paste hides none."""
        lines = sorted(self._reading.lines, key=lambda each: each.verdict is not Verdict.FAULT)
        for line, verdict, meaning, _, _ in (each for each in lines if not each.line.ours):
            mark, style = _MARKS[verdict]
            text = f"{meaning or 'talk'}: {line.text[:_TALK_SHOWN]}" if verdict is Verdict.TALK else meaning
            yield Content.assemble((f"{mark} {line.number} ", style), (text, "" if verdict is Verdict.ORDER else style))
        if ours := [each.line.number for each in lines if each.line.ours]:
            yield Content.styled(f"  {ours[0]}–{ours[-1]} your own post", "$muted")

    def _in_hand(self) -> Iterator[Content]:
        ledger, now, game = self._clerk.ledger, self._clerk.now, self._session.battle.game
        gone = set(map(id, ledger.displaced_by(self._reading.entries, self._reading.adding, now)))
        held: list[Order | Reply] = [*ledger.waiting(now), *ledger.standing(now)]
        kept = [each for each in held if each.unit in game.units.everyone()]
        if kept:
            yield from (Content(), Content.styled("From earlier posts", "bold $primary"))
        for each in kept:
            fate = "replaced" if id(each) in gone else "waits" if isinstance(each, Order) else "stands"
            style = "$warning" if id(each) in gone else "$muted"
            yield Content.assemble((f"{fate} ", style), f"{game.name(each.unit)}: {each.text}")
