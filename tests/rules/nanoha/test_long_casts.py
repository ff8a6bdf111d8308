from tests.rules.nanoha.duel import HIT, JACKET_HOLDS, Duel, spell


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
    assert duel.active == "Ava" and "Ava lets Spell go: Bo is out of range" in duel.log
