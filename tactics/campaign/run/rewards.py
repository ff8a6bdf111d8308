"""Dealing a run's rewards, and giving one."""

from collections.abc import Collection, Container, Iterable, Sequence
from itertools import islice

from tactics.campaign.members import Reward, present, with_changed
from tactics.campaign.offers import Offer, anyone_can_take, combinations_in, offer_named, offer_of
from tactics.campaign.run.state import Phase, RunState
from tactics.engine.dice.chance import Chance

_OFFERED = 3


def deal_rewards(
    state: RunState, chance: Chance, act: int, count: int, *, rare: bool, rather_not: Collection[str] = ()
) -> list[str]:
    """Only what somebody can take. The other rarity, and then those of `rather_not`, come when there are too few."""
    return _first_to_be_had(state, _deck(state, chance, act, rare=rare, rather_not=rather_not), count)


def _deck(state: RunState, chance: Chance, act: int, *, rare: bool, rather_not: Container[str]) -> list[Reward]:
    deck = [each for each in chance.shuffled(state.content.rewards) if each.dealt and each.from_act <= act + 1]
    return sorted(deck, key=lambda each: (each.name in rather_not, each.rare != rare))


def _first_to_be_had(state: RunState, deck: Iterable[Reward], count: int) -> list[str]:
    """Trying one on a sheet is slow, so no more are tried than it takes."""
    return list(islice((each.name for each in deck if is_to_be_had(state, each)), count))


def is_to_be_had(state: RunState, reward: Reward) -> bool:
    return reward.name not in state.taken and anyone_can_take(state.rules, state.members, reward)


def offering_three(state: RunState, *, rare: bool, promised: str = "") -> RunState:
    """The one that the map promised, one that builds on what the squad has if there is any, and the rest by chance."""
    stop, content = state.stop, state.content
    chance = state.chance(f"rewards {stop.id} {state.offers_due}")
    hand = [promised] if promised and is_to_be_had(state, content.reward(promised)) else []
    later = {each.encounter.reward for each in state.stops if each.encounter and each.row > stop.row}
    deck = _deck(state, chance, stop.act, rare=rare, rather_not=later)
    fitting = (each for each in deck if each.name not in (*later, *hand) and each.rare == rare)
    hand += _first_to_be_had(state, (each for each in fitting if _builds_on(state, each)), 1)
    hand += _first_to_be_had(state, (each for each in deck if each.name not in hand), _OFFERED - len(hand))
    return offering(state, hand)


def offering(state: RunState, names: Sequence[str]) -> RunState:
    """With nothing left to offer, it pays as if she had passed."""
    return state.but(phase=Phase.REWARD, offered=tuple(names)) if names else passed(state)


def offers(state: RunState) -> list[Offer]:
    content = state.content
    return [offer_of(state.rules, state.members, content.reward(name), content.combinations) for name in state.offered]


def taken(state: RunState, reward: str, member: str) -> RunState:
    offer = offer_named(offers(state), reward)
    taker = offer.taker(member)
    state = state.but(members=with_changed(state.members, [taker.after]), taken=(*state.taken, offer.reward.name))
    state = state.telling(news=(f"{taker.name} takes {offer.reward.name}.",))
    return _going_on(with_combinations_found(state))


def passed(state: RunState) -> RunState:
    pay = state.numbers.skip_pay
    news = (f"In place of a reward: {state.rules.money(pay)}.",)
    return _going_on(state.but(purse=state.purse + pay).telling(news=news))


def _going_on(state: RunState) -> RunState:
    if not state.offers_due:
        return state.but(phase=Phase.MAP, offered=())
    state = state.but(offers_due=state.offers_due - 1).telling(news=("The win offers another reward.",))
    return offering_three(state, rare=False)


def with_combinations_found(state: RunState) -> RunState:
    held = combinations_in(state.rules, state.members, state.content.combinations)
    new = [each for each in held if each.name not in state.combinations]
    news = tuple(f"Combination found: {each.name}. {each.about}".strip() for each in new)
    return state.but(combinations=(*state.combinations, *(each.name for each in new))).telling(news=news)


def _builds_on(state: RunState, reward: Reward) -> bool:
    """Whether it shares a combination with a reward that the squad holds, or needs one."""
    held = {tag for member in present(state.members) for each in member.rewards for tag in each.tags}
    new = set(reward.tags) - held
    combinations = (set(each.tags) for each in state.content.combinations)
    return bool(held & set(reward.needs)) or any(tags & held and tags & new for tags in combinations)
