"""The `hard` level: the planner's best few plays, each followed through the real rules for a round of replies."""

from collections import Counter
from itertools import islice

from tactics.ai.lines import Lookahead
from tactics.ai.options import Play
from tactics.ai.planner import Planner

POSITIONS = 150
"""A decision starts no new line once it has played out this many commands."""

_MOST_LINES = 6
_MOST_PLACES_FOR_A_DEED = 2
_MOST_PLAYS_SIFTED = 40
_TRUST_IN_THE_PLANNER = 0.5
_WIDEST_GAP = 0.3
_MOST_RUNS = 3


def searched_play(planner: Planner) -> Play:
    """Run every line once, and then the better half again on other dice, until the budget is spent."""
    plays = _shortlist(planner)
    lookahead = Lookahead(planner.survey, planner.prices)
    totals = [0.0] * len(plays)
    alive = list(range(len(plays)))
    for run in range(_MOST_RUNS):
        if len(alive) == 1 or lookahead.positions >= POSITIONS:
            break
        for index in alive:
            totals[index] += lookahead.follow(plays[index], run) + _TRUST_IN_THE_PLANNER * plays[index].score
        alive = sorted(alive, key=lambda index: (-totals[index], index))[: (len(alive) + 1) // 2]
    return plays[alive[0]]


def _shortlist(planner: Planner) -> list[Play]:
    """The best plays that differ in more than a detail."""
    plays: list[Play] = []
    seen = Counter[object]()
    for play in islice(planner.plays(), _MOST_PLAYS_SIFTED):
        if plays and play.score < plays[0].score - _WIDEST_GAP:
            break
        deed = play.option and play.option.idea.command
        seen[deed] += 1
        if seen[deed] <= _MOST_PLACES_FOR_A_DEED:
            plays.append(play)
        if len(plays) == _MOST_LINES:
            break
    return plays
