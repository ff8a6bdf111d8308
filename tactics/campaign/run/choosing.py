"""The auto player's choices between a run's battles. Worth is on the scale of rewards: an ordinary one is 1."""

from collections.abc import Callable, Iterator
from functools import partial

from tactics.campaign.choosers import Chooser, Move, purchases
from tactics.campaign.members import Members, present
from tactics.campaign.offers import offer_of
from tactics.campaign.run.camps import levels_for_another
from tactics.campaign.run.content import Effects, StopKind
from tactics.campaign.run.run import Run
from tactics.campaign.run.state import Phase, RunState, Stop

_ACCEPTED_THREAT = 70
"""In percent of the squad's strength. A battle is worth less for each point above it."""
_WORTH_OF_THREAT = 0.08
_RARE_REWARD = 1.7
_RETREAT = 0.5
_RECRUIT = 18
"""Divided by the squad's size."""
_WORTH_OF_FUTURE = 0.3
_SPREAD = 0.05
"""What a reward is worth less for each that its taker holds: a squad of one star falls with her."""


def choose(run: Run, chooser: Chooser) -> None:
    """Make the one choice that the run waits for, in any phase but a battle."""
    state = run.state
    moves: dict[Phase, Callable[[Run], Iterator[Move]]] = {
        Phase.MAP: _on_the_map,
        Phase.REWARD: _rewards,
        Phase.CAMP: _at_camp,
        Phase.EVENT: _in_event,
    }
    gains = sum(len(each.bought) + len(each.rewards) for each in state.members)
    chance = state.chance(f"chooser {state.phase} {len(state.path)} {gains}")
    if state.phase is Phase.REWARD and chooser is not Chooser.SENSIBLE:
        # The reward first, or one that anyone can take would come more often.
        offer = chance.choice(run.offers())
        run.take(offer.reward.name, chance.choice(offer.takers).name)
    elif chooser is Chooser.RANDOM:
        chance.choice(list(moves[state.phase](run))).make()
    else:
        max(moves[state.phase](run), key=lambda each: each.worth).make()


def _money(state: RunState, amount: int) -> float:
    """What is left at the end is worth nothing."""
    is_last = state.phase is Phase.MAP and not state.ahead[0].leads_to
    return 0.0 if is_last else amount / max(1, 2 * state.numbers.elite_pay)


def _on_the_map(run: Run) -> Iterator[Move]:
    state = run.state
    ways = [Move(_stop_worth(run, stop), partial(run.enter, stop.id)) for stop in state.ahead]
    best = max(way.worth for way in ways)
    # A purchase does not keep her from going on, so any that is worth its price comes first. A camp heals for nothing.
    will_rest = max(zip(ways, state.ahead, strict=True), key=lambda pair: pair[0].worth)[1].kind is StopKind.CAMP
    for move in purchases(run.wares(), run.buy, partial(_money, state), care=not will_rest):
        yield move._replace(worth=best + move.worth)
    yield from ways


def _stop_worth(run: Run, stop: Stop, depth: int = 1) -> float:
    state = run.state
    following = max((_stop_worth(run, state.stops[each], 0) for each in stop.leads_to if depth), default=0.0)
    if (preview := run.preview(stop.id)) is None:
        own = max(1.0, _wounds(state, state.members)) if stop.kind is StopKind.CAMP else 0.6
    else:
        offer = preview.reward and offer_of(state.rules, state.members, preview.reward, state.content.combinations)
        reward = max([1.0, *(taker.worth for taker in offer.takers)]) if offer else 1.0
        risk = _WORTH_OF_THREAT * max(preview.threat - _ACCEPTED_THREAT, 0) + preview.threat / 100
        own = reward + _levels(state, len(present(state.members))) + _money(state, preview.pay) - risk
    return own + _WORTH_OF_FUTURE * following


def _rewards(run: Run) -> Iterator[Move]:
    held = {member.name: len(member.rewards) for member in run.state.members}
    for offer in run.offers():
        for taker in offer.takers:
            yield Move(taker.worth - _SPREAD * held[taker.name], partial(run.take, offer.reward.name, taker.name))
    yield Move(_money(run.state, run.state.numbers.skip_pay), run.skip)


def _at_camp(run: Run) -> Iterator[Move]:
    state, camp = run.state, run.camp()
    yield Move(_wounds(state, state.members) - _wounds(state, camp.rested), run.rest)
    levels = _levels(state, state.numbers.training_levels * len(present(state.members)))
    if best := max(camp.lessons, key=lambda each: each.purchase.worth, default=None):
        yield Move(levels / 2 + best.purchase.worth / 2, partial(run.train, best.member, best.purchase.name))
    else:
        yield Move(levels / 2, run.train)
    if not camp.recruit_refusal:
        recruit = max(camp.recruits, key=lambda each: each.cost)
        yield Move(_recruit(state) - _money(state, camp.recruit_price), partial(run.recruit, recruit.name))


def _in_event(run: Run) -> Iterator[Move]:
    state = run.state
    for choice, _, members, refusal in run.options():
        for name in () if refusal else members or (None,):
            affected = tuple(member for member in present(state.members) if name in (None, member.name))
            well, ill = (_effects_worth(state, each, affected) for each in (choice, choice.otherwise))
            worth = (choice.chance * well + (100 - choice.chance) * ill) / 100 - _money(state, choice.price)
            yield Move(worth, partial(run.choose, choice.label, name))


def _effects_worth(state: RunState, effects: Effects, members: Members) -> float:
    mended = tuple(state.rules.mended(member, effects.health) for member in members)
    reward = state.content.reward(effects.reward).worth if effects.reward else 0.0
    return (
        _money(state, max(effects.pay, -state.purse))
        + _wounds(state, members)
        - _wounds(state, mended)
        + _levels(state, effects.levels * len(members))
        + 0.2 * len(members) * (effects.rest + bool(effects.change))
        + _RETREAT * effects.retreats
        + _recruit(state) * bool(effects.recruit)
        + {"common": 1.0, "rare": _RARE_REWARD}.get(effects.offer or "", reward)
    )


def _wounds(state: RunState, members: Members) -> float:
    """Deep ones count for more than their depth, since they get a member killed."""
    lost = (1 - state.rules.vitals(member).share for member in present(members))
    return sum(share + share**2 for share in lost)


def _levels(state: RunState, levels: int) -> float:
    return levels * state.numbers.level_worth / max(1, state.numbers.reward_worth)


def _recruit(state: RunState) -> float:
    """She adds more to a smaller squad, and the enemy's answer takes some of that back."""
    size = len(present(state.members))
    return _RECRUIT / size - _levels(state, size * levels_for_another(state))
