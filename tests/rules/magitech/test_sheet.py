import pytest

from tactics.engine.errors import InputError
from tactics.files.scenarios.warnings import scenario_warnings
from tests.rules.magitech.duel import GUN, damage, duel


@pytest.mark.parametrize(("defense", "limit"), [("brace", "fortitude"), ("dodge", "agility"), ("skepticism", "will")])
def test_a_defense_may_equal_its_attribute_but_not_pass_it(defense, limit):
    duel({defense: 2, limit: 2})
    with pytest.raises(InputError, match=f"{defense.title()} 3 is above its limit, {limit.title()} 2"):
        duel({defense: 3, limit: 2})


def test_overspent_defense_points_are_shown_and_flagged_but_allowed():
    table = duel({"brace": 3, "dodge": 3})
    assert scenario_warnings(table.game) == ["Ada: 4 defense points are spent, over the 3 allowed"]
    assert ("Defense points", "3 (4 spent: too many)", "Defenses") in table.game.book.presentation.describe(
        table.game, table["Ada"]
    )
    assert not scenario_warnings(duel({"brace": 3, "dodge": 2}).game)


@pytest.mark.parametrize(
    ("fields", "health"),
    [({"fortitude": 4, "archetype_bonus": 3}, 23), ({"archetype_bonus": -99}, 1), ({"health": 7}, 7)],
)
def test_hit_points_are_five_times_fortitude_and_the_archetype_bonus(fields, health):
    assert duel(fields).health("Ada") == health


def test_a_pool_over_a_hundred_dice_is_refused_however_it_is_reached():
    with pytest.raises(InputError, match="101 dice is over the limit of 100"):
        duel({"fortitude": 99, "attacks": [{"skill": 2}]})


def test_two_powers_cannot_share_a_name():
    with pytest.raises(InputError, match='more than one is named "gun"'):
        duel({"aid": [{"name": "gun"}]})


def test_an_attack_may_be_named_like_a_command():
    table = duel({"attacks": [{**GUN, "name": "Move"}]})
    assert damage(table, 1, "move") == 5


def test_a_misspelled_resistance_suggests_the_aspect():
    with pytest.raises(InputError, match='did you mean "fire"'):
        duel({"resistances": {"fier": 2}})
