import pytest

from tactics.engine.commands.edits import ChangeSheet
from tactics.engine.errors import Refused
from tests.rules.overcharge.duel import Duel, girl, pair, shadow
from tests.support import Table


def test_initiative_is_rolled_once_with_ties_by_physical_and_then_file_order():
    units = girl("A", "A1", physical=3), girl("B", "A2", physical=5), shadow("C", "F1", physical=5), shadow("D", "F2")
    table = Table("overcharge", *units, faces=[4, 4, 3, 3, 3, 3, 6, 6])
    assert table.order() == ["D", "B", "C", "A"]
    table.next_turn()
    assert table.order() == ["D", "B", "C", "A"]


def test_she_moves_four_and_half_her_physical_once_before_or_after_acting():
    duel = pair({"physical": 5})
    duel.do("Rin", "attack", "Shade", faces=[1, 1])
    assert duel.refusal("Rin", "attack") == "the Normal action is used"
    with pytest.raises(Refused):
        duel.do("Rin", "move", at="C10")
    duel.do("Rin", "move", at="C9")
    assert duel.active == "Shade"


def test_a_special_takes_this_rounds_normal_then_the_next_and_no_more():
    duel = Duel(shadow("Shade", "D3", actions=3), girl("Rin", "C3", clashes=0))
    for _ in range(2):
        duel.do("Shade", "attack", "Rin", faces=[4, 4], answers=["guard"])
    duel.topics()
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 1])
    assert duel.topics() == []
    duel.skip_to("Rin")
    for _ in range(2):
        assert (duel.refusal("Rin", "attack"), duel.refusal("Rin", "move")) == (
            "a Special has taken the Normal action",
            "",
        )
        duel.round_to("Rin")
    assert not duel.refusal("Rin", "attack")


def test_a_boss_has_a_slot_for_each_action_and_one_move():
    duel = pair({"actions": 2})
    assert duel.order() == ["Rin", "Rin", "Shade"]
    duel.do("Rin", "attack", "Shade", via="C4", faces=[1, 1])
    assert duel.refusal("Rin", "move") == "already moved"
    duel.do("Rin", "attack", "Shade", faces=[1, 1])
    assert duel.active == "Shade"


def test_cover_is_one_defense_and_flanking_one_to_hit():
    units = (
        girl("Rin", "A1", range=5),
        girl("Tomo", "C3"),
        girl("Aya", "E3"),
        shadow("Shade", "D3"),
        shadow("Imp", "D1"),
    )
    duel = Duel(*units, grid="...T.\n.....\n.....")
    assert duel.hit_chance("Tomo", "Shade") == pair(shade={"passive_defense": 11}).hit_chance("Rin", "Shade")
    assert duel.hit_chance("Rin", "Imp") == pair(shade={"passive_defense": 13}).hit_chance("Rin", "Shade")


@pytest.mark.parametrize(("effects", "left"), [([], 10), (["resilience"], 11)])
def test_a_fall_costs_one_resolve_for_two_cells(effects, left):
    duel = Duel(girl("Rin", "C3^5", flight=True, effects=effects), shadow("Shade", "H3"))
    duel.submit(ChangeSheet(unit="Rin", fields={"flight": False}))
    assert duel.health("Rin") == left
