import pytest

from tactics.ai.seats import Seats, play_out
from tests.rules.akashic.duel import damage, dark, light, place, refusal, table

SMALL_CELLS = {"house_rules": {"cell_size": 2}}


def test_a_melee_attack_closes_from_under_ten_metres_in_the_same_action():
    battle = table(light(at="A3", apt=2), dark(at="E3", apt=2), **SMALL_CELLS)
    battle.do("Ada", "attack", "Foe")
    assert (place(battle, "Ada"), battle.health("Foe"), battle.order().count("Ada")) == ((3, 2, 0), 950, 1)


@pytest.mark.parametrize(("at", "size"), [("F3", 2), ("C3", 5)])
def test_ten_metres_takes_time(at, size):
    battle = table(light(at="A3"), dark(at=at), house_rules={"cell_size": size})
    assert "out of range" in refusal(battle, "Ada", "attack", "Foe")


@pytest.mark.parametrize(("fields", "to", "left"), [({}, "D3", 2), ({}, "B3", 1), ({"range": 2}, "D3", 1)])
def test_a_move_is_free_only_if_it_brings_a_melee_fighter_to_the_enemy(fields, to, left):
    battle = table(light(at="A3", apt=2, **fields), dark(at="E3", apt=2), **SMALL_CELLS)
    battle.do("Ada", "move", at=to)
    assert battle.order().count("Ada") == left


def test_a_unit_closes_once_for_each_action():
    battle = table(light(at="A3", apt=2), dark(at="E3", apt=2), dark("Next", "G3"), **SMALL_CELLS)
    battle.do("Ada", "move", at="D3")
    assert "out of range" in refusal(battle, "Ada", "attack", "Next")


def test_the_forecast_is_made_from_where_the_attacker_arrives():
    battle = table(light(at="A3"), light("Pal", "F3"), dark(at="E3"), **SMALL_CELLS)
    assert damage(battle) == 60
    battle.do("Ada", "attack", "Foe")
    assert battle.health("Foe") == 940


def test_closing_needs_a_short_way():
    battle = table(light(at="A1"), dark(at="D1"), grid=".~~.\n.~~.\n.~~.\n....", **SMALL_CELLS)
    assert "out of range" in refusal(battle, "Ada", "attack", "Foe")


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("grid", ["....", ".~~.\n.~~.\n.~~.\n...."])
def test_the_ai_closes_in_and_goes_round_what_is_in_the_way(level, grid):
    battle = table(light(at="A1", health=200), dark(at="D1", health=100), grid=grid, **SMALL_CELLS)
    play_out(battle.battle, Seats(level))
    assert battle.game.outcome.winner == "light"
