"""Resilience's one use: a Physical challenge to soften a blow or to shrug off a condition."""

from tactics.engine.commands.questions import Choice
from tactics.engine.game import Game
from tactics.engine.text.wording import percent
from tactics.rules.overcharge import secrets, statuses, worth
from tactics.rules.overcharge.challenges import attempt, hope, verdict
from tactics.rules.overcharge.checks import Check, Threshold, check_of
from tactics.rules.overcharge.sheet import Attribute, Effect

TN = 12
SOFTENS = 2


def _check(game: Game, unit: int) -> Check:
    return check_of(game, unit, "Resilience", Attribute.PHYSICAL, acting=False)


def chance_to_endure(game: Game, unit: int) -> float:
    return hope(_check(game, unit), TN)


def endure(game: Game, unit: int, gain: str, stake: float) -> bool:
    secrets.use(game, unit, Effect.RESILIENCE)
    check = attempt(game, _check(game, unit), [Threshold(TN, gain, stake)])
    game.log(f"{game.name(unit)}'s Resilience {verdict(check, TN)}.", unit)
    return check.total >= TN


def afflict(game: Game, unit: int, status: str, turns: int = 0) -> None:
    """Put a condition on an enemy that still stands, unless she ignores it."""
    if not game.units.stands(unit):
        return
    name = game.name(unit)
    if secrets.unused(game, unit, Effect.RESILIENCE):
        odds = chance_to_endure(game, unit)
        detail, gain = f"{percent(odds)} to ignore it; once a battle", odds * worth.CONDITION - worth.ONE_USE
        choices = [Choice("take", "Take it"), Choice("resilience", "Resilience", detail, str(Effect.RESILIENCE), gain)]
        answer = game.choose(unit, "condition", f"{name} is about to be {status}.", choices)
        if answer.id != "take" and endure(game, unit, "ignore it", worth.CONDITION):
            game.log(f"{name} is not {status}.", unit)
            return
    if statuses.put_on(game, unit, status, times=turns):
        game.log(f"{name} is {status}.", unit)
