"""Challenges against a TN or against another unit."""

from collections.abc import Sequence
from functools import lru_cache

from tactics.engine.dice.odds import odds
from tactics.engine.game import Game
from tactics.kit.terms import Term, total
from tactics.rules.overcharge.bonuses import read_defense
from tactics.rules.overcharge.boosts import improve
from tactics.rules.overcharge.checks import Check, Threshold, check_of, close, roll
from tactics.rules.overcharge.pools import DicePool, chance, throw
from tactics.rules.overcharge.sheet import Attribute


def need(check: Check, tn: int) -> int:
    """What the dice alone must come to."""
    return tn - total(check.terms)


def chance_of(check: Check, tn: int) -> float:
    return chance(check.pool, need(check, tn))


def attempt(game: Game, check: Check, goals: Sequence[Threshold]) -> Check:
    improve(game, roll(game, check), goals)
    close(game, check)
    return check


def verdict(check: Check, tn: int) -> str:
    raises = check.raises(tn)
    result = "fails" if raises < 0 else "succeeds"
    with_raises = "" if raises < 1 else " with a raise" if raises == 1 else f" with {raises} raises"
    return f"{result}{with_raises}, {check.total} against {tn}"


def opponents(game: Game, unit: int, rival: int, name: str, attribute: Attribute, *more: Term) -> tuple[Check, Check]:
    """The two checks of an opposed challenge, the challenger's first."""
    own = check_of(game, unit, name, attribute, *read_defense(game, unit, rival), *more)
    return own, check_of(game, rival, "opposing roll", attribute, *read_defense(game, rival, unit), acting=False)


def contest(game: Game, own: Check, rival: Check, gain: str, stake: float) -> int:
    """Roll an opposed challenge, in which each may mend her roll once behind. The challenger needs a margin above 0."""
    roll(game, rival)
    attempt(game, own, [Threshold(rival.total + 1, gain, stake)])
    improve(game, rival, [Threshold(own.total, f"hold off {game.name(own.unit)}", stake)])
    close(game, rival)
    return own.total - rival.total


def contest_chance(own: Check, rival: Check) -> float:
    return _beats(own.pool, rival.pool, total(own.terms) - total(rival.terms))


@lru_cache(maxsize=256)
def _beats(own: DicePool, rival: DicePool, lead: int) -> float:
    return sum(float(p) * chance(own, thrown.total - lead + 1) for thrown, p in odds(throw, rival).chances().items())
