"""The `hard` level: the planner's best few plays, each followed through the real rules for a round of replies."""

from collections import Counter
from itertools import islice
from math import sqrt

from tactics.ai.evaluation.multi_target import volley_instead
from tactics.ai.evaluation.options import Play
from tactics.ai.players.lookahead import Lookahead
from tactics.ai.players.normal import Planner

POSITIONS = 400
"""A decision starts no other run once it has played out this many commands."""

MOST_LINES = 8
_MOST_PLACES_FOR_A_DEED = 3
_MOST_PLAYS_SIFTED = 48
_MOST_RUNS = 10
# A play that the planner puts this far behind another is not worth a closer look.
_WIDEST_GAP = 0.8
# How far one run may wrong a play. It drops out of the race once it trails by more than the runs could explain.
_LUCK_OF_A_RUN = 0.6
_TRUST_IN_THE_PLANNER = 0.8
# A line's mean is taken as if so many more runs had shown nothing, so the planner decides what few leave in doubt.
_RUNS_OF_DOUBT = 1.0


def searched_play(planner: Planner) -> Play:
    plays = _shortlist(planner)
    if not planner.stance.caution:
        # One that knows no fear chooses only between blows.
        plays = [play for play in plays if play.option and play.option.hostile] or plays[:1]
    if len(plays) == 1 or not any(_is_sharp(planner, play) for play in plays):
        return plays[0]
    return plays[_best_line(planner, plays)]


def _best_line(planner: Planner, plays: list[Play]) -> int:
    """The plays are run on the same dice, again and again, with fewer left each time."""
    lookahead = Lookahead(planner.survey, planner.prices, planner.weights)
    # The planner's score still counts, for it sees what lies past the end of a line. A line knows nothing of waypoints.
    priors = [
        _TRUST_IN_THE_PLANNER * play.score + planner.duty(play.then or planner.destination(play)) for play in plays
    ]
    totals = dict.fromkeys(range(len(plays)), 0.0)
    for runs in range(1, _MOST_RUNS + 1):
        for index in totals:
            totals[index] += lookahead.follow(plays[index], runs)
        values = {index: total / (runs + _RUNS_OF_DOUBT) + priors[index] for index, total in totals.items()}
        best = max(values, key=values.__getitem__)
        margin = _LUCK_OF_A_RUN * sqrt(runs) / (runs + _RUNS_OF_DOUBT)
        totals = {index: total for index, total in totals.items() if values[index] > values[best] - margin}
        if len(totals) == 1 or lookahead.positions >= POSITIONS:
            break
    return best


def _is_sharp(planner: Planner, play: Play) -> bool:
    """Whether anyone could be hurt by it. If not, the rules have nothing to add."""
    return bool((play.option and play.option.hostile) or planner.risks.reaching(planner.destination(play)))


def _shortlist(planner: Planner) -> list[Play]:
    """The best plays that differ in what they do, or in who could strike back."""
    sifted: list[Play] = []
    for play in islice(planner.plays(), _MOST_PLAYS_SIFTED):
        if sifted and play.score < sifted[0].score - _WIDEST_GAP:
            break
        sifted += filter(None, (planner.in_place(play), volley_instead(planner, play)))
    kinds: dict[object, Play] = {}
    places = Counter[object]()
    for play in sorted(sifted, key=lambda play: -play.score):
        deed = play.option and play.option.idea.command
        kind = deed, *planner.risks.reaching(play.then or planner.destination(play))
        if kind not in kinds and places[deed] < _MOST_PLACES_FOR_A_DEED:
            kinds[kind] = play
            places[deed] += 1
    return list(kinds.values())[:MOST_LINES]
