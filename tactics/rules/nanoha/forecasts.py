"""The exact odds of an attack, and the lines that explain them."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from tactics.engine.actions import Command, Forecast, Param
from tactics.engine.game import Game
from tactics.engine.odds import Odds, odds
from tactics.engine.wording import wrapped
from tactics.rules.nanoha import defenses, state
from tactics.rules.nanoha.checks import written
from tactics.rules.nanoha.injuries import Body, body_of, chance_to_fall
from tactics.rules.nanoha.layers import Clash, Passage, Payload, passage, through_jacket
from tactics.rules.nanoha.matchup import Matchup, attack_by, matchup_of
from tactics.rules.nanoha.state import Extras, Harm
from tactics.rules.nanoha.words import Defense

_UNHARMED, _NEVER = Harm(), Fraction(0)
_USUAL = "usual"
DEFENSE_PARAMS = (Param("defense", "Defense", (_USUAL, *map(str, Defense))),)
_BETWEEN_TERMS = re.compile(" (?=[+−])")


class Outlook(NamedTuple):
    forecast: Forecast
    passages: Odds[Passage]
    mean: float
    hit: float
    down: float


@lru_cache(maxsize=8192)
def outlook(matchup: Matchup, defense: Defense) -> Outlook:
    return _outlook(matchup.clash(defense), matchup.payload, body_of(matchup.defender))


@lru_cache(maxsize=8192)
def _outlook(clash: Clash, payload: Payload, body: Body) -> Outlook:
    view, harms = _without_falling(clash, payload)
    falls = [(weight, chance_to_fall(body, harm)) for harm, weight in harms.outcomes if harm.boxes >= body.unchecked]
    if not falls:
        return view
    common = lcm(*[chance.denominator for _, chance in falls])
    ways = sum([weight * chance.numerator * (common // chance.denominator) for weight, chance in falls])
    forecast = Forecast(view.forecast.damage, Fraction(ways, common * harms.total), view.forecast.hit)
    return Outlook(forecast, view.passages, view.mean, view.hit, ways / (common * harms.total))


@lru_cache(maxsize=8192)
def _without_falling(clash: Clash, payload: Payload) -> tuple[Outlook, Odds[Harm]]:
    passages, hit = _passages(clash)
    harms = passages.map(lambda way: _UNHARMED if way.stopped_by else through_jacket(payload, way.extra).harm)
    damage = harms.map(lambda harm: harm.boxes)
    return Outlook(Forecast(damage, _NEVER, hit), passages, float(damage.mean), float(hit), 0.0), harms


@lru_cache(maxsize=2048)
def _passages(clash: Clash) -> tuple[Odds[Passage], Fraction]:
    """How the attack may fare, and its chance to reach the Jacket."""
    passages = odds(passage, clash)
    return passages, passages.chance(lambda way: not way.stopped_by)


def usual_outlook(game: Game, matchup: Matchup, target: int) -> Outlook:
    defense = defenses.intended(game, target, matchup)
    return outlook(matchup, Defense.NONE if defenses.obstacle(game, target, matchup, defense) else defense)


def forecast(game: Game, command: Command, target: int) -> Forecast:
    attack = attack_by(game, command.unit, command.action, Extras.of(command))
    matchup, named = matchup_of(game, attack, target), command.word("defense")
    defense = defenses.intended(game, target, matchup) if named in ("", _USUAL) else Defense(named)
    obstacle = defenses.obstacle(game, target, matchup, defense)
    result = outlook(matchup, Defense.NONE if obstacle else defense).forecast
    if not game.narrating:
        return result
    lines = (*_active_lines(matchup, defense, obstacle), *_passive_lines(matchup), *_notes(matchup))
    return result._replace(lines=tuple(part for line in lines for part in wrapped(_BETWEEN_TERMS.split(line))))


def _active_lines(matchup: Matchup, defense: Defense, obstacle: str) -> Iterator[str]:
    if matchup.caged:
        yield "No magic passes the Cage"
    elif obstacle:
        yield f"No {defense.title()}: {obstacle}"
    elif defense is Defense.NONE:
        yield "No active defense"
    elif defense is Defense.PURGE:
        yield "Purge: nothing lands this round"
    else:
        yield f"Attack d10 {written(matchup.to_hit)}"
        yield f"{defense.title()} d10 {written(matchup.guard(defense))}"
        if defense is Defense.SHIELD:
            yield f"Breach {written(matchup.force)} against {written(matchup.shield)}"
        elif defense is Defense.BLOCK and matchup.durability is not None:
            yield f"Device holds on {matchup.durability} or less"


def _passive_lines(matchup: Matchup) -> Iterator[str]:
    payload, jacket = matchup.payload, matchup.defender.jacket
    if state.BARRIER in matchup.defender.has:
        yield f"Barrier {written(matchup.barrier)} against {written(matchup.force)}"
    if not payload.harmless:
        kind = "Lethal" if payload.lethal or payload.machine else "Damage"
        yield f"{kind} {written(matchup.damage).removeprefix('+')} +1 per {matchup.house.margin_step} of margin"
    if matchup.element:
        notes = " after the Field" if matchup.fielded else ", lethal" if payload.element_lethal else ""
        yield f"+{payload.element} {matchup.element}{notes}"
    if jacket and (payload.element or not payload.harmless):
        yield f"Jacket soaks {jacket.nonlethal}" + (f", and {jacket.lethal} lethal" if payload.lethal else "")


def _notes(matchup: Matchup) -> Iterator[str]:
    art = matchup.art
    if art.capture:
        yield f"Holds for {matchup.house.capture_rounds} rounds, unless broken"
    if art.spell.guided:
        yield "Pursues if evaded or deflected"
    if art.actions > 1:
        yield "A long cast: damage may break it"
