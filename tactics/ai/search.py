"""The `hard` level: the planner's best few plays, each followed through the real rules for a round of replies."""

from collections import Counter
from itertools import islice
from math import sqrt
from statistics import fmean, stdev

from tactics.ai.lines import Lookahead
from tactics.ai.options import Play
from tactics.ai.planner import Planner

POSITIONS = 200
"""After two runs, a decision starts no other once it has played out this many commands."""

MOST_LINES = 6
_MOST_PLACES_FOR_A_DEED = 3
_MOST_PLAYS_SIFTED = 24
_MOST_RUNS = 4
_BENEFIT_OF_THE_DOUBT = 0.05
# A play this far behind another is not worth a closer look.
_WIDEST_GAP = 0.4
_TRUST_IN_THE_PLANNER = 0.8


def searched_play(planner: Planner) -> Play:
    plays = _shortlist(planner)
    if not planner.stance.caution:
        # One that knows no fear chooses only between blows.
        plays = [play for play in plays if play.option and play.option.hostile] or plays[:1]
    if len(plays) == 1 or not any(_is_sharp(planner, play) for play in plays):
        return plays[0]
    return plays[_best_line(planner, plays)]


def _best_line(planner: Planner, plays: list[Play]) -> int:
    """Each rival is measured against the planner's choice on the same dice, and must beat it by more than chance."""
    lookahead = Lookahead(planner.survey, planner.prices)
    # The planner's score still counts, for it sees what lies past the end of a line. A line knows nothing of errands.
    priors = [
        _TRUST_IN_THE_PLANNER * play.score + planner.duty(play.then or planner.destination(play)) for play in plays
    ]
    leads: dict[int, list[float]] = {index: [] for index in range(1, len(plays))}
    for run in range(1, _MOST_RUNS + 1):
        usual = lookahead.follow(plays[0], run) + priors[0]
        for index, lead in leads.items():
            lead.append(lookahead.follow(plays[index], run) + priors[index] - usual)
        best = sorted(leads, key=lambda index: -sum(leads[index]))[: (len(leads) + 1) // 2]
        leads = {index: leads[index] for index in best if sum(leads[index]) > -_BENEFIT_OF_THE_DOUBT}
        if not leads or (run > 1 and lookahead.positions >= POSITIONS):
            break
    margins = {index: _sure_margin(lead) for index, lead in leads.items()}
    return max([0, *margins], key=lambda index: margins.get(index, 0.0))


def _sure_margin(leads: list[float]) -> float:
    """Their mean, less its standard error."""
    return fmean(leads) - stdev(leads) / sqrt(len(leads))


def _is_sharp(planner: Planner, play: Play) -> bool:
    """Whether anyone could be hurt by it. If not, the rules have nothing to add."""
    return bool((play.option and play.option.hostile) or planner.threats.reaching(planner.destination(play)))


def _shortlist(planner: Planner) -> list[Play]:
    """The best plays that differ in what they do, or in who could strike back."""
    sifted: list[Play] = []
    for play in islice(planner.plays(), _MOST_PLAYS_SIFTED):
        if sifted and play.score < sifted[0].score - _WIDEST_GAP:
            break
        sifted.append(planner.in_place(play))
    kinds: dict[object, Play] = {}
    places = Counter[object]()
    for play in sorted(sifted, key=lambda play: -play.score):
        deed = play.option and play.option.idea.command
        kind = deed, *planner.threats.reaching(play.then or planner.destination(play))
        if kind not in kinds and places[deed] < _MOST_PLACES_FOR_A_DEED:
            kinds[kind] = play
            places[deed] += 1
    return list(kinds.values())[:MOST_LINES]
