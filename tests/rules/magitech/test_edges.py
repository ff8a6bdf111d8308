import pytest

from tactics.engine.errors import Refused
from tests.rules.magitech.duel import damage, duel


def test_the_gms_edge_adds_two_successes_to_one_attack():
    table = duel({"status": ["edge"]})
    assert [damage(table, 0), damage(table, 0)] == [6, 0]


def test_edges_do_not_stack():
    table = duel({"status": ["edge"], "perks": ["first blood", "gambit"]}, ambushed="red")
    assert damage(table, 0, gambit=1) == 6
    assert table.game.actions(table["Ada"])["use gun"].params, "a gambit that adds nothing is kept"


def test_an_ambush_gives_an_edge_for_the_first_round():
    table = duel(ambushed="red")
    assert [damage(table, 0), damage(table, 0)] == [6, 6]
    table.next_turn()
    assert damage(table, 0) == 0


def test_an_attack_from_hiding_has_an_edge():
    table = duel({"hidden": True}, {"at": "G3"})
    assert [damage(table, 0), damage(table, 0)] == [6, 0]


def test_first_blood_needs_an_unhurt_target():
    table = duel({"perks": ["first blood"]})
    assert [damage(table, 1), damage(table, 1)] == [7, 5]


def test_a_gambit_is_played_once_a_battle():
    table = duel({"perks": ["gambit"]})
    assert damage(table, 0, gambit=1) == 6
    with pytest.raises(Refused, match="gambit"):
        table.do("Ada", "use gun", "Bo", gambit=1)


def test_a_forecast_can_suppose_an_edge_but_a_player_cannot_claim_one():
    table = duel()
    assert table.forecast("Ada", "use gun", "Bo", edge="true").hit == 1
    with pytest.raises(Refused, match="edge"):
        table.do("Ada", "use gun", "Bo", edge="true")
