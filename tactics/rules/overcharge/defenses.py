"""Answering an attack that would hit: Guard, Cover, Clash, Resilience and Regeneration, in one prompt."""

from collections.abc import Iterator
from functools import partial

from tactics.engine.commands.questions import Choice
from tactics.engine.game import Game
from tactics.engine.systems.uses import Per
from tactics.engine.text.wording import percent
from tactics.rules.overcharge import economy, resilience, secrets, worth
from tactics.rules.overcharge.blows import Blow, loss, risk, spread
from tactics.rules.overcharge.challenges import attempt, check_of, need, verdict
from tactics.rules.overcharge.checks import Goal
from tactics.rules.overcharge.clash import CLASH, can_clash, offer_clash
from tactics.rules.overcharge.house import House
from tactics.rules.overcharge.offers import Offer, ask, ask_push, best_push, odds_range
from tactics.rules.overcharge.pools import Damage
from tactics.rules.overcharge.resources import helpers
from tactics.rules.overcharge.sheet import Attribute, Effect
from tactics.rules.overcharge.strikes import GUARD, GUARD_BONUS

COVER = "cover"
COVER_TN = 13


def answer(game: Game, blow: Blow) -> None:
    """One answer settles a blow, unless it was a Cover that failed or the blow could still put its victim down."""
    while offers := list(_offers(game, blow)):
        victim, damage = blow.victim, blow.on(game, blow.victim)
        text = f"{game.name(blow.attacker)}'s {blow.strike.style.name} "
        text += f"{'hits' if blow.lands else 'misses'} {game.name(victim)}"
        text += "." if blow.tried else f", {blow.total} against {blow.defense}."
        decline = Choice("take", "Take it", _told(game, victim, damage)) if blow.lands else Choice("take", "Let it go")
        taken = ask(game, "defend", text, decline, offers)
        if taken is None:
            return
        blow.tried.append(taken.choice.id)
        if not blow.lands:
            return
        failed_cover = taken.choice.kind == COVER and blow.victim == victim
        if not failed_cover and not risk(game, blow.victim, blow.on(game, blow.victim)):
            return


def _offers(game: Game, blow: Blow) -> Iterator[Offer]:
    victim = blow.victim
    if not blow.lands and not game.house(House).clash_on_miss:
        return
    untouched = victim == blow.strike.target and not any(each.startswith((GUARD, CLASH)) for each in blow.tried)
    friends = helpers(game, victim) if blow.lands and victim == blow.strike.target else []
    if blow.lands:
        if untouched and not blow.strike.style.unawares and economy.can_special(game, victim):
            yield _offer_guard(game, blow)
        yield from _offer_effects(game, blow)
        yield from (_offer_cover(game, blow, each) for each in friends if not game.uses.count(each, COVER))
    if untouched:
        yield from (offer_clash(game, blow, each) for each in (victim, *friends) if can_clash(game, blow.strike, each))


def _told(game: Game, victim: int, damage: Damage) -> str:
    if not game.narrating:
        return ""
    down = f", {percent(chance)} down" if (chance := risk(game, victim, damage)) else ""
    return f"{spread(damage)} (has {game.health(victim).now}){down}"


def _softening(game: Game, blow: Blow, softer: Damage) -> tuple[float, bool]:
    """What it is worth to take the softer blow instead, and whether that could keep her up."""
    victim, now = blow.victim, blow.on(game, blow.victim)
    return loss(game, victim, now) - loss(game, victim, softer), risk(game, victim, softer) < risk(game, victim, now)


def _offer_guard(game: Game, blow: Blow) -> Offer:
    victim, stops = blow.victim, blow.total < blow.defense + GUARD_BONUS
    softer = Damage(0, 0) if stops else blow.on(game, victim, -GUARD_BONUS)
    gain, saves = _softening(game, blow, softer)
    detail = f"{'it misses' if stops else _told(game, victim, softer)}; {economy.special_price(game, victim)}"
    choice = Choice(GUARD, "Guard", detail, GUARD, gain - worth.normal(game, victim), saves)
    return Offer(victim, choice, partial(_guard, game, blow))


