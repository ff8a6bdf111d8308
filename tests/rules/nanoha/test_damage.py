import pytest

from tactics.rules.nanoha.components import Extras
from tactics.rules.nanoha.layers import through_jacket
from tactics.rules.nanoha.matchup import attack_by, matchup_of
from tests.rules.nanoha.duel import HIT, JACKET_HOLDS, Duel, beats, spell

BARE = {"jacket": False}


@pytest.mark.parametrize(
    ("traits", "bo", "lethal", "nonlethal"),
    [
        ({}, BARE, 0, 4),
        ({"lethal": True}, {}, 2, 0),
        ({"lethal": True, "damage": 5}, {"jacket": {"lethal": 2, "nonlethal": 3}}, 3, 0),
        ({"damage": 0}, {"jacket": {"nonlethal": 9}}, 0, 0),
        ({}, {"species": "machine"}, 4, 0),
        ({"disruptor": True}, {"species": "machine"}, 6, 0),
        ({"disruptor": True}, {"species": "cyborg", **BARE}, 4, 0),
        ({"disruptor": True}, BARE, 0, 4),
        ({"anti_magic": True}, {"species": "familiar", **BARE}, 4, 0),
        ({"element": "fire"}, BARE, 2, 4),
        ({"element": "fire"}, {}, 0, 5),
        ({"element": "fire"}, {"species": "machine"}, 5, 0),
        ({"element": "electricity"}, {"species": "cyborg", **BARE}, 2, 4),
        ({"element": "darkness"}, {"status": "field", **BARE}, 0, 5),
        ({"element": "cold"}, {"status": "fire field", **BARE}, 0, 5),
        ({"element": "cold"}, {"status": "barrier", **BARE}, 0, 5),
    ],
)
def test_what_reaches_the_body(traits, bo, lethal, nonlethal):
    game = Duel({"spells": spell(**{"damage": 2, **traits})}, bo).game
    payload = matchup_of(game, attack_by(game, 1, "spell:spell", Extras()), 2).payload
    assert through_jacket(payload).harm[:2] == (lethal, nonlethal)


def test_a_mass_based_weapon_is_lethal_and_adds_strength():
    duel = Duel({"weapons": {"name": "Gun", "damage": 2, "range": 6}}, BARE)
    duel.do("Ava", "weapon:gun", "Bo", faces=[*HIT, 1, 4, 10])
    assert duel.boxes("Bo").wounds == ("A", "L", "H")


def test_aiming_at_the_eyes_is_harder_and_wounds_the_head():
    duel = Duel()
    assert duel.odds(aim="eyes").hit == beats(-4)
    duel.cast("Bo", aim="eyes", faces=[10, 5, *JACKET_HOLDS])
    assert (duel.boxes("Bo").wounds, duel.boxes("Bo").nonlethal) == (("H",), 2)


@pytest.mark.parametrize(("face", "effect"), [(1, "paralyzed"), (4, "slowed"), (5, None)])
def test_cold_may_slow_or_paralyze(face, effect):
    duel = Duel({"spells": spell(element="cold")})
    duel.cast("Bo", faces=[*HIT, *JACKET_HOLDS, face])
    assert duel.active == ("Ava" if effect == "paralyzed" else "Bo")
    assert duel.mage("Bo").moves[0] == (2 if effect == "slowed" else 5)


def test_anti_magic_destroys_the_jacket_and_fields_with_no_check():
    duel = Duel({"spells": spell(anti_magic=True)}, {"status": "field"})
    duel.cast("Bo", faces=HIT)
    assert duel.mage("Bo").jacket is None and not duel.mage("Bo").wards


def test_a_push_into_a_wall_is_lethal_through_the_jacket():
    duel = Duel({"spells": spell(damage=0, push=4)}, grid=".....\n....#")
    duel.cast("Bo", faces=[*HIT, *JACKET_HOLDS, 4, 4])
    assert duel.boxes("Bo").wounds == ("L", "L")


def test_a_high_output_spell_wounds_its_caster():
    duel = Duel({"spells": spell(wounds=1)})
    duel.cast("Bo", faces=[1, 10, 7])
    assert duel.boxes("Ava").wounds == ("T",)


def test_huge_damage_kills_without_rolling_each_wound():
    duel = Duel({"spells": spell(damage=10**12, lethal=True)})
    assert duel.odds().down == beats(0)
    duel.cast("Bo", faces=[*HIT, *JACKET_HOLDS])
    assert "Bo is dead." in duel.log
