import pytest

from tactics.engine.knowledge.consequences import foresee
from tactics.engine.stepwise import finished
from tests.rules.nanoha.duel import HIT, JACKET_HOLDS, MISS, Duel, beats, mage, spell


def charging():
    duel = Duel({"spells": spell("area", damage=3, radius=1, cost=20)}, {"spells": spell(damage=2)}, at="H2")
    duel.cast(at="H2", faces=[])
    return duel


def test_an_area_shows_on_the_board_and_lands_with_the_second_action():
    duel = charging()
    (mark,) = duel.marks()
    assert len(mark.cells) == 9 and mark.danger > 0 and duel.mana("Ava") == 60
    duel.do("Bo", "pass", faces=JACKET_HOLDS)
    assert (duel.health("Bo"), duel.mana("Ava"), duel.active, duel.marks()) == (6, 40, "Bo", [])


def test_damage_breaks_a_cast_for_no_mana_and_distracts_the_caster():
    duel = Duel({"spells": spell("area", cost=20)}, {"spells": spell(damage=2), "actions": 2}, at="H2")
    duel.cast(at="H2")
    duel.do("Bo", "spell:spell", "Ava", faces=[*HIT, *JACKET_HOLDS, 6])
    assert not duel.marks() and duel.mana("Ava") == 60
    assert duel.forecast("Bo", "spell:spell", "Ava").hit == 1


def test_a_passed_check_keeps_the_cast():
    duel = charging()
    duel.do("Bo", "spell:spell", "Ava", faces=[*HIT, *JACKET_HOLDS, 5, *JACKET_HOLDS])
    assert duel.health("Bo") == 6


def test_an_area_that_the_enemy_has_left_can_be_let_go():
    duel = charging()
    duel.do("Bo", "move", at="K2")
    duel.do("Bo", "pass", answers=["drop"])
    assert duel.active == "Ava" and duel.mana("Ava") == 60


def test_a_cast_at_a_unit_that_gets_out_of_range_fizzles():
    duel = Duel({"spells": spell("bombardment", actions=2, range=3)})
    duel.cast("Bo")
    duel.do("Bo", "move", at="I2")
    duel.do("Bo", "pass", faces=[])
    assert duel.active == "Ava" and "Ava calls off Spell: Bo is out of range" in duel.log


CANNON = spell("bombardment", damage=2, actions=2)


def test_the_odds_know_that_beginning_a_cast_gives_a_hidden_caster_away():
    duel = Duel({"hidden": True, "spells": CANNON}, at="L2")
    assert duel.odds().hit == beats(0)
    duel.cast("Bo")
    duel.do("Bo", "pass", faces=MISS)
    assert "Bo evades." in duel.log


@pytest.mark.parametrize("status", ["surprised", "distracted", "slowed", "paralyzed"])
def test_the_odds_leave_out_what_will_have_worn_off(status):
    assert Duel({"spells": CANNON}, {"status": status}).odds().hit == beats(0)


@pytest.mark.parametrize(("actions", "hit"), [(1, beats(0)), (2, 0)])
def test_this_round_s_purge_counts_only_if_the_cast_goes_off_in_this_round(actions, hit):
    duel = Duel({"spells": CANNON, "actions": actions}, {"status": "field"}, mage("Cy", "blue", "D3", 30))
    duel.do("Cy", "strike", "Bo", answers=["purge field"])
    assert duel.odds().hit == hit


def test_a_preview_gives_the_chance_to_break_a_cast():
    duel = charging()
    fate = finished(foresee(duel.game, duel.command("Bo", "spell:spell", "Ava"))).fates[duel["Ava"]]
    (broken,) = (loss.chance for loss in fate.losses if loss.name == "casting Spell")
    assert 0 < broken < duel.forecast("Bo", "spell:spell", "Ava").hit
