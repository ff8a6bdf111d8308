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

_NOTICES = {Shelf.CARE: "care for {}", Shelf.POINTS: "points to spend for {}"}


def shop_notice(wares: Sequence[Ware]) -> list[Content]:
    """A line for the map, if there is something that a player would be sorry to have walked past."""
    told = [words.format(", ".join(names)) for shelf, words in _NOTICES.items() if (names := buyers_at(shelf, wares))]
    line = Content.assemble(("b ", "bold $accent"), f"In the shop: {' · '.join(told)}")
    return [clickable(line, press("b"))] * bool(told)


class Shop(Shelves):
    """It stays open after a purchase, with nothing marked."""

    BINDINGS: ClassVar[list[BindingType]] = [("b", "close")]
    DEED = "buy"

    def __init__(self, course: Course, bought: Callable[[], None]) -> None:
        self._course, self._bought = course, bought
        wares = course.campaign.wares()
        super().__init__("Shop", self._purse(wares), course.rules, course.campaign.state.members, wares)

    def take(self, ware: Ware) -> None:
        campaign = self._course.campaign
        with self.app.reporting_errors():
            campaign.buy(ware.member, ware.purchase.name)
            wares, said = campaign.wares(), Content.styled(f"Bought for {ware.member}: {ware.purchase.name}.", "$good")
            self.restock(self._purse(wares), campaign.state.members, wares, said)
            self._bought()

    def _purse(self, wares: Sequence[Ware]) -> Content:
        money = self._course.rules.money(self._course.purse)
        none = " Nothing is for sale that anyone needs." * (not wares)
        return Content.assemble("The purse holds ", (money, "bold $accent"), ".", none)
