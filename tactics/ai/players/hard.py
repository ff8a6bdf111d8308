"""The `hard` level: the planner's best few plays, each followed through the real rules for a round of replies."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from math import sqrt
from statistics import fmean

from tactics.ai.evaluation.multi_target import multi_target_instead
from tactics.ai.evaluation.options import Candidate
from tactics.ai.goals.stance import DUTY, patience
from tactics.ai.players.lookahead import Line, Lookahead
from tactics.ai.players.normal import UtilityPlanner
from tactics.ai.weights import Features, score

POSITIONS = 280
"""A decision starts no other run once it has played out this many commands."""

MOST_LINES = 5
MOST_PLAYS = 14
_MOST_PLACES_FOR_AN_ACTION = 4
_MOST_PLAYS_SIFTED = 32
_GLANCES, _MOST_RUNS = 2, 6
# A play that the planner puts this far behind another is not worth a closer look.
_WIDEST_GAP = 0.35
# The error of one run. A play is dropped once it trails the best by more than that could explain.
_NOISE_PER_RUN = 0.1
# A wider gap between two lines is mostly a fall that one of them happened to meet.
_WIDEST_AT_ONCE, _WIDEST_LATER = 0.5, 0.35


def searched_play(planner: UtilityPlanner) -> Candidate:
    plays = _shortlist(planner)
    if not planner.stance.caution:
        # A unit with no caution chooses only between attacks.
        plays = [play for play in plays if play.option and play.option.hostile] or plays[:1]
    if len(plays) == 1 or not any(involves_combat(planner, play) for play in plays):
        return plays[0]
    lookahead = Lookahead(planner.context, planner.prices, planner.weights)
    return _best_line(planner, lookahead, _promising(planner, lookahead, plays))


def search_features(play: Candidate, lines: Sequence[Line], rivals: Sequence[Line]) -> Features:
    """`rivals` are another play's lines on the same dice."""
    pairs = list(zip(lines, rivals, strict=True))
    return {
        "plan": play.score,
        "at once": _within(_WIDEST_AT_ONCE, fmean(line.at_once - rival.at_once for line, rival in pairs)),
        "a round later": fmean(_within(_WIDEST_LATER, line.later - rival.later) for line, rival in pairs),
    }


def _within(limit: float, gap: float) -> float:
    return max(-limit, min(gap, limit))


def _value(planner: UtilityPlanner, play: Candidate, lines: Sequence[Line], rivals: Sequence[Line]) -> float:
    """A line knows nothing of a unit's duty, nor that the battle is getting nowhere."""
    features, stance = search_features(play, lines, rivals), planner.stance
    trust = patience(planner.context, stance) if stance.hunts else 1.0
    features |= {name: trust * features[name] for name in ("at once", "a round later")}
    return score(planner.weights.search, features) + (play.features[DUTY] if stance.waypoints else 0.0)


def _promising(planner: UtilityPlanner, lookahead: Lookahead, plays: list[Candidate]) -> list[Candidate]:
    """The few that look best before anyone replies, best first."""
    glances = [[lookahead.glance(play, run) for run in range(_GLANCES)] for play in plays]
    values = [_value(planner, play, lines, glances[0]) for play, lines in zip(plays, glances, strict=True)]
    ranked = sorted(range(len(plays)), key=values.__getitem__, reverse=True)[:MOST_LINES]
    return [plays[index] for index in ranked if values[index] > max(values) - 2 * _NOISE_PER_RUN]


def _best_line(planner: UtilityPlanner, lookahead: Lookahead, plays: list[Candidate]) -> Candidate:
    """The plays are run on the same dice, again and again, with fewer left each time."""
    lines: dict[int, list[Line]] = {index: [] for index in range(len(plays))}
    best = 0
    for runs in range(1, _MOST_RUNS + 1):
        if len(lines) == 1 or lookahead.positions >= POSITIONS:
            break
        for index, each in lines.items():
            each.append(lookahead.follow(plays[index], runs))
        values = {index: _value(planner, plays[index], each, lines[min(lines)]) for index, each in lines.items()}
        best = max(values, key=values.__getitem__)
        lines = {index: lines[index] for index in lines if values[index] > values[best] - _NOISE_PER_RUN / sqrt(runs)}
    return plays[best]


def involves_combat(planner: UtilityPlanner, play: Candidate) -> bool:
    """Whether anyone could be hurt by it. If not, playing it out would show nothing."""
    return bool((play.option and play.option.hostile) or planner.risks.reaching(planner.destination(play)))


def _shortlist(planner: UtilityPlanner) -> list[Candidate]:
    """The best plays that differ in what they do, or in who could strike back."""
    sifted: list[Candidate] = []
    for play in islice(planner.plays(), _MOST_PLAYS_SIFTED):
        if sifted and play.score < sifted[0].score - _WIDEST_GAP:
            break
        sifted += filter(None, (planner.on_a_closer_look(play), multi_target_instead(planner, play)))
    kinds: dict[object, Candidate] = {}
    places = Counter[object]()
    for play in sorted(sifted, key=lambda play: -play.score):
        action = play.option and play.option.idea.command
        kind = action, *planner.risks.reaching(play.then or planner.destination(play))
        if kind not in kinds and places[action] < _MOST_PLACES_FOR_AN_ACTION:
            kinds[kind] = play
            places[action] += 1
    return list(kinds.values())[:MOST_PLAYS]
