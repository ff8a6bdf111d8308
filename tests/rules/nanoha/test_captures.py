import pytest

from tactics.engine.commands.edits import SetHealth
from tactics.engine.errors import Refused
from tests.rules.nanoha.duel import HIT, MISS, Duel, mage, spell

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


def test_a_caged_source_cannot_revive_a_program_outside():
    duel = Duel(
        {"level": 18, "status": "caged"}, None, mage("Cy", "blue", "B2", 1, species="living program"), faces=STAYS
    )
    duel.submit(SetHealth(unit="Cy", to=0))
    assert duel.refusal("Ava", "revive:3") == "no magic passes a Cage"
    duel.status("Ava", "caged", on=False)
    assert not duel.refusal("Ava", "revive:3")


def test_a_unison_device_cannot_leave_through_a_cage():
    perks = ["unison capacity", "device: unison"]
    duel = Duel({"perks": perks}, None, mage("Cy", "blue", "B2", 30, species="unison device"))
    duel.do("Cy", "unison", "Ava")
    duel.status("Ava", "caged")
    assert duel.refusal("Ava", "separate") == "no magic passes a Cage"


def test_a_caged_mage_cannot_dispel_a_shot_outside():
    duel = Duel({"spells": spell(guided=True)}, {"spells": "Unravel"})
    duel.cast("Bo", faces=MISS)
    duel.status("Bo", "caged")
    assert duel.refusal("Bo", "spell:unravel") == "no magic passes a Cage"


def test_a_friend_s_decline_still_reaches_the_cage_itself():
    duel = Duel({"spells": spell("decline")}, None, mage("Cy", "blue", "B2", 1, status="caged"))
    duel.cast("Cy", faces=[5, 5])
    assert not duel.has("Cy", "caged")


def test_a_blow_passes_a_cage_without_the_element_of_an_affinity():
    duel = Duel({"affinity": "darkness"})
    assert duel.damage("strike", element="darkness") == duel.damage("strike") + 3
    duel.status("Bo", "caged")
    assert duel.damage("strike", element="darkness") == duel.damage("strike")


@pytest.mark.parametrize("caged", ["Ava", "Bo"])
def test_an_anti_magilink_field_stops_at_a_cage(caged):
    duel = Duel(None, {"amf": 3})
    assert duel.mage("Ava").jammed
    duel.status(caged, "caged")
    assert (duel.mage("Ava").jammed, duel.mage("Bo").jammed) == (False, True)
