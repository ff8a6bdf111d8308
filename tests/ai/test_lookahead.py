"""What only `hard` does: its lines, and their luck."""

from statistics import fmean, pstdev

import pytest

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.options import Candidate
from tactics.ai.evaluation.position_value import PositionValue
from tactics.ai.evaluation.prices import FittedPrices
from tactics.ai.levels import Level
from tactics.ai.players.lookahead import Lookahead
from tactics.ai.players.luck import LuckMeter
from tactics.ai.weights import weights_for
from tactics.engine.commands import execution
from tactics.engine.commands.actions import Command
from tactics.engine.rulebook.registry import book_named, book_names
from tests.ai.duels import choice, foe, own, table
from tests.toy.book import TOY


def strikes(t):
    """For each face of Ash's d6 on Grunt: how Ash's side then stands, and the luck that is found in it."""
    game, standing, results = t.game, PositionValue(t.game, "blue", weights_for(TOY), ()), {}
    for seed in range(100):
        with game.supposing():
            game.seed = seed
            luck = game.witness = LuckMeter(game, standing)
            execution.play(game, Command(t["Ash"], "strike", (t["Grunt"],)))
            results[game.rolls[0].face] = standing.now(), luck.take()
    assert len(results) == 6
    return list(results.values())


@pytest.mark.parametrize("injury", [0, 16])
def test_luck_is_nothing_on_average_and_explains_most_of_the_spread(injury):
    results = strikes(table(own("A1"), foe("Grunt", "B1", health=20, injury=injury), foe("Goon", "T1")))
    assert fmean(luck for _, luck in results) == pytest.approx(0)
    assert pstdev(value - luck for value, luck in results) < pstdev(value for value, _ in results) / 2


def test_a_line_counts_the_answer_that_an_attack_will_meet():
    def worth_of_a_strike(parries):
        t = table(own("A1", range=3, die=20), foe("Grunt", "C1", health=10, move=0, parries=parries), foe("Goon", "T1"))
        lookahead = Lookahead(DecisionContext(t.game, t["Ash"]), FittedPrices(weights_for(TOY)), weights_for(TOY))
        runs = [lookahead.follow(Candidate(Command(t["Ash"], "strike", (t["Grunt"],))), run) for run in range(20)]
        return fmean(run["at once"] + run["a round later"] for run in runs)

    assert worth_of_a_strike(parries=9) < worth_of_a_strike(parries=0) - 0.5


def test_a_line_leaves_no_witness_behind():
    t = table(own("J6"), foe("Grunt", "L6"), foe("Goon", "L7"))
    choice(t, Level.HARD)
    assert t.game.witness is None


@pytest.mark.parametrize("book", book_names())
@pytest.mark.parametrize("goal", ["defeat", "protect"])
def test_felling_a_key_unit_is_worth_more_than_any_wound(book, goal):
    objective = {"type": goal, "side": "blue" if goal == "defeat" else "red", "unit": "Chief"}
    t = table(own("A1"), foe("Chief", "K1", health=100), foe("Goon", "T1"), objectives=[objective])
    standing, values = PositionValue(t.game, "blue", weights_for(book_named(book)), ()), []
    for health in (100, 50, 1, 0):
        TOY.gm.set_health(t.game, t["Chief"], health)
        t.game.settle()
        t.game.objectives.check()
        values.append(standing.now())
    assert t.game.outcome.winner == "blue"
    assert values == sorted(set(values))
