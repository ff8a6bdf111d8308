from itertools import permutations

import pytest

from tactics.engine.errors import Refused
from tests.rules.aiogara.duel import duel, percents, weapon

ARMED = {"weapon": weapon("blade"), "spare_weapons": [weapon("blunt", 20)], "potions": 1}


@pytest.mark.parametrize("order", list(permutations(["move", "prepare 1", "attack"])))
def test_a_move_a_supplementary_action_and_an_attack_come_in_any_order(order):
    table = duel(ARMED)
    for action in order:
        assert table.active == "A"
        table.do("A", action, *["B"] * (action == "attack"), at="C4" if action == "move" else None)
    assert table.active == "B"


def test_each_part_of_a_turn_comes_once():
    table = duel(ARMED)
    table.do("A", "move", at="C4")
    table.do("A", "unequip")
    with pytest.raises(Refused, match="already moved"):
        table.do("A", "move", at="C3")
    with pytest.raises(Refused, match="supplementary action already used"):
        table.do("A", "prepare 1")


def test_a_move_that_uses_up_the_turn_brings_no_second_attack():
    table = duel(ARMED)
    table.do("A", "attack 2", "B")
    with pytest.raises(Refused, match="no attack left"):
        table.do("A", "attack 2", "B", via="C4")


def test_a_sheets_actions_are_its_attacks_in_one_turn():
    table = duel(ARMED | {"actions": 2})
    assert table.order() == ["A", "B"]
    table.do("A", "attack", "B", faces=[1])
    table.do("A", "attack", "B", faces=[1])
    assert table.health("B") == 80
    with pytest.raises(Refused, match="no attack left"):
        table.do("A", "attack", "B")


def test_attacking_with_a_spare_weapon_equips_it_as_the_supplementary_action():
    table = duel(ARMED, {"weapon": weapon("lance")})
    table.do("A", "attack 2", "B", faces=[99])
    assert table.health("B") == 74
    assert table.game.actions(table["A"])["prepare 1"].refusal
    assert percents(table, attacker="B", target="A") == {10: 50, 5: 15, 0: 35}


def test_unequipping_leaves_bare_hands_and_an_even_matchup():
    table = duel(ARMED, {"weapon": weapon("lance")})
    table.do("A", "unequip")
    assert percents(table, "bare hands") == {2: 90, 0: 10}
    assert percents(table, attacker="B", target="A") == {10: 90, 0: 10}
    table.next_turn()
    table.do("A", "equip for attack")
    assert percents(table, attacker="B", target="A") == {13: 99, 0: 1}
