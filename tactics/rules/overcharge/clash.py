"""Clash: meeting an attack with one of her own, for herself or for an ally."""

from functools import partial

from tactics.engine.commands.questions import Choice
from tactics.engine.game import Game
from tactics.engine.text.wording import percent
from tactics.rules.overcharge import bonuses, economy, harm, worth
from tactics.rules.overcharge.blows import Blow, loss, risk
from tactics.rules.overcharge.challenges import attempt, check_of, hope, need
from tactics.rules.overcharge.checks import Check, Goal
from tactics.rules.overcharge.offers import Offer, ask_push, best_push, odds_range
from tactics.rules.overcharge.pools import Damage
from tactics.rules.overcharge.resources import sheet_of
from tactics.rules.overcharge.sheet import Attribute
from tactics.rules.overcharge.statuses import lose_stealth
from tactics.rules.overcharge.strikes import Strike

CLASH = "clash"
_AGAINST_SPREAD = 2


def can_clash(game: Game, strike: Strike, unit: int) -> bool:
    style = strike.style
    caught_out = style.unawares and unit == strike.target
    has_one = game.uses.count(unit, CLASH) < sheet_of(game, unit).clashes
    return style.clashable and has_one and not caught_out and economy.can_special(game, unit)


def offer_clash(game: Game, blow: Blow, unit: int) -> Offer:
    check, own = _check(game, blow, unit), unit == blow.victim
    now = loss(game, blow.victim, blow.on(game, blow.victim)) if blow.lands else 0
    gain, _ = best_push(game, unit, check.pool, need(check, blow.total + 1), _stake(game, blow, unit))
    gain += now - loss(game, unit, blow.on(game, unit)) - worth.normal(game, unit) - worth.ONE_USE
    detail = ""
    if game.narrating:
        wins = odds_range(game, unit, check.pool, need(check, blow.total + 1))
        ties = percent(hope(check, blow.total) - hope(check, blow.total + 1))
        detail = f"{wins} to hit back unhurt, {ties} both hit; {economy.special_price(game, unit)}, once a battle"
    label = "Clash" if own else f"{game.name(unit)} clashes"
    saves = blow.lands and risk(game, blow.victim, blow.on(game, blow.victim)) > 0
    choice = Choice(CLASH if own else f"{CLASH} {unit}", label, detail, CLASH, gain, saves)
    return Offer(unit, choice, partial(_clash, game, blow, unit))


def _check(game: Game, blow: Blow, unit: int) -> Check:
    read = bonuses.read_offense(game, unit, blow.attacker) + bonuses.read_defense(game, unit, blow.attacker)
    return check_of(
        game, unit, "Clash", Attribute.ATTACK, (_AGAINST_SPREAD * blow.strike.style.spread, "Multi Target"), *read
    )


def _counter(game: Game, blow: Blow, unit: int) -> bonuses.Terms:
    return bonuses.damage_terms(game, unit) + bonuses.read_offense(game, unit, blow.attacker)


def _counter_worth(game: Game, blow: Blow, unit: int) -> float:
    return worth.harm(game, unit, blow.attacker, Damage(1, bonuses.total(_counter(game, blow, unit)) + 1))


def _stake(game: Game, blow: Blow, unit: int) -> float:
    return _counter_worth(game, blow, unit) + loss(game, unit, blow.on(game, unit))


def _clash(game: Game, blow: Blow, unit: int) -> None:
    name, attacker = game.name(unit), game.name(blow.attacker)
    economy.spend_special(game, unit)
    game.uses.spend(unit, CLASH)
    game.visibility.reveal(unit)
    lose_stealth(game, unit)
    behalf = "" if unit == blow.victim else f" for {game.name(blow.victim)}"
    game.log(f"{name} clashes with {attacker}{behalf}!", unit, blow.attacker)
    check, taken = _check(game, blow, unit), blow.on(game, unit)
    check.pool = ask_push(game, unit, "Clash", check.pool, need(check, blow.total + 1), _stake(game, blow, unit))
    tie = Goal(blow.total, "trade blows", _counter_worth(game, blow, unit))
    win = Goal(blow.total + 1, "win the Clash", loss(game, unit, taken), risk(game, unit, taken) > 0)
    margin = attempt(game, check, [tie, win]).total - blow.total
    result = f"{name} wins" if margin > 0 else f"{attacker} wins" if margin else "A tie: both hit in"
    game.log(f"{result} the Clash, {check.total} against {blow.total}.", unit, blow.attacker)
    blow.pass_to(unit)
    blow.lands = margin <= 0
    if margin >= 0 and game.units.stands(blow.attacker):
        harm.deal(game, unit, blow.attacker, 1, [*_counter(game, blow, unit), (check.points, "Overcharge")])
