"""The cursor does not open on an attack that cannot land."""

import pytest

from tactics.engine.board.cells import parse_cell
from tactics.engine.knowledge.views import known_game
from tactics.ui.battle.planning.planner import Planner
from tactics.ui.battle.planning.targeting import best_cell
from tactics.ui.battle.view import View
from tests.rules.nanoha.duel import Duel, mage


@pytest.mark.parametrize(("others", "cell"), [((mage("Cy", "red", "H2", 5),), "H2"), ((), "C2")])
def test_the_cursor_leaves_an_enemy_who_has_purged(others, cell):
    duel = Duel({"actions": 2}, None, *others)
    duel.cast("Bo", answers=["purge jacket"])
    past = [duel.command("Ava", "spell:spell", "Bo")]
    assert best_cell(Planner(View(known_game(duel.game, "blue"), "blue"), duel["Ava"], past)) == parse_cell(cell)
