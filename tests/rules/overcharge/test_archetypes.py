import pytest

from tactics.engine.errors import InputError
from tactics.rules.overcharge.sheet import OverchargeSheet
from tests.rules.overcharge.duel import pair


def test_a_guardian_has_two_more_resolve_and_six_more_defense():
    duel = pair({"archetype": "Guardian", "passive_defense": 6})
    assert duel.health("Rin") == 14
    assert duel.hit_chance("Shade", "Rin") == duel.hit_chance("Rin", "Shade")


def test_a_tactician_has_one_more_support_and_a_second_signature_use():
    duel = pair({"archetype": "tactician", "signatures": "master strike"}, {"resolve": 99})
    duel.do("Rin", "read an enemy", "Shade", faces=[4, 4])
    assert "+5 Support = 13" in duel.log
    for _ in range(2):
        duel.round_to("Rin")
        duel.do("Rin", "master strike", "Shade")
    duel.round_to("Rin")
    assert duel.refusal("Rin", "master strike") == "no signature use is left"


def test_a_striker_does_not_reroll_her_first_two_dice():
    duel = pair({"archetype": "striker", "attack": 10})
    duel.do("Rin", "attack", "Shade", faces=[1, 1, 1])
    assert duel.health("Shade") == 12 - (1 + 5 + 1)


@pytest.mark.parametrize("spelling", ["Hero's Will", "heros-will", "hero’s will", "HERO_S_WILL"])
def test_heros_will_can_be_spelled_as_people_type_it(spelling):
    assert OverchargeSheet.read({"effects": [spelling]}).most_resolve == 14


def test_an_unknown_effect_suggests_the_nearest():
    with pytest.raises(InputError, match="resilience"):
        OverchargeSheet.read({"effects": ["resiliance"]})
