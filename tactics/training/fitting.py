"""From records of self-play to weights."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from tactics.ai.evaluation.position_value import fresh_unit
from tactics.ai.goals.stance import DUTY
from tactics.ai.weights import Weights
from tactics.training.regression import Array, Bounds, Design
from tactics.training.self_play import Experiment, Record

_STEPS_AHEAD = 18
"""How far ahead a position's result is read, on average. Beyond that, the odds of a later position stand in for it."""
_PASSES = 8
_LEAST_DOUBT = 0.02
# How far a feature is expected to be from its prior, as what that would change: in log-odds, and in fresh units.
_POSITION_SPREAD, _PLAY_SPREAD, _REACTION_SPREAD = 0.2, 0.01, 0.035

# Noise must not make the AI seek harm or fidget, where the records say little.
_POSITION_BOUNDS: Bounds = dict.fromkeys(("standing", "health", "root of health"), (0.1, inf)) | {
    "hazard": (-inf, -0.5),
    "holding at the last": (0.0, inf),
}
_PLAY_BOUNDS: Bounds = {
    **dict.fromkeys(("harm", "side effect", "price", "help", "hold", "reach"), (0.3, inf)),
    **dict.fromkeys(("damage", "relief", "change of guard", "next attack", "height"), (0.0, inf)),
    **dict.fromkeys(("help to hold", "guard the exit"), (0.0, inf)),
    **dict.fromkeys(("free attacks", "action given up"), (-inf, -0.3)),
    "hazard": (-inf, -0.9),
    **dict.fromkeys(("danger", "exposure", "exposure this turn", "exposure with no reply"), (-inf, 0.0)),
    **dict.fromkeys(("deadly exposure", "crowded shooter", "behind friends", "long move in a fight"), (-inf, 0.0)),
    "knockout": (-0.15, inf),
    # At any higher price, a unit would stay put where its duty is slight.
    "move": (-0.001, -0.001),
}
_REACTION_BOUNDS: Bounds = {"worth": (0.3, inf)}
_SEARCH_BOUNDS: Bounds = dict.fromkeys(
    ("plan", "at once", "a round later", "rough exchange", "rough result"), (0.1, inf)
)


class _Course(NamedTuple):
    """A row for each step of every record, for the first side."""

    odds: Array
    """Of winning, by the position's value."""
    ahead: Array
    """The same as later steps show it, with their luck taken out."""
    luck: Array
    """What the step's own dice added to those odds."""
    slope: Array
    """What one more fresh unit would add to them."""


def fit_general(records: Mapping[str, Sequence[Record]], prior: Weights) -> Weights:
    """From several books' records, for the features that most of them have."""
    fitted = fit([record for each in records.values() for record in each], prior)
    books = Counter(name for each in records.values() for name in _features_in(each))
    shared = {name for name, count in books.items() if 2 * count > len(records)}
    return Weights(
        *(
            {name: weight for name, weight in new.items() if name in old or name in shared}
            for new, old in zip(fitted, prior, strict=True)
        )
    )


def _features_in(records: Sequence[Record]) -> set[str]:
    rows = [position.features for record in records for position in record.positions]
    rows += [each.difference for record in records for each in (*record.plays, *record.reactions)]
    return {name for row in rows for name, amount in row.items() if amount}


def error_of(weights: Weights, records: Sequence[Record]) -> float:
    """The mean squared error with which its positions' values foretell the results."""
    results = [record.result for record in records for _ in record.positions]
    return float(np.mean((_Steps(records).course(weights).odds - results) ** 2))


def fit(records: Sequence[Record], prior: Weights) -> Weights:
    steps = _Steps(records)
    position = steps.fit_position(prior)
    course = steps.course(prior._replace(position=position))
    return Weights(
        position,
        _fit_choices(records, lambda record: record.plays, course, prior.play, _PLAY_SPREAD, _PLAY_BOUNDS),
        _fit_choices(
            records, lambda record: record.reactions, course, prior.reaction, _REACTION_SPREAD, _REACTION_BOUNDS
        ),
        _fit_choices(records, lambda record: record.searches, course, prior.search, _PLAY_SPREAD, _SEARCH_BOUNDS),
        prior.style,
    )


class _Steps:
    def __init__(self, records: Sequence[Record]) -> None:
        self._records = records
        positions = [position for record in records for position in record.positions]
        self._design = Design([position.features for position in positions])
        self._sharpness = np.array([position.sharpness for position in positions])
        self._luck = np.array([luck for record in records for luck in record.luck])

    def fit_position(self, prior: Weights) -> dict[str, float]:
        """Logistic regression, by Newton's method. Each pass also reads the results again by the new weights."""
        design, weights = self._design, prior
        spreads = np.minimum(_POSITION_SPREAD / design.typical_sizes(), 1.0)
        for _ in range(_PASSES):
            odds, ahead, luck, _ = self.course(weights)
            doubt = np.maximum(odds * (1 - odds), _LEAST_DOUBT)
            values = design.matrix @ design.vector(weights.position) + (ahead - luck - odds) / (doubt * self._sharpness)
            # Neighboring steps share most of their result, so each is only a part of an observation.
            precisions = doubt * self._sharpness**2 * 4 / _STEPS_AHEAD
            solved = design.solve(values, precisions, design.vector(prior.position), spreads, _POSITION_BOUNDS)
            weights = weights._replace(position={**prior.position, **design.named(solved)})
        return dict(weights.position)

    def course(self, weights: Weights) -> _Course:
        design = self._design
        odds = 1 / (1 + np.exp(-self._sharpness * (design.matrix @ design.vector(weights.position))))
        slope = odds * (1 - odds) * self._sharpness * fresh_unit(weights)
        luck, ahead, end = self._luck * slope, np.zeros(len(odds)), 0
        for record in self._records:
            start, end, later = end, end + len(record.positions), record.result
            for step in reversed(range(start, end)):
                ahead[step] = later
                later += (odds[step] - later + luck[step]) / _STEPS_AHEAD - luck[step]
        return _Course(odds, ahead, luck, slope)


def _fit_choices(
    records: Sequence[Record],
    experiments: Callable[[Record], list[Experiment]],
    course: _Course,
    prior: Mapping[str, float],
    spread: float,
    bounds: Bounds,
) -> dict[str, float]:
    """A step's own luck is left in, since it is reckoned from the very forecasts that are on trial."""
    rows, differences, start = [], [], 0
    for record in records:
        rows += [start + each.step for each in experiments(record)]
        differences += [each.difference for each in experiments(record)]
        start += len(record.positions)
    design = Design(differences)
    if not design.names:
        return dict(prior)
    odds, slope = course.odds[rows], np.maximum(course.slope[rows], 1e-6)
    gains, doubt = course.ahead[rows] - odds, odds * (1 - odds) + _LEAST_DOUBT
    precisions = slope**2 / (doubt * np.mean(gains**2 / doubt))
    spreads = np.minimum(spread / design.typical_sizes(), 0.3)
    fitted = design.named(design.solve(gains / slope, precisions, design.vector(prior), spreads, bounds))
    return {name: weight for name, weight in {**prior, **fitted}.items() if name != DUTY}
