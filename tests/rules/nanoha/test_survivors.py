"""The sheet that a unit carries out of a battle holds what the summary says."""

import pytest

from tactics.engine.commands.edits import Ruling, SetHealth
from tactics.rules.nanoha.boxes import Boxes
from tests.rules.nanoha.duel import HIT, JACKET_HOLDS, MISS, Duel, mage, spell

ADULT = {"perks": ["child physique", "adult mode"]}


def summary(duel, name="Ava"):
    return list(duel.game.book.presentation.aftermath(duel.game, duel[name]))


def sheet(duel, name="Ava"):
    return duel.game.book.gm.survivor(duel.game, duel[name])


def wound(duel, times, name="Ava"):
    for _ in range(times):
        duel.rule(name, "wound", part="leg")


def test_crippling_wounds_cost_a_level_that_a_survivor_keeps_lost():
    duel = Duel({"wounds": ["L"] * 5, "nonlethal": 2})
    duel.rule("Ava", "wound", part="arm")
    assert "crippled: falls to level 11, rank AA" in duel.game.book.presentation.aftermath(duel.game, 1)
    sheet = duel.game.book.gm.survivor(duel.game, 1)
    assert (sheet.levels_lost, len(sheet.wounds), sheet.non_lethal) == (1, 6, 0)


@pytest.mark.parametrize(("came_with", "cured", "wounded", "lost"), [(6, 0, 1, 0), (6, 2, 0, 0), (6, 1, 1, 1)])
def test_one_who_came_crippled_loses_a_level_only_by_crossing_half_anew(came_with, cured, wounded, lost):
    duel = Duel({"wounds": ["L"] * came_with})
    for _ in range(cured):
        duel.rule("Ava", "cure")
    wound(duel, wounded)
    assert sheet(duel).levels_lost == lost


def test_a_cure_does_not_give_the_level_back():
    duel = Duel({"spells": spell("healing", cures=6)})
    wound(duel, 6)
    duel.cast("Ava")
    assert summary(duel) == ["crippled: falls to level 11, rank AA"]
    assert (sheet(duel).levels_lost, sheet(duel).wounds) == (1, ())


@pytest.mark.parametrize(
    ("species", "perks", "level"),
    [("familiar", ["familiar"], 12 - 3), ("unison device", ["unison capacity", "device: unison"], 12 // 2)],
)
def test_a_companion_s_lost_level_stays_lost(species, perks, level):
    duel = Duel({"perks": perks}, None, mage("Cy", "blue", "B2", 1, species=species, level=0))
    wound(duel, 6, "Cy")
    assert f"falls to level {level - 1}," in summary(duel, "Cy")[1]
    again = Duel({"perks": perks}, None, mage("Cy", "blue", "B2", 1, **sheet(duel, "Cy").plain()))
    assert again.mage("Cy").level == level - 1


def test_the_summary_counts_a_level_that_the_master_has_lost_too():
    duel = Duel({"perks": "familiar"}, None, mage("Cy", "blue", "B2", 1, species="familiar"))
    wound(duel, 6)
    wound(duel, 6, "Cy")
    again = Duel(sheet(duel).plain(), None, mage("Cy", "blue", "B2", 1, **sheet(duel, "Cy").plain()))
    assert again.mage("Cy").level == 7 and "falls to level 7," in summary(duel, "Cy")[1]


def test_spent_cartridges_stay_spent():
    duel = Duel({"perks": "cartridges"})
    duel.cast("Bo", cartridges=2, faces=MISS)
    assert summary(duel) == ["2 cartridges spent"]
    again = Duel(sheet(duel).plain())
    assert again.mage("Ava").gear.cartridges == 4
    again.do("Ava", "reload")
    assert (summary(again), sheet(again).cartridges_spent) == ([], 0)


@pytest.mark.parametrize(("spare", "in_hand"), [({}, "none"), ({"second_device": "boost"}, "boost")])
def test_a_shattered_device_stays_shattered(spare, in_hand):
    duel = Duel(None, spare)
    duel.cast("Bo", answers=["block"], faces=[*MISS, 10, *JACKET_HOLDS])
    assert summary(duel, "Bo") == ["Device shattered"]
    assert Duel(None, sheet(duel, "Bo").plain()).mage("Bo").device == in_hand


def test_the_dead_and_their_familiars_leave_no_sheet_but_the_knocked_out_do():
    others = mage("Cy", "red", "H8", 1, species="familiar"), mage("Di", "red", "H9", 1), mage("Ed", "red", "J9", 1)
    duel = Duel({"spells": spell(damage=30, lethal=True)}, {"perks": "familiar"}, *others)
    duel.cast("Bo", faces=[*HIT, *JACKET_HOLDS])
    duel.submit(SetHealth(unit="Di", to=0))
    assert [sheet(duel, name) is None for name in ("Bo", "Cy", "Di")] == [True, True, False]


@pytest.mark.parametrize(("wounds", "boxes", "lost"), [(4, 8, 0), (5, 10, 0), (6, 10, 1), (9, 10, 1)])
def test_adult_mode_ends_with_the_battle_unless_that_would_cripple_her(wounds, boxes, lost):
    duel = Duel({**ADULT, "status": "adult mode"})
    wound(duel, wounds)
    assert any("stays in Adult Mode" in line for line in summary(duel)) == (boxes == 10)
    again = Duel(sheet(duel).plain())
    assert (again.boxes("Ava"), again.has("Ava", "adult mode")) == (Boxes(boxes, 0, ("L",) * wounds), boxes == 10)
    assert sheet(duel).levels_lost == sheet(again).levels_lost == lost


def test_once_she_is_cured_she_leaves_adult_mode_with_the_next_battle():
    duel = Duel({**ADULT, "adult_mode": True, "wounds": ["L"] * 5})
    duel.rule("Ava", "cure")
    assert not sheet(duel).adult_mode


def test_the_summary_says_that_a_gm_s_modifier_ends():
    duel = Duel()
    duel.submit(Ruling(ruling="modifier", unit="Ava", options={"name": "curse", "amount": -2}))
    assert summary(duel) == ["curse −2 on all rolls ends with the battle"]


def test_a_dead_living_program_is_raised_after_the_battle_while_its_source_lives():
    duel = Duel({"species": "living program"}, None, mage("Cy", "blue", "A1", 5, level=18))
    wound(duel, 10)
    assert (sheet(duel).wounds, sheet(duel).levels_lost, summary(duel)[0]) == ((), 1, "raised by its source")
    wound(duel, 10, "Cy")
    assert sheet(duel) is None
