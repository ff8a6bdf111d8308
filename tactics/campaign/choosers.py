"""What the auto player's choices have in common, in either kind of campaign."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from tactics.campaign.offers import Ware
from tactics.engine.rulebook.downtime import PurchaseKind
from tactics.engine.text.names import Named

_MOST_OF_ONE_PURCHASE = 20
"""A book may offer something for nothing without end."""


class Chooser(Named):
    SENSIBLE = "sensible"
    RANDOM_REWARDS = "random rewards"
    """Sensible in all but rewards and who gets them."""
    RANDOM = "random"


class Move(NamedTuple):
    worth: float
    make: Callable[[], None]


def purchases(
    wares: Iterable[Ware], buy: Callable[[str, str], None], worth_of_money: Callable[[int], float], *, care: bool = True
) -> Iterator[Move]:
    """Those that can be paid for, and are worth more than their price."""
    for ware in wares:
        name, worth = ware.purchase.name, ware.purchase.worth - worth_of_money(ware.cost)
        is_wanted = (care or ware.purchase.kind is not PurchaseKind.CARE) and worth > 0
        if is_wanted and not ware.refusal and ware.after.bought.count(name) <= _MOST_OF_ONE_PURCHASE:
            yield Move(worth, partial(buy, ware.member, name))
