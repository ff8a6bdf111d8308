"""A camp, where there is time for just one of resting, training and recruiting."""

from typing import NamedTuple

from tactics.campaign.members import Member, Members, present, with_changed
from tactics.campaign.offers import Ware, lack_of_money, ware_named, wares_for
from tactics.campaign.run.rewards import with_combinations_found
from tactics.campaign.run.state import Phase, RunState
from tactics.engine.errors import Refused
from tactics.engine.rulebook.downtime import PurchaseKind
from tactics.engine.text.names import pick
from tactics.engine.text.wording import counted

_CANDIDATES = 2


class Camp(NamedTuple):
    rested: Members
    """The squad as a rest would leave it."""
    trained: Members
    """The same for training, before the one lesson."""
    lessons: list[Ware]
    """Training includes one of these, for nothing. A book may have none."""
    recruits: list[Member]
    recruit_price: int
    recruit_refusal: str


def pitched(state: RunState) -> RunState:
    known = {member.name for member in state.members}
    strangers = [each.name for each in state.content.recruits if each.name not in known]
    candidates = state.chance(f"recruits {state.stop.id}").shuffled(strangers)[:_CANDIDATES]
    return state.but(phase=Phase.CAMP, offered=tuple(candidates))


def camp_of(state: RunState) -> Camp:
    rules, numbers, members = state.rules, state.numbers, state.members
    trained = with_changed(members, (rules.levelled(each, numbers.training_levels) for each in present(members)))
    refusal = squad_is_full(state) or lack_of_money(rules, numbers.recruit_price, state.purse)
    return Camp(
        rested=with_changed(members, (rules.rested(each, numbers.rest) for each in present(members))),
        trained=trained,
        lessons=wares_for(rules, trained, [PurchaseKind.TRAINING], purse=0, prices=0),
        recruits=[newcomer(state, name) for name in state.offered],
        recruit_price=numbers.recruit_price,
        recruit_refusal=refusal if state.offered else "there is nobody left to recruit",
    )


def rested(state: RunState) -> RunState:
    return _broken(state, camp_of(state).rested, "The squad rests.")


def trained(state: RunState, member: str | None, lesson: str | None) -> RunState:
    camp, levels = camp_of(state), state.numbers.training_levels
    news = f"The squad trains, and gains {counted(levels, 'level')}." if levels else "The squad trains."
    if member is None or lesson is None:
        if camp.lessons:
            raise Refused("pick a member, and what she learns")
        return _broken(state, camp.trained, news)
    ware = ware_named(camp.lessons, member, lesson)
    return _broken(state, with_changed(camp.trained, [ware.after]), news, f"{ware.member}: {ware.purchase.name}.")


def recruited(state: RunState, name: str) -> RunState:
    if refusal := camp_of(state).recruit_refusal:
        raise Refused(refusal)
    member = newcomer(state, pick("recruit", name, state.offered))
    state = state.but(purse=state.purse - state.numbers.recruit_price)
    return _broken(state, (*state.members, member), f"{member.name} joins the squad.")


def newcomer(state: RunState, name: str) -> Member:
    best = max(member.levels_gained for member in state.members)
    return state.rules.levelled(state.content.recruit(name).as_member(), max(0, best - state.numbers.recruit_lag))


def levels_for_another(state: RunState) -> int:
    """What enemies would gain if one more joined. It is nothing if she takes the place of the dead."""
    return state.numbers.levels_for_recruit * (state.extra_members >= 0)


def enemy_gain(state: RunState) -> str:
    levels = levels_for_another(state)
    return f"every enemy gains {counted(levels, 'level')}" * bool(levels)


def squad_is_full(state: RunState) -> str:
    """In words, if it is."""
    limit = state.numbers.squad_limit
    return f"a squad has at most {counted(limit, 'member')}" if len(present(state.members)) >= limit else ""


def _broken(state: RunState, members: Members, *news: str) -> RunState:
    return with_combinations_found(state.but(phase=Phase.MAP, offered=(), members=members).telling(news=news))
