"""The `hard` level: the planner's best few plays, each followed through the real rules for a round of replies."""

from collections import Counter
from itertools import islice
from math import sqrt

from tactics.ai.evaluation.multi_target import multi_target_instead
from tactics.ai.evaluation.options import Candidate
from tactics.ai.goals.stance import DUTY
from tactics.ai.players.lookahead import Lookahead
from tactics.ai.players.normal import UtilityPlanner

POSITIONS = 400
"""A decision starts no other run once it has played out this many commands."""

MOST_LINES = 8
_MOST_PLACES_FOR_AN_ACTION = 3
_MOST_PLAYS_SIFTED = 48
_MOST_RUNS = 10
# A play that the planner puts this far behind another is not worth a closer look.
_WIDEST_GAP = 0.4
# The error of one run. A play is dropped once it trails the best by more than that could explain.
_NOISE_PER_RUN = 0.33
_PLANNER_WEIGHT = 0.8
# A play's mean counts this many extra runs of 0, so that with few runs the planner's score decides.
_PRIOR_RUNS = 1.0


def searched_play(planner: UtilityPlanner) -> Candidate:
    plays = shortlist(planner)
    if not planner.stance.caution:
        # A unit with no caution chooses only between attacks.
        plays = [play for play in plays if play.option and play.option.hostile] or plays[:1]
    if len(plays) == 1 or not any(_involves_combat(planner, play) for play in plays):
        return plays[0]
    return plays[_best_line(planner, plays)]


def _best_line(planner: UtilityPlanner, plays: list[Candidate]) -> int:
    """The plays are run on the same dice, again and again, with fewer left each time."""
    lookahead = Lookahead(planner.context, planner.prices, planner.weights)
    # The planner's score still counts, for it sees what lies past the end of a line. A line knows nothing of duty.
    priors = [_PLANNER_WEIGHT * play.score + play.features[DUTY] * bool(planner.stance.waypoints) for play in plays]
    totals = dict.fromkeys(range(len(plays)), 0.0)
    for runs in range(1, _MOST_RUNS + 1):
        for index in totals:
            totals[index] += lookahead.follow(plays[index], runs)
        values = {index: total / (runs + _PRIOR_RUNS) + priors[index] for index, total in totals.items()}
        best = max(values, key=values.__getitem__)
        margin = _NOISE_PER_RUN * sqrt(runs) / (runs + _PRIOR_RUNS)
        totals = {index: total for index, total in totals.items() if values[index] > values[best] - margin}
        if len(totals) == 1 or lookahead.positions >= POSITIONS:
            break
    return best


def _involves_combat(planner: UtilityPlanner, play: Candidate) -> bool:
    """Whether anyone could be hurt by it. If not, playing it out would show nothing."""
    return bool((play.option and play.option.hostile) or planner.risks.reaching(planner.destination(play)))


def shortlist(planner: UtilityPlanner) -> list[Candidate]:
    """The best plays that differ in what they do, or in who could strike back."""
    sifted: list[Candidate] = []
    for play in islice(planner.plays(), _MOST_PLAYS_SIFTED):
        if sifted and play.score < sifted[0].score - _WIDEST_GAP:
            break
        sifted += filter(None, (planner.rescored_after_move(play), multi_target_instead(planner, play)))
    kinds: dict[object, Candidate] = {}
    places = Counter[object]()
    for play in sorted(sifted, key=lambda play: -play.score):
        action = play.option and play.option.idea.command
        kind = action, *planner.risks.reaching(play.then or planner.destination(play))
        if kind not in kinds and places[action] < _MOST_PLACES_FOR_AN_ACTION:
            kinds[kind] = play
            places[action] += 1
    return list(kinds.values())[:MOST_LINES]
