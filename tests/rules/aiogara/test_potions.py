import pytest

from tactics.engine.errors import Refused
from tests.rules.aiogara.duel import duel, statuses


def potion_actions(table):
    return [key for key, action in table.game.actions(table["A"]).items() if action.kind in ("prepare", "drink")]


def test_a_potion_is_prepared_in_one_turn_and_drunk_in_another():
    table = duel({"potions": 2, "injury": 30})
    assert potion_actions(table) == ["prepare 1"]
    table.do("A", "prepare 1")
    with pytest.raises(Refused, match="supplementary action already used"):
        table.do("A", "drink 1")
    table.next_turn()
    table.do("A", "drink 1")
    assert (table.health("A"), potion_actions(table)) == (80, ["prepare 2"])


def test_a_potion_can_hold_any_support_effect_and_leaves_defensive_mode_open():
    table = duel({"potions": {"effect": "haste", "prepared": True}})
    table.do("A", "drink 1")
    table.do("A", "pass")
    assert statuses(table, "A") == {"hasted", "defending"}
