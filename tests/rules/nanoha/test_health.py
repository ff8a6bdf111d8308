from fractions import Fraction

import pytest

from tactics.engine.commands.edits import SetHealth
from tactics.rules.nanoha.boxes import Boxes
from tactics.rules.nanoha.presentation import penalty_badges
from tests.rules.nanoha.duel import HIT, JACKET_HOLDS, Duel, beats, spell


def test_the_worked_example_of_fourteen_boxes():
    duel = Duel({"species": "cyborg", "health": 7, "nonlethal": 5, "wounds": ["T(m)", "T", "arm"]})
    gauge = next(iter(duel.game.book.presentation.gauges(duel.game, duel["Ava"])))
    assert gauge.boxes == ("Tm", "T", "A", *[""] * 6, *["/"] * 5)
    assert (duel.health("Ava"), gauge.most, duel.boxes("Ava").worn_out) == (6, 14, False)
    assert list(penalty_badges(duel.mage("Ava"))) == ["−2 all checks", "−1 combat", "−2 concentration"]


@pytest.mark.parametrize(
    ("wound", "on_spells", "on_strikes", "move"),
    [("A", -2, -1, 5), ("Am", -1, -1, 5), ("L", -1, 0, 4), ("Tm", -1, -1, 5), ("Hm", -2, -2, 5)],
)
def test_each_wound_has_its_own_penalty(wound, on_spells, on_strikes, move):
    duel = Duel({"wounds": wound, "strength": 5, "flight": True})
    assert (duel.odds().hit, duel.odds("strike").hit) == (beats(on_spells), beats(on_strikes))
    assert duel.mage("Ava").moves == (move, 7)


def test_half_the_boxes_in_non_lethal_damage_is_minus_one():
    assert [Duel({"injury": lost}).odds().hit for lost in (4, 5)] == [beats(0), beats(-1)]


def test_a_full_row_needs_a_health_check_at_each_injury():
    duel = Duel(None, {"injury": 8})
    assert duel.odds(defense="none").down == Fraction(6, 10)
    duel.cast("Bo", faces=[*HIT, *JACKET_HOLDS, 4])
    assert duel.health("Bo") == 0 and duel.active == "Bo"
    duel.next_turn()
    duel.cast("Bo", faces=[*HIT, *JACKET_HOLDS, 5])
    assert "Bo is knocked out." in duel.log


def test_the_odds_of_falling_count_the_torso_wounds_of_the_same_blow():
    duel = Duel({"spells": spell(damage=1, lethal=True)}, {"injury": 9})
    assert duel.odds(defense="none").down == Fraction(7, 10) * Fraction(6, 10) + Fraction(3, 10) * Fraction(7, 10)


def test_wounds_replace_non_lethal_marks_in_a_full_row():
    assert Boxes(4, 4).marked(3, ("A",)) == Boxes(4, 3, ("A",))


def test_weak_healing_mitigates_and_powerful_healing_cures():
    for cures, wounds in ((0, ("Am", "H")), (1, ("A",))):
        duel = Duel({"spells": spell("healing", amount=1, cures=cures), "wounds": ["A", "H"], "nonlethal": 4})
        duel.cast("Ava")
        assert duel.boxes("Ava") == Boxes(10, 1, wounds) and duel.health("Ava") == 9 - len(wounds)


def test_resting_clears_a_third_of_health():
    duel = Duel({"health": 7, "injury": 5})
    duel.do("Ava", "rest")
    assert duel.health("Ava") == 11


def test_the_gm_heals_non_lethal_damage_before_wounds():
    duel = Duel({"wounds": ["A", "L"], "nonlethal": 3})
    duel.submit(SetHealth(unit="Ava", to=9))
    assert duel.boxes("Ava") == Boxes(10, 0, ("A",))


def test_a_flyer_who_is_knocked_out_falls_with_no_jacket():
    duel = Duel(None, {"flight": True, "altitude": 5, "injury": 9})
    duel.cast("Bo", faces=[*HIT, *JACKET_HOLDS, 10, 1, 1])
    assert duel.boxes("Bo").wounds == ("A", "A")
