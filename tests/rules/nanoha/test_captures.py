import pytest

from tactics.engine.errors import Refused
from tests.rules.nanoha.duel import HIT, Duel, mage, spell

STAYS = [5, 5]


def bound(*others, bo=None, **traits):
    duel = Duel({"spells": spell("bind", **traits)}, {"spells": "Glint Shot", **(bo or {})}, *others)
    duel.cast("Bo", faces=[*HIT, *STAYS])
    return duel


def test_a_bind_stops_movement_and_melee_but_not_shots():
    duel = bound()
    assert [duel.refusal("Bo", action) for action in ("move", "strike", "spell:glint_shot")] == ["bound", "bound", ""]
    assert duel.health("Bo") == 10


def test_a_bind_wears_off_after_three_rounds():
    duel = bound()
    for _ in range(2):
        duel.do("Bo", "pass")
        duel.do("Ava", "pass", faces=STAYS)
    assert duel.has("Bo", "bound")
    duel.do("Bo", "pass")
    assert not duel.has("Bo", "bound")
    with pytest.raises(Refused, match="cannot be captured again"):
        duel.cast("Bo")


def test_the_try_to_break_free_costs_no_action():
    duel = Duel({"spells": spell("bind")}, {"strength": 8})
    duel.cast("Bo", faces=[*HIT, 4, 5])
    assert duel.active == "Bo" and not duel.refusal("Bo", "move")


def test_decline_is_a_better_try_for_mana():
    duel = Duel({"spells": spell("bind")}, {"spells": "Unravel"})
    duel.cast("Bo", answers=["decline"], faces=[*HIT, 3, 5])
    assert not duel.has("Bo", "bound") and duel.mana("Bo") == 57


def test_an_ally_can_free_the_bound_with_decline():
    duel = bound(mage("Cy", "red", "H2", 1, spells="Unravel"))
    duel.do("Bo", "pass")
    duel.do("Cy", "spell:unravel", "Bo", faces=[3, 5])
    assert not duel.has("Bo", "bound")


def test_an_anti_magic_bind_seals_until_it_is_released():
    duel = bound(anti_magic=True)
    assert duel.refusal("Bo", "spell:glint_shot") == "sealed"
    duel.do("Bo", "pass")
    duel.do("Ava", "release:2")
    assert duel.active == "Ava" and not duel.has("Bo", "bound") and not duel.has("Bo", "sealed")


def test_a_cage_takes_two_actions_holds_harder_and_blocks_magic_both_ways():
    duel = Duel({"spells": [spell("cage"), "Glint Shot"]}, {"spells": "Glint Shot"})
    duel.cast("Bo", faces=[])
    duel.do("Bo", "pass", faces=[3, 5, 8, 5])
    assert duel.has("Bo", "caged") and duel.refusal("Bo", "spell:glint_shot") == "no magic passes a Cage"
    assert (duel.odds("spell:glint_shot").hit, duel.odds("strike").hit) == (0, 1)
