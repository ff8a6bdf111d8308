import pytest

from tactics.engine.commands.edits import ChangeSheet, SetHealth
from tactics.engine.errors import InputError
from tests.rules.akashic.duel import damage, dark, light, table


def aria(level=10, allies=("Ebony", "Ada")):
    return [{"name": "Knight's Aria", "level": level, "allies": allies}]


def choir(abilities):
    return table(light("Cantor", "A1", abilities=abilities), light("Ebony", "D4"), light(), dark())


@pytest.mark.parametrize("abilities", [aria(), "knights aria 10"])
def test_knights_aria_guards_the_first_knight_and_arms_the_second(abilities):
    battle = choir(abilities)
    assert [battle.health(name) for name in ("Ebony", "Ada", "Cantor")] == [2000, 1000, 1000]
    assert (damage(battle, "Foe", "Ebony"), damage(battle), damage(battle, "Ebony")) == (0, 75, 50)


def test_percentages_follow_the_base_stats_that_the_aria_has_raised():
    ebony, ada = light("Ebony", "D4", base_resilience=100, status="surprised"), light(status="tired", base_damage=400)
    battle = table(light("Cantor", "A1", abilities=aria()), ebony, ada, dark(base_damage=300, base_resilience=0))
    assert (damage(battle, "Foe", "Ebony"), damage(battle)) == (300 - 100, 500 - 50)


def test_a_guarantee_is_a_share_of_the_raised_base_damage():
    others = light("Ebony", "D4"), light(abilities="keen edge 2"), dark(base_resilience=900)
    assert damage(table(light("Cantor", "A1", abilities=aria(40)), *others)) == 100


def test_a_multiplier_of_the_base_leaves_the_dice_alone():
    giant = {"name": "Giant", "stat": "damage", "multiplier": 2, "stage": "base"}
    battle = table(light(magic_modifier=2, abilities=giant, status="tired"), dark())
    assert set(battle.forecast("Ada", "attack", "Foe").damage.weights) == {131, 132}


def test_an_aura_ends_with_its_owner_and_wounds_stay():
    battle = choir(aria())
    battle.submit(SetHealth(unit="Ebony", to=1700))
    battle.submit(SetHealth(unit="Cantor", to=0))
    assert (battle.health("Ebony"), damage(battle)) == (700, 50)


def test_an_aura_follows_its_owners_sheet():
    battle = choir(aria())
    battle.submit(ChangeSheet(unit="Cantor", fields={"abilities": aria(2)}))
    assert battle.health("Ebony") == 1200


def test_any_ability_can_be_an_aura_over_a_whole_side():
    battle = choir({"name": "Banner", "stat": "damage", "flat": 5, "allies": "light"})
    assert (damage(battle), damage(battle, "Ebony"), damage(battle, "Foe", "Ada")) == (55, 55, 50)


def test_a_misspelled_ally_is_refused():
    with pytest.raises(InputError, match='did you mean "Ebony"'):
        choir(aria(allies=["Ebonny"]))


def test_a_survivor_keeps_a_wound_that_its_own_health_can_bear():
    battle = choir(aria())
    battle.submit(SetHealth(unit="Ebony", to=300))
    assert battle.game.book.gm.survivor(battle.game, battle["Ebony"]).injury == 999


def test_a_survivor_s_wound_fits_a_sheet_however_great_the_aura_was():
    battle = table(light("Cantor", "A1", abilities=aria(100, ["Ada"])), light(health=10**12), dark())
    battle.submit(SetHealth(unit="Ada", to=1))
    assert battle.game.book.gm.survivor(battle.game, battle["Ada"]).injury == 10**12 - 1
