"""Wares or lessons to pick from, a member at a time."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets.option_list import Option

from tactics.campaign.members import Member
from tactics.campaign.offers import Ware
from tactics.campaign.party import PartyRules
from tactics.campaign.wording import Difference
from tactics.engine.rulebook.downtime import PurchaseKind
from tactics.ui.campaign.party import member_rows
from tactics.ui.campaign.telling import changes_line
from tactics.ui.menu.showing import ShowingMenu
from tactics.ui.widgets.dialogs import Dialog, Menu
from tactics.ui.widgets.panel import Panel, clickable, flow, key_hint, spread

_WIDEST, _FRAME = 124, 9
"""The dialog, as in its style sheet, and the part of that which is not a row."""


class Shelf(StrEnum):
    CARE = "Care"
    POINTS = "For points earned"
    PURSE = "From the purse"
    LESSONS = "Lessons"


def shelf_of(ware: Ware) -> Shelf:
    if ware.purchase.kind is PurchaseKind.UPGRADE:
        return Shelf.POINTS if ware.purchase.own_cost and not ware.cost else Shelf.PURSE
    return Shelf.CARE if ware.purchase.kind is PurchaseKind.CARE else Shelf.LESSONS


def buyers_at(shelf: Shelf, wares: Sequence[Ware]) -> list[str]:
    """Those for whom it has something that can be paid for."""
    return list(dict.fromkeys(each.member for each in wares if shelf_of(each) is shelf and not each.refusal))


class Shelves(Dialog[Ware]):
    """Closes with the ware that is picked. Nothing is marked as it opens, so a repeated Enter picks nothing.

    It needs at least one ware.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,right,l", "turn(1)", priority=True),
        Binding("shift+tab,left,h", "turn(-1)", priority=True),
        Binding("q", "close"),
    ]
    DEED = "take"

    def __init__(
        self, heading: str, intro: Content, rules: PartyRules, members: Sequence[Member], wares: Sequence[Ware]
    ) -> None:
        super().__init__(heading)
        self._intro, self._rules, self._members, self._wares = intro, rules, members, wares
        self._names = list(dict.fromkeys(each.member for each in wares))
        self._page = next(map(self._names.index, buyers_at(Shelf.CARE, wares)), 0)
        self._rows: list[Ware | Shelf] = []
        """Of the menu: the open member's wares, each shelf's under its name."""

    def body(self) -> ComposeResult:
        yield from (Panel(id="buyers"), ShowingMenu(), Panel(id="ware"))

    def keys(self) -> list[Content]:
        own = [key_hint("←→", "member", "turn(1)"), key_hint("↑↓", "choose"), key_hint("Enter", self.DEED, "take")]
        return [*own, *super().keys()]

    def take(self, ware: Ware) -> None:
        self.dismiss(ware)

    def restock(self, intro: Content, members: Sequence[Member], wares: Sequence[Ware], said: Content) -> None:
        self._intro, self._members, self._wares = intro, members, wares
        self._show(said)

    def on_mount(self) -> None:
        self.action_open(self._page)

    def on_resize(self) -> None:
        menu = self.query_one(Menu)
        marked = menu.highlighted
        self.action_open(self._page)
        menu.highlighted = marked

    def on_option_list_option_highlighted(self) -> None:
        if ware := self._marked:
            about = ware.purchase.about * all(ware.purchase.about not in str(each) for each in ware.changes)
            lines = [Content(about), changes_line(ware.member, ware.changes or self._carried(ware))]
            refusal = Content.styled(f"But {ware.refusal}." * bool(ware.refusal), "$warning")
            self.query_one("#ware", Panel).show(filter(None, [refusal, *lines]))

    def on_option_list_option_selected(self) -> None:
        self.action_take()

    def action_turn(self, by: int) -> None:
        self.action_open((self._page + by) % len(self._names))

    def action_open(self, page: int) -> None:
        self._page = page
        self._show(Content.styled("Mark a line to see what it would do.", "$muted"))

    def action_take(self) -> None:
        if (ware := self._marked) and not ware.refusal:
            self.take(ware)

    @property
    def _width(self) -> int:
        return max(min(self.app.size.width, _WIDEST) - _FRAME, 1)

    @property
    def _marked(self) -> Ware | None:
        place = self.query_one(Menu).highlighted
        row = None if place is None else self._rows[place]
        return row if isinstance(row, Ware) else None

    def _carried(self, ware: Ware) -> list[Difference]:
        """What is not a line of her sheet, such as one more potion, still shows in her state."""
        before = next(each for each in self._members if each.name == ware.member)
        was, now = (", ".join(self._rules.card(each).state) for each in (before, ware.after))
        return [Difference("Has", was or "nothing", now or "nothing")] * (was != now)

    def _show(self, said: Content) -> None:
        name = self._names[self._page]
        self._rows = []
        for shelf in Shelf:
            if wares := [each for each in self._wares if each.member == name and shelf_of(each) is shelf]:
                self._rows.append(shelf)
                self._rows.extend(sorted(wares, key=lambda each: bool(each.refusal)))
        menu = self.query_one(Menu)
        menu.set_options(map(self._option, self._rows))
        menu.highlighted = None
        self.query_one("#buyers", Panel).show([self._intro, *self._buyers(name)])
        self.query_one("#ware", Panel).show([said])

    def _buyers(self, name: str) -> Iterator[Content]:
        needy = buyers_at(Shelf.CARE, self._wares)
        tabs = (
            Content.styled(f" {each}{' ✚' * (each in needy)} ", "bold reverse $primary" if each == name else "$muted")
            for each in self._names
        )
        yield from flow((clickable(tab, f"open({page})") for page, tab in enumerate(tabs)), self._width, " ")
        cards = [self._rules.card(each) for each in self._members if each.name == name]
        yield from (row.truncate(self._width, ellipsis=True) for row in member_rows(cards, self._width))

    def _option(self, row: Ware | Shelf) -> Option:
        if isinstance(row, Shelf):
            return Option(Content.styled(str(row), "bold $primary"), disabled=True)
        costs = " + ".join(filter(None, [self._rules.money(row.cost) * bool(row.cost), row.purchase.own_cost]))
        names = max(cell_len(each.purchase.name) for each in self._rows if isinstance(each, Ware))
        name = Content.assemble(f"  {set_cell_size(row.purchase.name, names)}  ", (row.purchase.about, "dim"))
        line = spread(name, Content(f" {costs or 'free'}" * (shelf_of(row) is not Shelf.LESSONS)), self._width)
        return Option(line.stylize("dim") if row.refusal else line)
