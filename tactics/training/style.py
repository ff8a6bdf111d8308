"""`hard`'s style: how boldly and how closely a whole side moves. One play at a time shows little of that.

So whole battles are the experiments. One side has every weight of the style nudged up or down at random, the other has
the opposite, and each weight then moves toward the nudge that won more.
"""

from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from tactics.ai.evaluation.action_features import ANSWERED
from tactics.ai.evaluation.unit_worth import FRAILTY, OFFENSE
from tactics.ai.levels import Level
from tactics.ai.players.normal import UtilityPlanner
from tactics.ai.weights import LATER, Weights
from tactics.training.matches import AtLevel, play_pair

NUDGES = {
    "danger": 0.35,
    "exposure": 0.12,
    "exposure alone": 0.2,
    "next attack": 0.1,
    "room": 0.03,
    "ahead of friends": 0.06,
    "behind friends": 0.05,
    "friends near": 0.02,
    "straying": 0.01,
    "exposure this turn": 0.08,
    "early hold": 0.08,
    "early help to hold": 0.08,
    "away from the zone": 0.05,
    OFFENSE: 0.2,
    FRAILTY: 0.5,
    "harm to the wounded": 0.35,
    "harm to the dangerous": 0.12,
    "harm of a long action": 0.15,
    "knockout before its slot": 0.15,
    ANSWERED: 0.2,
    LATER: 0.4,
    "friends touching": 0.02,
    "help": 0.2,
    "price": 0.5,
    "side effect": 0.2,
    "exposure of a key unit": 0.2,
    "next attack of a pursuer": 0.15,
}
_ERRORS_FOR_A_WHOLE_NUDGE = 2.0


class Bout(NamedTuple):
    directions: dict[str, int]
    lead: float
    """The share of the wins above a half that went to the side nudged that way."""


def unsearching(weights: Weights) -> AtLevel:
    """`hard` without its lookahead, which would make each battle ten times as long."""
    return AtLevel(Level.HARD, weights, UtilityPlanner.best_play)


def bout(book: str, weights: Weights, number: int) -> Bout:
    random = Random(number)
    directions = {name: random.choice((-1, 1)) for name in NUDGES}
    one, other = (unsearching(_nudged(weights, {name: sign * directions[name] for name in NUDGES})) for sign in (1, -1))
    return Bout(directions, play_pair(book, one, other, number) - 0.5)


def restyled(weights: Weights, own: Sequence[Bout], pooled: Sequence[Bout]) -> Weights:
    """`pooled` are the bouts of every book, which count as much as its `own`."""
    return _nudged(weights, {name: (_step(own, name) + _step(pooled, name)) / 2 for name in NUDGES})


def _step(bouts: Sequence[Bout], name: str) -> float:
    """In nudges: the surer it is of the direction, the farther it goes."""
    leads = [each.lead * each.directions[name] for each in bouts]
    error = pstdev(leads) / sqrt(len(leads))
    sureness = fmean(leads) / error / _ERRORS_FOR_A_WHOLE_NUDGE if error else 0.0
    return max(-1.0, min(sureness * abs(sureness), 1.0))


def _nudged(weights: Weights, steps: Mapping[str, float]) -> Weights:
    moved = {name: weights.style.get(name, 0.0) + NUDGES[name] * steps[name] for name in NUDGES}
    return weights._replace(style={**weights.style, **moved})
