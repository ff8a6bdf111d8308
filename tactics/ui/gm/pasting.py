"""Characters pasted from a forum, shown as they were read before they are kept."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content

from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.rulebook.sheets import Posted
from tactics.engine.text.names import fold
from tactics.files.drafts.write_back import in_brief
from tactics.files.posted_sheets import import_post
from tactics.ui.gm.form.suggestions import Suggestions
from tactics.ui.gm.sheets import SideTabs, sheet_dialog, sheet_facts
from tactics.ui.widgets.dialogs import Dialog
from tactics.ui.widgets.panel import Panel, clickable, flow, key_hint
from tactics.ui.widgets.wrapping_panel import FittedPanel, WrappingPanel


class Party(NamedTuple):
    sheets: dict[str, Form]
    side: str | None
    """The side that they join; None if they only go in the roster."""


class _Pasted(NamedTuple):
    posted: Posted
    sheet: Form


class _Names(FittedPanel):
    def lines_at(self, width: int) -> list[Content]:
        return flow(self.content.split(), width, " ")


class PasteDialog(Dialog[Party]):
    """Each paste adds a character, so that a whole party is kept at once."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "keep(True)"),
        Binding("y", "keep(False)"),
        Binding("e", "edit"),
        Binding("x,delete", "drop"),
        Binding("tab", "turn(1)", priority=True),
        Binding("shift+tab", "turn(-1)", priority=True),
        Binding("right,l", "step(1)"),
        Binding("left,h", "step(-1)"),
        Binding("down,j", "scroll(1)"),
        Binding("up,k", "scroll(-1)"),
        Binding("pagedown", "scroll(10)"),
        Binding("pageup", "scroll(-10)"),
    ]

    def __init__(self, book: AnyBook, house: Form, sides: Sequence[str] | None, side: str, post: str = "") -> None:
        """With no `sides` there is no choice of one."""
        super().__init__("Paste a sheet")
        self._book, self._house, self._first_post = book, house, post
        self._party: list[_Pasted] = []
        self._shown = 0
        self._sides, self._names, self._error = SideTabs(sides or (), side), _Names(), Panel(classes="dialog-error")
        self._sides.display = sides is not None
        self._read, self._left = WrappingPanel(), WrappingPanel()

    def body(self) -> ComposeResult:
        yield self._names
        yield self._sides
        yield self._error
        with Horizontal():
            yield VerticalScroll(self._read, id="read", can_focus=False)
            yield VerticalScroll(self._left, id="left", can_focus=False)

    def keys(self) -> list[Content]:
        return [
            key_hint("Enter", "add", "keep(True)"),
            key_hint("y", "roster only", "keep(False)"),
            *[key_hint("Tab", "side", "turn(1)")] * self._sides.display,
            key_hint("e", "edit", "edit"),
            key_hint("x", "drop", "drop"),
            key_hint("↑↓", "scroll"),
            key_hint("Esc", "cancel", "close"),
        ]

    def on_mount(self) -> None:
        self.action_show(0)
        if self._first_post:
            self._add(self._first_post)

    def on_paste(self, event: events.Paste) -> None:
        self._add(event.text)

    def _add(self, post: str) -> None:
        """One who is pasted again takes her own place."""
        try:
            _, posted, sheet = import_post(post, self._book)
        except InputError as error:
            self._error.show([Content(f"Nothing was added: {error}.")])
            self._error.display = True
            return
        names = [fold(each.posted.name) for each in self._party]
        place = names.index(fold(posted.name)) if fold(posted.name) in names else len(names)
        self._party[place : place + 1] = [_Pasted(posted, sheet)]
        self.action_show(place)

    def action_show(self, place: int) -> None:
        self._shown, self._error.display = place, False
        tabs = [_tab(each.posted.name, number, place) for number, each in enumerate(self._party)]
        prompt = "· paste another, or press Enter" if tabs else "Paste a character, as posted on a forum."
        self._names.show([*tabs, Content.styled("←→ " * (len(tabs) > 1) + prompt, "$muted" if tabs else "bold")])
        shown = self._party[place : place + 1]
        self._read.show(line for each in shown for line in sheet_facts(self._book, each.sheet, self._house))
        self._left.show(line for each in shown for line in _left_to_the_gm(each.posted))
        for column in self.query(VerticalScroll):
            column.scroll_home(animate=False)

    def action_step(self, by: int) -> None:
        self.action_show((self._shown + by) % max(len(self._party), 1))

    def action_turn(self, by: int) -> None:
        self._sides.turn(by)

    def action_drop(self) -> None:
        del self._party[self._shown : self._shown + 1]
        self.action_show(max(self._shown - 1, 0))

    def action_edit(self) -> None:
        def edited(sheet: Form) -> None:
            self._party[self._shown] = _Pasted(posted, sheet)
            self.action_show(self._shown)

        if self._party:
            posted, sheet = self._party[self._shown]
            self.app.push_screen(
                sheet_dialog(posted.name, in_brief(sheet), Suggestions(self._book), self._house, edited)
            )

    def action_keep(self, joining: bool) -> None:
        if self._party:
            sheets = {each.posted.name: each.sheet for each in self._party}
            self.dismiss(Party(sheets, self._sides.side if joining else None))


def _tab(name: str, number: int, current: int) -> Content:
    return clickable(Content.styled(f" {name} ", "bold reverse $primary" * (number == current)), f"show({number})")


def _left_to_the_gm(posted: Posted) -> Iterator[Content]:
    if posted.warnings:
        yield Content.styled("To check", "bold $primary")
        yield from (Content.styled(f"! {warning}", "$warning") for warning in posted.warnings)
    yield Content.styled("Kept as text" if posted.as_text else "Nothing is left as text.", "bold $primary")
    for why, names in posted.as_text_by_reason().items():
        yield Content.assemble((f"{why}: ", "$muted"), ", ".join(names))
