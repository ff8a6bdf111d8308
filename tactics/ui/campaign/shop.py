"""What the purse buys between battles."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from tactics.campaign.offers import Ware
from tactics.ui.campaign.course import Course
from tactics.ui.campaign.shelves import Shelf, Shelves, buyers_at
from tactics.ui.widgets.commands import press
from tactics.ui.widgets.panel import clickable

_NOTICES = {Shelf.CARE: "care for {}", Shelf.POINTS: "points to spend for {}", Shelf.PURSE: "wares you can afford"}


def shop_notice(wares: Sequence[Ware]) -> list[Content]:
    """A line for the map, so that a player does not walk past what she could have."""
    told = [words.format(", ".join(names)) for shelf, words in _NOTICES.items() if (names := buyers_at(shelf, wares))]
    line = Content.assemble(("b ", "bold $accent"), f"In the shop: {' · '.join(told)}")
    return [clickable(line, press("b"))] * bool(told)


class Shop(Shelves):
    """It stays open after a purchase, with nothing marked."""

    BINDINGS: ClassVar[list[BindingType]] = [("b", "close")]
    DEED = "buy"

    def __init__(self, course: Course, bought: Callable[[], None]) -> None:
        self._course, self._bought = course, bought
        super().__init__("Shop", self._purse(), course.rules, course.campaign.state.members, course.campaign.wares())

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
