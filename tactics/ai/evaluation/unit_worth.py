"""What each unit is worth beside the others. One that hits hard is worth more than most, and a frail helper less."""

from statistics import median_high

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.might import mights
from tactics.ai.weights import Weights
from tactics.engine.game import Game

OFFENSE, FRAILTY = "worth for offense", "worth for frailty"
"""The names of two weights. Each is the power to which a unit's ratio to the usual is raised."""

# A unit is frail below this share of the health that is usual on its side.
_FRAIL = 0.6
_LEAST_OFFENSE, _LEAST_WORTH = 0.3, 0.1


def unit_worths(context: DecisionContext, weights: Weights) -> dict[int, float]:
    """Against 1 for an ordinary unit, which is also the worth of any that is left out."""
    for_offense, for_frailty = weights.play.get(OFFENSE, 0.0), weights.play.get(FRAILTY, 0.0)
    if not (for_offense or for_frailty):
        return {}
    game, worths = context.game, {}
    sized_up = mights(game, [*context.friends, *context.foes])
    usual = {side: _usual_health(game, side) for side in set(map(game.side, sized_up))}
    for unit, might in sized_up.items():
        offense = max(_LEAST_OFFENSE, 1 + might.offense)
        health = min(1.0, game.health(unit).most / usual[game.side(unit)] / _FRAIL)
        # Rounded, since powers may differ in their last digit from one machine to another.
        worths[unit] = max(_LEAST_WORTH, round(offense**for_offense * health**for_frailty, 2))
    return worths


def _usual_health(game: Game, side: str) -> int:
    """The weakest third is left out, so that a swarm of helpers does not set the standard."""
    healths = sorted(game.health(unit).most for unit in game.units.on_board() if game.side(unit) == side)
    return median_high(healths[len(healths) // 3 :])
