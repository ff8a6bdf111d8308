"""The `hard` level: the planner's best few plays, each played out in a rough battle and by the real rules."""

from collections import Counter, defaultdict
from itertools import islice
from math import sqrt
from statistics import fmean

from tactics.ai.evaluation.multi_target import multi_target_instead
from tactics.ai.evaluation.options import Candidate
from tactics.ai.goals.stance import DUTY, patience
from tactics.ai.players.lookahead import Lookahead
from tactics.ai.players.normal import UtilityPlanner
from tactics.ai.weights import Features, score

POSITIONS = 200
"""A decision starts no other run once it has played out this many commands."""

MOST_LINES = 4
MOST_PLAYS = 14
_MOST_PLACES_FOR_AN_ACTION = 4
_MOST_PLAYS_SIFTED = 48
_GLANCES, _MOST_LINES_OF_A_PLAY = 3, 4
# A play that the planner puts this far behind another is not worth a closer look.
_WIDEST_GAP = 0.45
# The error of one run. A play is dropped once it trails the best by more than that could explain.
_NOISE_PER_RUN = 0.16
# A wider gap between two runs is mostly a fall that one of them happened to meet.
_WIDEST = 0.5
_IMPATIENT = 0.6

Runs = list[Features]
"""What was seen of one play, on one set of dice after another."""


def searched_play(planner: UtilityPlanner) -> Candidate:
    context, stance, plays = planner.context, planner.stance, _shortlist(planner)
    trust = 0.0 if context.draw_is_near else patience(context, stance) if stance.hunts else 1.0
    attacks = [play for play in plays if play.option and play.option.hostile]
    if not stance.caution or (trust < _IMPATIENT and plays[0] in attacks):
        # It will strike whatever comes of it, so the only question is how.
        plays, trust = attacks or plays[:1], 1.0
    if len(plays) == 1 or not trust or not any(involves_combat(planner, play) for play in plays):
        return plays[0]
    return _best_when_played_out(planner, plays, trust)


def _best_when_played_out(planner: UtilityPlanner, plays: list[Candidate], trust: float) -> Candidate:
    """A run knows nothing of a unit's duty, nor that the battle is getting nowhere, so it gets only so much `trust`."""

    def value(play: Candidate, runs: Runs, rivals: Runs) -> float:
        seen = {name: trust * gap for name, gap in search_features(play, runs, rivals).items()}
        duty = play.features[DUTY] if planner.stance.waypoints else 0.0
        return score(planner.weights.search, seen | {"plan": play.score}) + duty

    lookahead = Lookahead(planner.context, planner.prices, planner.weights)
    # The plays are run on the same dice, again and again, with fewer left each time.
    seen: dict[int, Runs] = {index: [] for index in range(len(plays))}
    for run in range(_GLANCES + _MOST_LINES_OF_A_PLAY):
        for index, runs in seen.items():
            runs.append((lookahead.glance if run < _GLANCES else lookahead.follow)(plays[index], run))
        rivals = next(iter(seen.values()))
        values = {index: value(plays[index], runs, rivals) for index, runs in seen.items()}
        seen = {index: seen[index] for index in _still_in_doubt(values, run + 1)}
        if len(seen) == 1 or lookahead.positions >= POSITIONS:
            break
    return plays[next(iter(seen))]


def _still_in_doubt(values: dict[int, float], runs: int) -> list[int]:
    """Best first. Each kind of run brings its own noise, so the margin opens again with the first line."""
    margin = _NOISE_PER_RUN / sqrt(runs if runs <= _GLANCES else runs - _GLANCES)
    ranked = sorted(values, key=values.__getitem__, reverse=True)[: MOST_LINES if runs >= _GLANCES else None]
    return [index for index in ranked if values[index] > values[ranked[0]] - margin]


def search_features(play: Candidate, runs: Runs, rivals: Runs) -> Features:
    """`rivals` are another play's runs on the same dice."""
    gaps = defaultdict(list)
    for run, rival in zip(runs, rivals, strict=True):
        for name in run:
            gaps[name].append(max(-_WIDEST, min(run[name] - rival[name], _WIDEST)))
    return {"plan": play.score} | {name: fmean(each) for name, each in gaps.items()}


def involves_combat(planner: UtilityPlanner, play: Candidate) -> bool:
    """Whether anyone could be hurt by it. If not, playing it out would show nothing."""
    return bool((play.option and play.option.hostile) or planner.risks.reaching(planner.destination(play)))


def _shortlist(planner: UtilityPlanner) -> list[Candidate]:
    """The best plays that differ in what they do, in who could strike back, or in leaving an enemy in reach."""
    sifted: list[Candidate] = []
    for play in islice(planner.plays(), _MOST_PLAYS_SIFTED):
        if sifted and play.score < sifted[0].score - _WIDEST_GAP:
            break
        sifted += filter(None, (planner.on_a_closer_look(play), multi_target_instead(planner, play)))
    kinds: dict[object, Candidate] = {}
    places = Counter[object]()
    for play in sorted(sifted, key=lambda play: -play.score):
        action = play.option and play.option.idea.command
        kind = action, "next attack" in play.features, *planner.risks.reaching(play.then or planner.destination(play))
        if kind not in kinds and places[action] < _MOST_PLACES_FOR_AN_ACTION:
            kinds[kind] = play
            places[action] += 1
    return list(kinds.values())[:MOST_PLAYS]
