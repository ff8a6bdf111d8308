import pytest

from tactics.ai.decisions import Variant, decide
from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.prices import FittedPrices
from tactics.ai.evaluation.unit_worth import unit_worths
from tactics.ai.levels import Level
from tactics.ai.players.normal import UtilityPlanner
from tactics.ai.weights import weights_for
from tests.ai.duels import foe, friend, own, table
from tests.toy.book import TOY

NORMAL = weights_for(TOY)
HARD = NORMAL.at_level(Level.HARD)


def worths(*units, weights=HARD):
    t = table(*units)
    return {t.game.name(unit): worth for unit, worth in unit_worths(DecisionContext(t.game, t["Ash"]), weights).items()}


def test_units_that_are_alike_are_each_worth_one():
    assert worths(own("A1"), friend("Bay", "A2"), foe("Elm", "T1")) == {"Ash": 1, "Bay": 1, "Elm": 1}


def test_one_that_hits_harder_is_worth_more():
    found = worths(own("A1", health=30), foe("Meek", "T1", die=2), foe("Fierce", "T2", die=12))
    assert found["Meek"] < 1 < found["Fierce"]


def test_a_swarm_of_helpers_does_not_make_frailty_usual():
    helpers = [foe(name, at, health=3) for name, at in (("Imp", "T2"), ("Bat", "T3"))]
    found = worths(own("A1", health=20), foe("Elm", "T1", health=20), foe("Oak", "T4", health=20), *helpers)
    assert 4 * found["Imp"] < found["Elm"]


def test_heroes_are_not_frail_for_facing_a_giant():
    found = worths(own("A1", health=300), foe("Elm", "T1", health=10), foe("Oak", "T2", health=10))
    assert found["Elm"] > 0.5


def test_without_weights_for_it_no_unit_is_sized_up():
    assert worths(own("A1"), foe("Imp", "T1", health=3), weights=NORMAL) == {}


def test_a_frail_unit_that_decides_the_battle_keeps_its_importance():
    prices = FittedPrices(HARD, {1: 2.5}, {1: 0.2, 2: 0.2})
    assert [prices.worth(unit) for unit in (1, 2, 3)] == [2.5, 0.2, 1]


@pytest.mark.parametrize(("level", "target"), [(Level.NORMAL, "Imp"), (Level.HARD, "Ogre")])
def test_hards_plan_is_not_drawn_off_a_fighter_by_a_harmless_helper(level, target):
    imp, ogre = (
        foe("Imp", "J2", health=8, die=1, range=9, move=0),
        foe("Ogre", "J10", health=20, die=12, range=9, move=0),
    )
    t = table(own("J6", range=6, health=40), imp, ogre, foe("Troll", "T11", health=20, move=0))
    assert decide(t.game, level, 0, variant=Variant(pick=UtilityPlanner.best_play)).command.targets == (t[target],)
