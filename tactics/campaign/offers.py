"""Rewards and purchases as they are put to a player: who can have each, and what it would do for her."""

import pickle
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from pydantic import Field

from tactics.campaign.members import Member, Members, Reward, present, with_changed
from tactics.campaign.party import PartyRules
from tactics.campaign.records import Record, Tags
from tactics.campaign.wording import Difference
from tactics.engine.errors import InputError, Refused
from tactics.engine.forms.form import Name, Text
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.rulebook.downtime import Purchase, PurchaseKind
from tactics.engine.text.names import pick

_WORTH_OF_SUITING = 0.25


class Combination(Record):
    """Rewards that work well together. It gives nothing more: it is there to be found, shown and valued."""

    name: Name
    about: Text = ""
    tags: Tags = Field(min_length=2, description="One member has them all.")
    across: bool = Field(False, description="It is enough that the squad has them between them.")
    worth: float = Field(0.5, ge=0, le=100, description="What it adds to the worth of the reward that completes it.")


@dataclass(frozen=True)
class Prospect:
    """A member as she is, and as something would leave her."""

    rules: PartyRules
    before: Member
    after: Member

    @cached_property
    def changes(self) -> tuple[Difference, ...]:
        """Wording them is slow, and only a screen asks."""
        return self.rules.differences(self.before, self.after)


@dataclass(frozen=True)
class Taker(Prospect):
    name: str
    completes: tuple[Combination, ...]
    worth: float


class Offer(NamedTuple):
    reward: Reward
    takers: tuple[Taker, ...]
    refusals: dict[str, str]
    """Why each of the others cannot take it."""

    def taker(self, name: str) -> Taker:
        takers = {each.name: each for each in self.takers}
        if (name := pick("member", name, [*takers, *self.refusals])) in self.refusals:
            raise Refused(f"{name} cannot take {self.reward.name}: {self.refusals[name]}")
        return takers[name]


@dataclass(frozen=True)
class Ware(Prospect):
    member: str
    purchase: Purchase
    cost: int
    """From the purse."""
    refusal: str = ""


def combinations_in(rules: PartyRules, members: Members, known: Sequence[Combination]) -> list[Combination]:
    own = [set(rules.tags(member)) for member in present(members)] if known else []
    shared = [set[str]().union(*own)]
    return [each for each in known if any(tags.issuperset(each.tags) for tags in (shared if each.across else own))]


def suitability(reward: Reward, tags: Iterable[str]) -> int:
    """1 if it suits one with these tags, -1 if it does not, and 0 if it is as good for anyone."""
    return 0 if not reward.suits else -1 if set(reward.suits).isdisjoint(tags) else 1


def offer_of(rules: PartyRules, members: Members, reward: Reward, known: Sequence[Combination] = ()) -> Offer:
    takers, refusals, had = [], {}, combinations_in(rules, members, known)
    for member in present(members):
        try:
            after = rules.rewarded(member, reward)
        except InputError as error:
            refusals[member.name] = str(error).split("\n")[0]
            continue
        has = combinations_in(rules, with_changed(members, [after]), known)
        completes = tuple(each for each in has if each not in had)
        fit = 1 + _WORTH_OF_SUITING * suitability(reward, rules.tags(member))
        worth = reward.worth * fit + sum(each.worth for each in completes)
        takers.append(Taker(rules, member, after, member.name, completes, worth))
    return Offer(reward, tuple(takers), refusals)


def anyone_can_take(rules: PartyRules, members: Iterable[Member], reward: Reward) -> bool:
    for member in present(members):
        try:
            rules.rewarded(member, reward)
        except InputError:
            continue
        return True
    return False


def offer_named(offers: Iterable[Offer], name: str) -> Offer:
    by_name = {offer.reward.name: offer for offer in offers}
    return by_name[pick("reward", name, by_name)]


def wares_for(
    rules: PartyRules, members: Members, kinds: Collection[PurchaseKind], purse: int, prices: int = 100
) -> list[Ware]:
    """`prices` is a percentage of the book's."""
    wares = []
    for member in present(members):
        for purchase, after in _on_offer(rules.book, pickle.dumps((rules.house_rules, member)), (*kinds,)):
            cost = purchase.cost * prices // 100
            wares.append(Ware(rules, member, after, member.name, purchase, cost, lack_of_money(rules, cost, purse)))
    return wares


@lru_cache(maxsize=32)
def _on_offer(book: AnyBook, pickled: bytes, kinds: tuple[PurchaseKind, ...]) -> list[tuple[Purchase, Member]]:
    """Each ware is tried on her sheet, which is slow, and a purchase leaves the other members as they were."""
    house_rules, member = pickle.loads(pickled)
    return PartyRules(book, house_rules).purchases(member, kinds)


def ware_named(wares: Sequence[Ware], member: str, name: str) -> Ware:
    """Raises InputError unless it is on offer, and can be paid for."""
    member = pick("member", member, [*dict.fromkeys(each.member for each in wares), member])
    hers = {each.purchase.name: each for each in wares if each.member == member}
    ware = hers[pick(f"purchase for {member}", name, hers)]
    if ware.refusal:
        raise Refused(ware.refusal)
    return ware


def lack_of_money(rules: PartyRules, cost: int, purse: int) -> str:
    return f"it costs {rules.money(cost)}, and the party has {purse:,}" if cost > purse else ""
