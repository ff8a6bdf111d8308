"""`normal` against itself, as a series of experiments.

At each decision a coin picks between the best play and another. Whatever then goes better on average after one than
after the other is the doing of the features in which the two differ.
"""

from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from typing import NamedTuple

from tactics.ai.decisions import Variant, decide
from tactics.ai.evaluation.options import Candidate
from tactics.ai.evaluation.position_value import PositionValue
from tactics.ai.levels import Level
from tactics.ai.players.hard import involves_combat, search_features
from tactics.ai.players.lookahead import Lookahead
from tactics.ai.players.luck import LuckMeter
from tactics.ai.players.normal import UtilityPlanner
from tactics.ai.players.reactions import choice_features
from tactics.ai.weights import Features, Weights, score
from tactics.engine.battle import Battle
from tactics.engine.commands.actions import Command
from tactics.engine.commands.questions import Question
from tactics.engine.game import Game
from tactics.engine.rulebook.registry import book_named
from tactics.training.gauntlet import trial
from tactics.training.matches import fought, result

# In fresh units: how far from the best the other play usually is, and the farthest that it may be.
_USUAL_GAP, _WIDEST_GAP = 0.05, 0.3
_USUAL_UNITS = 6
# Playing two plays out as `hard` does takes as long as ten other decisions.
_SHARE_SEARCHED, _RUNS = 0.1, 2


class Position(NamedTuple):
    """Before a step, as the first side has it."""

    features: Features
    sharpness: float
    """What its value is multiplied by to give log-odds: a lead counts for more when few units are left."""


class Experiment(NamedTuple):
    step: int
    difference: Features
    """Half of the chosen features less the others, turned to suit the first side."""


@dataclass
class Record:
    positions: list[Position] = field(default_factory=list)
    luck: list[float] = field(default_factory=list)
    """The first side's in each step, in fresh units."""
    plays: list[Experiment] = field(default_factory=list)
    reactions: list[Experiment] = field(default_factory=list)
    searches: list[Experiment] = field(default_factory=list)
    result: float = 0.5


def self_play(book: str, weights: Weights, number: int) -> Record:
    scenario = trial(book_named(book), number)
    first = scenario.sides[0]
    player = _Experimenter(weights, first, Random(number))
    battle = fought(scenario, number, dict.fromkeys(scenario.sides, player))
    return player.finished(result(battle, first))


class _Experimenter:
    def __init__(self, weights: Weights, first_side: str, random: Random) -> None:
        self._weights, self._first_side, self._random = weights, first_side, random
        self._record = Record()
        self._meters: tuple[PositionValue, LuckMeter] | None = None

    def command(self, battle: Battle) -> Command:
        game = battle.game
        if self._meters is None:
            value = PositionValue(game, self._first_side, self._weights, list(game.units.standing()))
            self._meters = value, LuckMeter(game, value)
        else:
            self._record.luck.append(self._meters[1].take())
        value, game.witness = self._meters
        self._record.positions.append(
            Position(dict(value.features()), sqrt(_USUAL_UNITS / max(2, len(game.units.standing()))))
        )
        return decide(game, Level.NORMAL, len(battle.steps), variant=Variant(self._weights, self._pick)).command

    def answer(self, battle: Battle, question: Question) -> str:
        features = {choice.id: choice_features(question, choice) for choice in question.choices}
        worths = {id_: score(self._weights.reaction, each) for id_, each in features.items()}
        chosen = max(worths, key=worths.__getitem__)
        other = max((id_ for id_ in worths if id_ != chosen), key=lambda id_: self._blurred(worths[id_]))
        if self._meters is None:
            return chosen
        if worths[chosen] - worths[other] < _WIDEST_GAP:
            chosen, other = self._random.sample((chosen, other), 2)
            self._note(self._record.reactions, battle.game, question.unit, features[chosen], features[other])
        if chosen != question.choices[0].id:
            self._meters[1].answered()
        return chosen

    def finished(self, result: float) -> Record:
        if self._meters:
            self._record.luck.append(self._meters[1].take())
        self._record.result = result
        return self._record

    def _pick(self, planner: UtilityPlanner) -> Candidate:
        best = planner.best_play()
        others = [each for each in planner.sketches if each.play.score > best.score - _WIDEST_GAP]
        if self._random.random() < 0.5:
            # Most plays differ only in their place, which would leave the actions untried.
            others = [each for each in others if _deed(each.play) != _deed(best)]
        others.sort(key=lambda each: -self._blurred(each.play.score))
        other = next((each for each in planner.legal(others) if each.command != best.command), None)
        if other is None:
            return best
        chosen, other = self._random.sample((best, planner.on_a_closer_look(other)), 2)
        self._note(self._record.plays, planner.context.game, planner.context.unit, chosen.features, other.features)
        if self._random.random() < _SHARE_SEARCHED and any(involves_combat(planner, play) for play in (chosen, other)):
            lookahead = Lookahead(planner.context, planner.prices, self._weights)
            lines, rivals = ([lookahead.follow(play, run) for run in range(_RUNS)] for play in (chosen, other))
            searched = search_features(chosen, lines, rivals), search_features(other, rivals, rivals)
            self._note(self._record.searches, planner.context.game, planner.context.unit, *searched)
        return chosen

    def _blurred(self, worth: float) -> float:
        """The best of such worths is a softmax draw."""
        return worth - _USUAL_GAP * log(self._random.expovariate(1))

    def _note(self, experiments: list[Experiment], game: Game, unit: int, chosen: Features, other: Features) -> None:
        half = 0.5 if game.side(unit) == self._first_side else -0.5
        gaps = {name: chosen.get(name, 0.0) - other.get(name, 0.0) for name in chosen | other}
        difference = {name: half * gap for name, gap in gaps.items() if gap}
        experiments.append(Experiment(len(self._record.positions) - 1, difference))


def _deed(play: Candidate) -> Command | None:
    return play.option.idea.command if play.option else None
