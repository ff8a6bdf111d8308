"""Two players on the gauntlet. Each battle is played from both sides, on the same dice."""

from collections.abc import Callable, Mapping, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple, Protocol

from tactics.ai.decisions import Variant, answer, decide
from tactics.ai.evaluation.options import Candidate
from tactics.ai.levels import Level
from tactics.ai.players.normal import UtilityPlanner
from tactics.ai.players.reactions import fitted_choice
from tactics.ai.seats import submit_or_pass
from tactics.ai.weights import Weights
from tactics.engine.battle import Battle
from tactics.engine.commands.actions import Command
from tactics.engine.commands.questions import Question
from tactics.engine.forms.scenario import Scenario
from tactics.engine.rulebook.registry import book_named
from tactics.engine.state.garbage_collection import collecting_in_batches
from tactics.training.gauntlet import trial

_Z95 = 1.96


class Score(NamedTuple):
    """A player's share of the wins, with a draw counting half."""

    share: float
    margin: float
    """Either way, at 95% confidence."""
    battles: int

    @classmethod
    def of(cls, pairs: Sequence[float]) -> "Score":
        """From its share of each pair of battles. The two of a pair are not independent, so the margin counts pairs."""
        margin = _Z95 * stdev(pairs) / sqrt(len(pairs)) if len(pairs) > 1 else 1.0
        return cls(fmean(pairs), margin, 2 * len(pairs))

    def __str__(self) -> str:
        return f"{self.share:.1%} ± {100 * self.margin:.1f} of {self.battles}"


class Player(Protocol):
    def command(self, battle: Battle) -> Command: ...

    def answer(self, battle: Battle, question: Question) -> str: ...


class AtLevel(NamedTuple):
    """A player at one of the AI's levels, or a `Variant` of it."""

    level: Level
    weights: Weights | None = None
    pick: Callable[[UtilityPlanner], Candidate] | None = None

    def command(self, battle: Battle) -> Command:
        return decide(battle.game, self.level, len(battle.steps), variant=Variant(self.weights, self.pick)).command

    def answer(self, battle: Battle, question: Question) -> str:
        if self.weights:
            return fitted_choice(question, self.weights.at_level(self.level))
        return answer(question, battle.game.book, self.level, battle.game.seed, len(battle.steps))


def play_pair(book: str, player: Player, rival: Player, number: int) -> float:
    """The player's share of one battle of the gauntlet, from both sides."""
    scenario = trial(book_named(book), number)
    west, east = scenario.sides
    as_west = result(fought(scenario, number, {west: player, east: rival}), west)
    return (as_west + result(fought(scenario, number, {west: rival, east: player}), east)) / 2


@collecting_in_batches()
def fought(scenario: Scenario, seed: int, players: Mapping[str, Player]) -> Battle:
    battle = Battle(scenario, seed, narrating=False)
    game = battle.game
    battle.answerer = lambda question: players[game.side(question.unit)].answer(battle, question)
    battle.start()
    while (unit := game.timeline.active) is not None:
        submit_or_pass(battle, players[game.side(unit)].command(battle))
    return battle


def result(battle: Battle, side: str) -> float:
    winner = battle.game.outcome and battle.game.outcome.winner
    return 0.5 if winner is None else float(winner == side)
