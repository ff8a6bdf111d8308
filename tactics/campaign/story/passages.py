"""Following a passage: its story, its awards, and where it leads."""

from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress

from tactics.campaign.members import Member, Reward, member_named, present, with_changed
from tactics.campaign.offers import anyone_can_take
from tactics.campaign.story.plan import Ending, Gift, Passage, Plan
from tactics.campaign.story.state import StoryState
from tactics.engine.errors import InputError
from tactics.engine.text.names import fold
from tactics.engine.text.wording import listed, signed


def followed(plan: Plan, state: StoryState, passage: Passage) -> StoryState:
    rules, state = plan.party_rules, state.telling(tale=passage.text)
    state = _coming_and_going(_coming_and_going(state, passage.joins, absent=False), passage.leaves, absent=True)
    if passage.levels:
        state = levelled(plan, state, passage.levels)
    if passage.rest:
        state = for_each(state, lambda member: rules.rested(member, 100)).telling("The party rests.")
    if passage.health:
        state = for_each(state, lambda member: rules.mended(member, passage.health))
        state = state.telling(
            f"Everyone {'heals' if passage.health > 0 else 'loses'} {abs(passage.health)}% of full health."
        )
    if passage.pay:
        state = paid(plan, state, passage.pay)
    for gift in passage.items:
        state = _given(plan, state, gift)
    state = _awaiting(plan, state, [plan.item(name) for name in passage.pick])
    return arrived(plan, state, passage.next) if passage.next else state.but(at="", choices=passage.choices)


def arrived(plan: Plan, state: StoryState, name: str) -> StoryState:
    place = plan.place(name)
    state = state.but(choices=(), fight=None).telling(tale=place.text)
    if isinstance(place, Ending):
        return state.but(at="", ending=place.name, won=place.won)
    return state.but(at=place.name, ending="", won=None)


def for_each(state: StoryState, change: Callable[[Member], Member], names: Collection[str] = ()) -> StoryState:
    """With no `names`, for all who are present."""
    members = [member_named(state.members, name) for name in names] or present(state.members)
    return state.but(members=with_changed(state.members, map(change, members)))


def levelled(plan: Plan, state: StoryState, levels: int, names: Collection[str] = ()) -> StoryState:
    rules = plan.party_rules
    after = for_each(state, lambda member: rules.levelled(member, levels), names)
    by_level = defaultdict[int, list[str]](list)
    for was, now in zip(state.members, after.members, strict=True):
        if now is not was:
            by_level[rules.level(now)].append(now.name)
    news = (f"{listed(who)} {'reach' if who[1:] else 'reaches'} level {level}." for level, who in by_level.items())
    return after.telling(*news)


def paid(plan: Plan, state: StoryState, amount: int) -> StoryState:
    if not (amount := max(amount, -state.purse)):
        return state
    return state.but(purse=state.purse + amount).telling(f"{signed(amount)} {plan.party_rules.book.downtime.currency}.")


def rewarded(plan: Plan, state: StoryState, item: Reward, name: str) -> StoryState:
    """Raises InputError if she cannot take it."""
    member = plan.party_rules.rewarded(member_named(state.members, name), item)
    return state.but(members=with_changed(state.members, [member])).telling(f"{member.name} takes {item.name}.")


def _coming_and_going(state: StoryState, names: Collection[str], *, absent: bool) -> StoryState:
    wanted = set(map(fold, names))
    moving = [each for each in state.members if fold(each.name) in wanted and not each.dead and each.absent != absent]
    state = state.but(members=with_changed(state.members, (each.but(absent=absent) for each in moving)))
    return state.telling(*(f"{each.name} {'leaves' if absent else 'joins'} the party." for each in moving))


def _given(plan: Plan, state: StoryState, gift: Gift) -> StoryState:
    """If the one that it is for is gone or cannot take it, the players pick another."""
    item = plan.item(gift.item)
    with suppress(InputError):
        if gift.to and member_named(state.members, gift.to).is_present:
            return rewarded(plan, state, item, gift.to)
    return _awaiting(plan, state, [item])


def _awaiting(plan: Plan, state: StoryState, items: list[Reward]) -> StoryState:
    if usable := tuple(item for item in items if anyone_can_take(plan.party_rules, state.members, item)):
        return state.but(awards=(*state.awards, usable))
    return state.telling(*(f"Nobody can take {item.name}." for item in items))
