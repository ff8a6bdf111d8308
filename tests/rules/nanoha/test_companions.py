import pytest

from tactics.engine.commands.edits import SetHealth
from tactics.engine.errors import InputError
from tests.rules.nanoha.duel import HIT, JACKET_HOLDS, MISS, Duel, mage, spell

UNISON = {"perks": ["unison capacity", "device: unison"]}
KILLER = {"spells": spell(damage=30, lethal=True)}


def pet(species, **fields):
    return mage("Pet", "blue", "B2", 15, species=species, **{"master": "Ava", "power": 1, **fields})


def test_a_familiar_shares_its_master_s_scores_mana_and_spells():
    duel = Duel({"perks": "familiar", "processing": 8}, None, pet("familiar"))
    assert (duel.mage("Pet").level, duel.mage("Pet").scores[3:], duel.mage("Pet").moves[1]) == (9, (8, 6), 2)
    duel.skip_to("Pet")
    duel.do("Pet", "spell:spell", "Bo", faces=MISS)
    assert duel.mana("Ava") == 56


def test_a_compressed_familiar_costs_no_upkeep_and_cannot_attack():
    for status, mana in (([], 35), (["compressed"], 36)):
        duel = Duel({"perks": "familiar"}, None, pet("familiar", status=status))
        duel.rule("Ava", "mana", percent=50)
        duel.next_turn()
        assert duel.mana("Ava") == mana and bool(duel.refusal("Pet", "strike")) == bool(status)


def test_a_familiar_outlasts_its_master_s_knockout_but_not_her_death():
    duel = Duel({"perks": "familiar"}, KILLER, pet("familiar"))
    duel.skip_to("Bo")
    duel.do("Bo", "spell:spell", "Ava", faces=[*HIT, *JACKET_HOLDS])
    assert "Pet is dissipated." in duel.log
    duel = Duel({"perks": "familiar"}, None, pet("familiar"))
    duel.submit(SetHealth(unit="Ava", to=0))
    assert duel.active == "Pet"


@pytest.mark.parametrize(
    ("companion", "rule"),
    [
        (pet("familiar"), "needs the perk Familiar"),
        (pet("familiar", master="Eva"), 'did you mean "Ava"'),
        (pet("living program"), "no mana source"),
    ],
)
def test_a_master_must_exist_and_qualify(companion, rule):
    with pytest.raises(InputError, match=rule):
        Duel(None, None, companion)


def test_unison_adds_two_and_the_device_s_spells_until_the_master_falls():
    duel = Duel(UNISON, None, pet("unison device", spells="Hail Needle"))
    assert duel.mage("Pet").level == 6
    duel.skip_to("Pet")
    duel.do("Pet", "unison", "Ava")
    assert duel.mage("Ava").scores[3:] == (7, 8) and not duel.refusal("Ava", "spell:hail_needle")
    assert not duel.game.units.stands(duel["Pet"])
    duel.submit(SetHealth(unit="Ava", to=0))
    assert duel.game.units.stands(duel["Pet"]) and duel.game.outcome is None


def test_a_master_can_leave_unison():
    duel = Duel(UNISON, None, pet("unison device"))
    duel.skip_to("Pet")
    duel.do("Pet", "unison", "Ava")
    duel.next_turn()
    duel.do("Ava", "separate")
    assert duel.active == "Pet" and duel.mage("Ava").scores.power == 6


def test_a_source_revives_its_living_program_once():
    duel = Duel({"level": 18}, None, pet("living program"))
    duel.submit(SetHealth(unit="Pet", to=0))
    duel.do("Ava", "revive:3")
    assert (duel.health("Pet"), duel.mana("Ava"), duel.active) == (10, 40, "Pet")
    duel.submit(SetHealth(unit="Pet", to=0))
    assert duel.refusal("Ava", "revive:3") == "already revived"


def test_a_summoning_is_a_long_cast_with_upkeep_that_ends_with_its_caster():
    duel = Duel({"perks": "summoning", "spells": "Call the Drake"})
    duel.do("Ava", "spell:call_the_drake")
    duel.next_turn()
    assert duel.game.side(duel["Ember Drake"]) == "blue" and duel.mana("Ava") == 45
    duel.next_turn()
    assert duel.mana("Ava") == 48
    duel.submit(SetHealth(unit="Ava", to=0))
    assert duel.game.outcome.winner == "red"


def test_a_familiar_is_held_back_by_her_masters_limiter_and_freed_with_her():
    duel = Duel({"perks": ["familiar", "limiter"]}, None, mage("Cy", "blue", "C3", 1, species="familiar"))
    assert (duel.mage("Cy").scores.power, duel.mage("Cy").level) == (6 - 2, 12 - 3 - 3)
    duel.status("Ava", "limiter released")
    assert (duel.mage("Cy").scores.power, duel.mage("Cy").level) == (6, 12 - 3)
