"""The odds of an attack."""

from fractions import Fraction
from functools import lru_cache

from tactics.engine.actions import Command, Forecast, Param
from tactics.engine.game import Game
from tactics.engine.odds import Odds
from tactics.rules.akashic import apt
from tactics.rules.akashic.blow import chance_of_at_least, damage_odds
from tactics.rules.akashic.fighter import Fighter, fighter
from tactics.rules.akashic.library import DODGE, SKILLED
from tactics.rules.akashic.situation import Situation, situation
from tactics.rules.akashic.strings import strings

TAKE, NEGATE, EVADE, GUARD = "none", "skilled", "dodge", "surge"
_STOPPED_BY = {NEGATE: f"negated by {SKILLED}", EVADE: f"avoided by {DODGE}"}
_CERTAIN = Fraction(1)


def of_situation(game: Game, now: Situation, target: int) -> Forecast:
    both = strings(now)
    down = chance_of_at_least(both.blow, game.coarse, game.health(target).now)
    lines = both.forecast_lines if game.narrating else ()
    return Forecast(damage_odds(both.blow, game.coarse), down, _CERTAIN, lines, wears_down=both.spends_a_ward)


def of_command(game: Game, command: Command, target: int) -> Forecast:
    attack, surge, guard = fighter(game, command.unit).attacks[command.action], 0, 0
    if command.options:
        defense = command.word("defense")
        if defense in _STOPPED_BY:
            return Forecast(Odds.certain(0), Fraction(0), Fraction(0), (_STOPPED_BY[defense],))
        surge, guard = command.number("surge"), command.number("defense_surge") or int(defense == GUARD)
    return of_situation(game, situation(game, command.unit, attack, target, surge, guard), target)


def defense_params(game: Game, target: int) -> tuple[Param, ...]:
    own = fighter(game, target)
    return _defense_params(own, apt.for_reactions(game, target)) if own.reacts else ()


@lru_cache(maxsize=1024)
def _defense_params(own: Fighter, actions: int) -> tuple[Param, ...]:
    costs = {NEGATE: own.negate_cost, EVADE: own.dodge_cost, GUARD: int(own.surges)}
    defense = Param("defense", "Defense", (TAKE, *(name for name, cost in costs.items() if 0 < cost <= actions)))
    surge = Param("defense_surge", "Actions given to a defensive Magic Surge", range(actions + 1))
    return (defense, surge) if own.surges else (defense,)
