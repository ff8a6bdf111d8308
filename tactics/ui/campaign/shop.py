"""What the purse buys between battles."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from tactics.campaign.offers import Ware
from tactics.ui.campaign.course import Course
from tactics.ui.campaign.party import sheets_dialog
from tactics.ui.campaign.shelves import Shelf, Shelves, buyers_at
from tactics.ui.widgets.commands import press
from tactics.ui.widgets.panel import clickable, key_hint

_NOTICES = {Shelf.CARE: "care for {}", Shelf.POINTS: "points to spend for {}", Shelf.PURSE: "wares you can afford"}


def shop_notice(wares: Sequence[Ware]) -> list[Content]:
    """A line for the map, so that a player does not walk past what she could have."""
    told = [words.format(", ".join(names)) for shelf, words in _NOTICES.items() if (names := buyers_at(shelf, wares))]
    line = Content.assemble(("b ", "bold $accent"), f"In the shop: {' · '.join(told)}")
    return [clickable(line, press("b"))] * bool(told)


class Shop(Shelves):
    """It stays open after a purchase, with nothing marked."""

    BINDINGS: ClassVar[list[BindingType]] = [("b", "close"), ("e", "enemies")]
    DEED = "buy"

    def __init__(self, course: Course, bought: Callable[[], None]) -> None:
        self._course, self._bought, self._enemies = course, bought, course.enemies_ahead()
        super().__init__("Shop", self._purse(), course.rules, course.campaign.state.members, course.campaign.wares())

    def keys(self) -> list[Content]:
        *own, close = super().keys()
        return [*own, *[key_hint("e", "enemies ahead", "enemies")] * bool(self._enemies), close]

    def action_enemies(self) -> None:
        if self._enemies and self.is_active:
            self.app.push_screen(sheets_dialog("Enemies ahead", self._enemies))

    def take(self, ware: Ware) -> None:
        campaign = self._course.campaign
        with self.app.reporting_errors():
            campaign.buy(ware.member, ware.purchase.name)
            said = Content.styled(f"Bought for {ware.member}: {ware.purchase.name}.", "$good")
            self.restock(self._purse(), campaign.state.members, campaign.wares(), said)
            self._bought()

    def _purse(self) -> Content:
        money = self._course.rules.money(self._course.purse)
        return Content.assemble("The purse holds ", (money, "bold $accent"), ".")