def _guard(game: Game, blow: Blow) -> None:
    economy.spend_special(game, blow.victim)
    blow.defense += GUARD_BONUS
    blow.lands = blow.total >= blow.defense
    blow.eased.append((-GUARD_BONUS, "Guard"))
    game.log(f"{game.name(blow.victim)} guards: defense {blow.defense}.", blow.victim)


def _offer_effects(game: Game, blow: Blow) -> Iterator[Offer]:
    victim = blow.victim
    if secrets.unused(game, victim, Effect.RESILIENCE):
        gain, saves = _softening(game, blow, blow.on(game, victim, -resilience.SOFTENS))
        hope = resilience.chance_to_endure(game, victim)
        detail = f"{percent(hope)} to take {resilience.SOFTENS} less; free, once a battle"
        choice = Choice("resilience", "Resilience", detail, str(Effect.RESILIENCE), hope * gain - worth.ONE_USE, saves)
        yield Offer(victim, choice, partial(_endure, game, blow, gain))
    if secrets.unused(game, victim, Effect.REGENERATION):
        softer = blow.on(game, victim)._replace(blunted=True)
        gain, saves = _softening(game, blow, softer)
        detail = f"one more damage die, highest dropped: {_told(game, victim, softer)}; free, once a battle"
        choice = Choice("regeneration", "Regeneration", detail, str(Effect.REGENERATION), gain - worth.ONE_USE, saves)
        yield Offer(victim, choice, partial(_blunt, game, blow))


def _endure(game: Game, blow: Blow, stake: float) -> None:
    if resilience.endure(game, blow.victim, f"take {resilience.SOFTENS} less", stake):
        blow.eased.append((-resilience.SOFTENS, "endured"))


def _blunt(game: Game, blow: Blow) -> None:
    secrets.use(game, blow.victim, Effect.REGENERATION)
    blow.blunted = True
    game.log(f"{game.name(blow.victim)}'s Regeneration blunts the blow.", blow.victim)


def _offer_cover(game: Game, blow: Blow, unit: int) -> Offer:
    victim, check = blow.victim, check_of(game, unit, "Cover", Attribute.SUPPORT)
    now, instead = blow.on(game, victim), blow.on(game, unit)
    # Damage is better spread to whoever has more Resolve to lose.
    sturdier = worth.resolve(game, game.health(unit).now - game.health(victim).now) / 5
    stake = loss(game, victim, now) - loss(game, unit, instead) + sturdier
    gain, _ = best_push(game, unit, check.pool, need(check, COVER_TN), stake)
    detail = ""
    if game.narrating:
        hope = odds_range(game, unit, check.pool, need(check, COVER_TN))
        detail = f"{hope} to take {_told(game, unit, instead)}; free, once a round"
    label = f"{game.name(unit)} covers"
    choice = Choice(f"{COVER} {unit}", label, detail, COVER, gain - 0.02, risk(game, victim, now) > 0)
    return Offer(unit, choice, partial(_cover, game, blow, unit, stake, choice.saves))


def _cover(game: Game, blow: Blow, unit: int, stake: float, saves: bool) -> None:
    game.uses.spend(unit, COVER, Per.TURN)
    game.visibility.reveal(unit)
    ally, check = game.name(blow.victim), check_of(game, unit, "Cover", Attribute.SUPPORT)
    check.pool = ask_push(game, unit, "Cover", check.pool, need(check, COVER_TN), stake)
    attempt(game, check, [Goal(COVER_TN, f"cover {ally}", stake, saves)])
    game.log(f"{game.name(unit)}'s Cover of {ally} {verdict(check, COVER_TN)}.", unit, blow.victim)
    if check.total >= COVER_TN:
        blow.pass_to(unit)
