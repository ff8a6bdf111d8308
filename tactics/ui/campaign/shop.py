"""What the purse buys between battles."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import OptionList

from tactics.campaign.offers import Ware
from tactics.ui.campaign.course import Course
from tactics.ui.campaign.telling import changes_line
from tactics.ui.menu.showing import ShowingMenu
from tactics.ui.widgets.dialogs import Dialog, Menu
from tactics.ui.widgets.panel import Panel, key_hint, spread

_ROW = 69


class Shop(Dialog[None]):
    """Nothing is marked as it opens or after a purchase, so a repeated Enter buys nothing."""

    BINDINGS: ClassVar[list[BindingType]] = [("b,q", "close")]

    def __init__(self, course: Course, bought: Callable[[], None]) -> None:
        super().__init__("Shop")
        self._course, self._bought = course, bought
        self._wares: list[Ware] = []

    def body(self) -> ComposeResult:
        yield from (Panel(id="purse"), ShowingMenu(), Panel(id="ware"))

    def keys(self) -> list[Content]:
        return [key_hint("↑↓", "choose"), key_hint("Enter", "buy", "buy"), *super().keys()]

    def on_mount(self) -> None:
        self._stock(Content.styled("Mark a line to see what it would do.", "$muted"))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if self.query_one(Menu).highlighted == event.option_index:
            ware = self._wares[event.option_index]
            about = ware.purchase.about * all(ware.purchase.about not in each for each in ware.changes)
            lines = [Content(about), changes_line(ware.member, ware.changes)]
            refusal = Content.styled(f"But {ware.refusal}." * bool(ware.refusal), "$warning")
            self.query_one("#ware", Panel).show(filter(None, [refusal, *lines]))

    def on_option_list_option_selected(self) -> None:
        self.action_buy()

    def action_buy(self) -> None:
        if (place := self.query_one(Menu).highlighted) is not None and not (ware := self._wares[place]).refusal:
            with self.app.reporting_errors():
                self._course.campaign.buy(ware.member, ware.purchase.name)
                self._stock(Content.styled(f"Bought for {ware.member}: {ware.purchase.name}.", "$good"))
                self._bought()

    def _stock(self, said: Content) -> None:
        course, menu = self._course, self.query_one(Menu)
        self._wares = course.campaign.wares()
        menu.set_options(map(self._row, self._wares))
        menu.highlighted = None
        none = " Nothing is for sale that anyone needs." * (not self._wares)
        purse = Content.assemble("The purse holds ", (course.rules.money(course.purse), "bold $accent"), ".", none)
        self.query_one("#purse", Panel).show([purse])
        self.query_one("#ware", Panel).show([said] * bool(self._wares))

    def _row(self, ware: Ware) -> Content:
        costs = [self._course.rules.money(ware.cost) * bool(ware.cost), ware.purchase.own_cost]
        name = Content.assemble(Content(ware.member).truncate(18, ellipsis=True, pad=True), " ", ware.purchase.name)
        row = spread(name, Content(" + ".join(filter(None, costs)) or "free"), _ROW)
        return row.stylize("dim") if ware.refusal else row
