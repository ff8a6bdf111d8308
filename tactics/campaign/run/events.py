"""A short scene on the road, with choices whose stakes are all shown."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tactics.campaign.members import Member, present, with_changed
from tactics.campaign.offers import lack_of_money
from tactics.campaign.run import rewards
from tactics.campaign.run.camps import enemy_gain, newcomer, squad_is_full
from tactics.campaign.run.content import Effects, Event, EventChoice, entry_named
from tactics.campaign.run.state import Phase, RunState
from tactics.campaign.wording import in_brief
from tactics.engine.errors import InputError, Refused
from tactics.engine.text.names import pick
from tactics.engine.text.wording import counted, signed


class Option(NamedTuple):
    choice: EventChoice
    stakes: str
    """What it costs and does, in words."""
    members: tuple[str, ...]
    """If it is for one member: those whom she can pick."""
    refusal: str


def event_of(state: RunState) -> Event:
    return entry_named("event", state.stop.title, state.content.events)


def options_of(state: RunState) -> list[Option]:
    options = []
    for choice in event_of(state).choices:
        fitting = [member for member in present(state.members) if _fits(state, member, choice)]
        members = tuple(member.name for member in fitting) if choice.one else ()
        options.append(Option(choice, _stakes(state, choice, fitting), members, _refusal(state, choice, fitting)))
    return options


def chosen(state: RunState, label: str, member: str | None) -> RunState:
    options = {option.choice.label: option for option in options_of(state)}
    choice, _, members, refusal = options[pick("choice", label, options)]
    if refusal:
        raise Refused(refusal)
    if choice.one and member is None:
        raise Refused("pick the member that it is for")
    names = [pick("member", member or "", members)] if choice.one else [each.name for each in present(state.members)]
    goes_well = state.chance(f"event {state.stop.id} {choice.label}").between(1, 100) <= choice.chance
    state = state.but(purse=state.purse - choice.price, phase=Phase.MAP)
    return _befallen(state, choice if goes_well else choice.otherwise, names)


def _befallen(state: RunState, effects: Effects, names: list[str]) -> RunState:
    before = [member for member in state.members if member.name in names]
    after = [_affected(state, member, effects) for member in before]
    news = [f"{', '.join(_squads_gains(state, effects))}."] * bool(effects.pay or effects.retreats)
    for was, now in zip(before, after, strict=True):
        grown = state.rules.levelled(was, effects.levels)
        level = [f"level {state.rules.level(grown)}", *state.rules.growth(was, effects.levels)] * bool(effects.levels)
        if changes := [*level, *in_brief(state.rules.differences(grown, now))]:
            news.append(f"{was.name} · {' · '.join(map(str, changes))}")
    members = with_changed(state.members, after)
    if effects.recruit and not _recruit_refusal(state, effects.recruit):
        members = (*members, newcomer(state, effects.recruit))
        news.append(f"{members[-1].name} joins the squad.")
    purse, retreats = max(0, state.purse + effects.pay), max(0, state.retreats + effects.retreats)
    state = state.but(members=members, purse=purse, retreats=retreats).telling(tale=(effects.text,), news=tuple(news))
    state = rewards.with_combinations_found(state)
    if effects.reward:
        reward = state.content.reward(effects.reward)
        return rewards.offering(state, [reward.name] * rewards.is_to_be_had(state, reward))
    return rewards.offering_three(state, rare=effects.offer == "rare") if effects.offer else state


def _affected(state: RunState, member: Member, effects: Effects) -> Member:
    rules = state.rules
    member = rules.levelled(member, effects.levels)
    if effects.change:
        with suppress(InputError):
            member = rules.changed(member, effects.change)
    return rules.mended(rules.rested(member, 0) if effects.rest else member, effects.health)


def _fits(state: RunState, member: Member, choice: EventChoice) -> bool:
    try:
        if choice.change:
            state.rules.changed(member, choice.change)
    except InputError:
        return False
    return set(choice.needs) <= set(state.rules.tags(member))


def _refusal(state: RunState, choice: EventChoice, fitting: list[Member]) -> str:
    if not fitting:
        return f"it is only for “{', '.join(choice.needs)}” members" if choice.needs else "it fits nobody"
    if choice.reward and not rewards.is_to_be_had(state, reward := state.content.reward(choice.reward)):
        return f"nobody can take {reward.name}"
    refusal = _recruit_refusal(state, choice.recruit) if choice.recruit else ""
    return refusal or lack_of_money(state.rules, choice.price, state.purse)


def _recruit_refusal(state: RunState, name: str) -> str:
    name = state.content.recruit(name).name
    return f"{name} has joined already" if any(each.name == name for each in state.members) else squad_is_full(state)


def _stakes(state: RunState, choice: EventChoice, fitting: list[Member]) -> str:
    well, ill = (
        ", ".join(_words(state, each, choice.one, fitting)) or "nothing" for each in (choice, choice.otherwise)
    )
    price = f"Pay {state.rules.money(choice.price)}{':' if choice.chance == 100 else '.'} " if choice.price else ""
    words = price + (well if choice.chance == 100 else f"{choice.chance}%: {well}; otherwise {ill}")
    return words[0].upper() + words[1:]


def _words(state: RunState, effects: Effects, is_for_one: bool, fitting: list[Member]) -> Iterator[str]:
    yield from _squads_gains(state, effects)
    rests = "rests" if effects.health else "rests, which restores what battles wear down, but not health"
    own = [f"gains {counted(effects.levels, 'level')}"] * bool(effects.levels) + [rests] * effects.rest
    if effects.health:
        own.append(f"{'heals' if effects.health > 0 else 'loses'} {abs(effects.health)}% of full health")
    if effects.change and fitting:
        example = fitting[0]
        changed = _affected(state, example, Effects.read({}).but(change=effects.change))
        told = "; ".join(map(str, in_brief(state.rules.differences(example, changed))))
        own.append(f"changes (for {example.name}, {told})")
    if own:
        yield f"{'one member' if is_for_one else 'everyone'} {' and '.join(own)}"
    if effects.recruit:
        yield f"{state.content.recruit(effects.recruit).name} joins"
        yield from filter(None, [enemy_gain(state)])
    if effects.reward:
        yield f"the reward {state.content.reward(effects.reward).name}"
    if effects.offer:
        yield f"one of three {'rare ' * (effects.offer == 'rare')}rewards"


def _squads_gains(state: RunState, effects: Effects) -> Iterator[str]:
    if effects.pay:
        yield f"{signed(effects.pay)} {state.rules.book.downtime.currency}"
    if effects.retreats:
        yield f"{signed(effects.retreats)} retreat{'s' * (abs(effects.retreats) > 1)}"
