"""Sheets outside any battle: their facts, their form, and picking one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, ClassVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.content import Content

from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form
from tactics.engine.forms.sheet import Sheet
from tactics.engine.forms.validation import checked_sheet
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.text.names import fold, title_of
from tactics.files.rosters import full_roster, personal_roster
from tactics.ui.gm.form.dialog import FormDialog
from tactics.ui.gm.form.shapes import fields_of
from tactics.ui.gm.form.state import FormState
from tactics.ui.gm.form.suggestions import Suggestions
from tactics.ui.gm.form.wording import printable
from tactics.ui.look.palette import side_color, side_mark
from tactics.ui.widgets.finder import Find, Finder
from tactics.ui.widgets.panel import Panel, clickable, flow, key_hint

_LABEL = 18
_SIDES = ("heroes", "rivals", "strangers", "beasts")


def sheet_facts(book: AnyBook, sheet: Form, house: Form) -> Iterator[Content]:
    """What the book refuses, what it warns of, and what it derives."""
    faults = list(book.sheets.faults(sheet, house))
    yield from (Content.styled(f"✕ {fault}", "bold $bad") for fault in faults)
    yield from (Content.styled(f"! {warning}", "$warning") for warning in book.sheets.warnings(sheet, house))
    if isinstance(sheet, Sheet) and sheet.injury:
        yield Content.styled(f"Starts wounded, with {sheet.injury} health lost.", "$warning")
    for section, facts in groupby(book.sheets.facts(sheet, house), key=lambda fact: fact.section):
        if section:
            yield Content.styled(section, "bold $primary")
        for fact in facts:
            yield Content.assemble((fact.label, "$muted"), " " * max(_LABEL - cell_len(fact.label), 2), fact.value)


def own_fields(book: AnyBook) -> list[str]:
    """The keys that are the book's own, which a GM wants before those that every sheet has."""
    return [key for key in fields_of(book.sheet_type) if key not in Sheet.model_fields]


def sheet_dialog(
    heading: str, fields: dict[str, Any], context: Suggestions, house: Form, accept: Callable[[Form], object]
) -> FormDialog:
    book = context.book
    assert book is not None

    def checked(sheet: Form) -> None:
        accept(checked_sheet(book, sheet.plain(), house))

    state = FormState(book.sheet_type, fields, own_fields(book))
    return FormDialog(heading, state, context, checked, about=lambda sheet: sheet_facts(book, sheet, house))


def with_a_new_side(sides: Sequence[str]) -> list[str]:
    """At least two, and always one that has no units yet."""
    spare = [side for side in _SIDES if side not in map(fold, sides)]
    return [*sides, *spare[: max(2 - len(sides), 1)]]


class SideTabs(Panel):
    """The side that a new unit joins. A click runs the screen's action `turn`."""

    def __init__(self, sides: Sequence[str], side: str) -> None:
        super().__init__(id="sides")
        self.sides = with_a_new_side(sides)
        self.side = side if side in self.sides else self.sides[0]

    def on_mount(self) -> None:
        self.turn(0)

    def turn(self, by: int) -> None:
        self.side = self.sides[(self.sides.index(self.side) + by) % len(self.sides)]
        tabs = [_tab(number, side, self.sides.index(self.side)) for number, side in enumerate(self.sides)]
        self.show(flow([Content.styled("Joins", "$muted"), *tabs], 200, " "))


class SheetFinder(Finder):
    """A list of sheets. Several lines pasted into it are no search: it closes, and hands them to `take_post`."""

    take_post: Callable[[str], object] | None = None

    def on_paste(self, event: events.Paste) -> None:
        if self.take_post and len(event.text.strip().splitlines()) > 1:
            event.prevent_default()
            self.dismiss(None)
            # A dialog answers to whoever opened it, and this one is closing.
            self.app.call_later(self.take_post, event.text)


class UnitPicker(SheetFinder):
    """Picks a sheet of the roster, or a blank one, and with Tab the `side` that it joins."""

    KEYS: ClassVar[Mapping[str, str]] = {**Finder.KEYS, "tab": "turn(1)", "shift+tab": "turn(-1)"}

    def __init__(self, book: AnyBook, house: Form, sides: Sequence[str], side: str) -> None:
        self.roster, personal = full_roster(book), personal_roster(book)
        self.names: list[str | None] = [*self.roster, None]
        self._book, self._house, self._sides = book, house, SideTabs(sides, side)
        entries = [Find(printable(title_of(name)), "yours" * (name in personal)) for name in self.roster]
        super().__init__("Add a unit", [*entries, Find("Blank sheet")], preview=self._facts)

    def body(self) -> ComposeResult:
        yield self._sides
        yield from super().body()

    def keys(self) -> list[Content]:
        return [key_hint("Tab", "side", "turn(1)"), *super().keys()]

    @property
    def side(self) -> str:
        return self._sides.side

    def action_turn(self, by: int) -> None:
        self._sides.turn(by)

    def _facts(self, place: int) -> list[Content]:
        return roster_facts(self._book, self.roster.get(self.names[place] or "", {}), self._house)


def roster_facts(book: AnyBook, fields: dict[str, Any], house: Form) -> list[Content]:
    try:
        sheet = book.sheet_type.read(fields)
    except InputError as error:
        return [Content.styled(printable(str(error)), "$bad")]
    facts = list(sheet_facts(book, sheet, house))
    told = not sheet.about or any(sheet.about in fact.plain for fact in facts)
    return facts if told else [Content.styled(sheet.about, "italic $muted"), *facts]


def _tab(number: int, side: str, current: int) -> Content:
    style = f"bold reverse {side_color(number)}" if number == current else side_color(number)
    return clickable(Content.styled(f" {side_mark(number)} {side} ", style), f"turn({number - current})")
