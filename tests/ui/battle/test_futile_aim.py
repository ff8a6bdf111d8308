"""The cursor does not open on an attack that cannot land, or hardly can."""

import pytest

from tactics.engine.board.cells import parse_cell
from tactics.engine.knowledge.views import known_game
from tactics.ui.battle.planning.peril_lines import peril_parts
from tactics.ui.battle.planning.planner import Planner
from tactics.ui.battle.planning.targeting import best_cell
from tactics.ui.battle.view import View
from tests.rules.magitech.duel import CLUB, GUN, duel
from tests.rules.nanoha.duel import Duel, mage


@pytest.mark.parametrize(("others", "cell"), [((mage("Cy", "red", "H2", 5),), "H2"), ((), "C2")])
def test_the_cursor_leaves_an_enemy_who_has_purged(others, cell):
    table = Duel({"actions": 2}, None, *others)
    table.cast("Bo", answers=["purge jacket"])
    past = [table.command("Ava", "spell:spell", "Bo")]
    assert best_cell(Planner(View(known_game(table.game, "blue"), "blue"), table["Ava"], past)) == parse_cell(cell)


def planner_for(table):
    return Planner(View(known_game(table.game, "blue"), "blue"), table["Ada"])


@pytest.mark.parametrize(("dice", "meant"), [(3, "Club"), (12, "Gun")])
def test_a_melee_unit_closes_in_rather_than_take_a_long_shot(dice, meant):
    table = duel({"attacks": [CLUB, GUN | {"dice": dice}]}, {"at": "K3", "dodge": 3})
    planner = planner_for(table)
    intent = planner.intent(table.game.at(table["Bo"]).cell)
    assert (intent.wished or intent).action.name == meant
    assert bool(intent.action.strides) == (meant == "Club")


def test_a_slight_risk_is_not_told_as_nothing():
    table = duel({"dodge": 3}, {"attacks": [GUN | {"dice": 3, "damage": 1}]})
    assert peril_parts(planner_for(table), None, 40)[0].lines[0].plain == "Risk to Ada: <1 of 15 health"
