"""What follows a battle: a win's spoils, a retreat's price, or the end of the run."""

from tactics.campaign.aftermath import after_battle, casualties, fought, result_for, units_of
from tactics.campaign.members import Member, with_changed
from tactics.campaign.records import Fight, Result
from tactics.campaign.run.bonuses import bonus_words, is_met
from tactics.campaign.run.content import SQUAD, StopKind
from tactics.campaign.run.previews import pay_for
from tactics.campaign.run.rewards import offering_three
from tactics.campaign.run.state import Phase, RunState
from tactics.engine.battle import Battle
from tactics.engine.game import Game
from tactics.engine.state.components import Down
from tactics.engine.text.wording import counted

_FLED = "fled"


def concluded(state: RunState, fight: Fight, battle: Battle, *, retreating: bool = False) -> RunState:
    """A battle that is lost or drawn with somebody left to walk away is a retreat, if the squad may make one."""
    game = battle.game
    result = Result.LOSS if retreating else result_for(game, SQUAD)
    units = list(units_of(game, state.members, SQUAD).values())
    gets_away = result is not Result.WIN and not retreat_refusal(state) and any(_walks(game, unit) for unit in units)
    members = after_battle(state.rules, state.members, game, SQUAD, state.numbers.breather)
    record = fought(fight, battle, result).but(retreated=gets_away)
    state = state.telling(news=tuple(casualties(state.members, members)))
    state = state.but(members=members, battles=(*state.battles, record), fight=None, deployment=None)
    if result is Result.WIN and not state.stop.leads_to:
        return ended(_after_boss(state), won=True)
    if not any(map(state.rules.can_fight, members)) or not (gets_away or result is Result.WIN):
        return ended(state, won=False)
    state = state.telling(news=_breather(state, game))
    return retreated(state) if gets_away else _won(state, game)


def retreat_refusal(state: RunState) -> str:
    if state.stop.kind is StopKind.BOSS:
        return "there is no retreat from the battle that ends an act"
    return "" if state.retreats else "the squad has no retreats left"


def retreat_price(state: RunState) -> str:
    loss, left = state.rules.money(_retreat_loss(state)), counted(state.retreats - 1, "retreat")
    return f"no reward, pay or level, and {loss} left behind. That leaves {left}"


def retreated(state: RunState) -> RunState:
    state = state.telling(news=(f"The squad falls back: {retreat_price(state)}.",))
    paid = {"purse": state.purse - _retreat_loss(state), "retreats": state.retreats - 1}
    return state.but(**paid, phase=Phase.MAP, fight=None, deployment=None)


def ended(state: RunState, *, won: bool) -> RunState:
    ending = state.chance("ending").choice(state.content.victory if won else state.content.defeat)
    return state.but(phase=Phase.OVER, won=won, fight=None, deployment=None, offered=()).telling(tale=(ending,))


def _breather(state: RunState, game: Game) -> tuple[str, ...]:
    units = units_of(game, state.members, SQUAD)
    left = ((each, max(game.health(units[each.name]).now, 0)) for each in state.members if each.name in units)
    gains = [f"{each.name} {was} → {now}" for each, was in left if (now := state.rules.vitals(each).health) > was]
    return (f"Health, after a breather: {', '.join(gains)}.",) * bool(gains)


def _retreat_loss(state: RunState) -> int:
    return state.purse * state.numbers.retreat_loss // 100


def _walks(game: Game, unit: int) -> bool:
    down = game.world.find(unit, Down)
    return down is None or down.state == _FLED


def _won(state: RunState, game: Game) -> RunState:
    stop, rules = state.stop, state.rules
    assert stop.encounter is not None
    pay, bonus = pay_for(state, stop), stop.encounter.bonus
    news = [f"The win pays {rules.money(pay)}."]
    if bonus and is_met(bonus, game):
        pay += state.numbers.bonus_pay
        news.append(f"{bonus_words(bonus)}: done, for {rules.money(state.numbers.bonus_pay)}.")
    elif bonus:
        news.append(f"{bonus_words(bonus)}: missed.")
    winners = [member for member in state.members if member.name in units_of(game, state.members, SQUAD)]
    grown = [_with_a_win(state, member) for member in winners]
    levelled = [now.name for was, now in zip(winners, grown, strict=True) if now.levels_gained > was.levels_gained]
    news += [f"A level for {', '.join(levelled)}."] * bool(levelled)
    state = state.but(members=with_changed(state.members, grown), purse=state.purse + pay).telling(news=tuple(news))
    if stop.kind is StopKind.BOSS:
        rested = (rules.rested(member, state.numbers.after_boss) for member in state.members if member.is_present)
        state = _after_boss(state.but(members=with_changed(state.members, rested)))
        share = state.numbers.after_boss
        rest = f"The squad then rests{f', which restores {share}% of full health' * bool(share)}."
        state = state.telling(tale=(state.content.acts[stop.act + 1].opening,), news=(rest,))
        state = state.but(offers_due=state.numbers.offers_after_boss - 1)
    return offering_three(state, rare=stop.kind is not StopKind.BATTLE, promised=stop.encounter.reward)


def _with_a_win(state: RunState, member: Member) -> Member:
    member = member.but(wins=member.wins + 1)
    return member if member.wins % state.numbers.wins_per_level else state.rules.levelled(member)


def _after_boss(state: RunState) -> RunState:
    boss = state.boss_of(state.stop)
    return state.telling(tale=(boss.after if boss else "",))
