import pytest

from tactics.engine.commands.edits import Ruling
from tactics.rules.akashic.sheet import Character, Growth
from tests.rules.akashic.duel import dark, light, table


def levelled(tier, *steps):
    battle = table(light(growth_affinity=tier, magic_modifier=7), dark())
    for levels in steps:
        battle.submit(Ruling(ruling="level up", unit="Ada", options={"levels": levels}))
    return battle.game.world.get(battle["Ada"], Character)


@pytest.mark.parametrize(("tier", "damage"), list(zip(Growth, (116, 120, 124, 132, 140, 148, 160, 174), strict=True)))
def test_four_levels_add_by_tier_and_divinity_compounds(tier, damage):
    sheet = levelled(tier, 4)
    assert (sheet.base_damage, sheet.weapon_level) == (damage, 5)


@pytest.mark.parametrize("tier", ["story", "divinity"])
def test_one_level_at_a_time_comes_to_the_same(tier):
    assert levelled(tier, 1, 1, 1) == levelled(tier, 3)


def test_stats_written_on_a_sheet_are_final():
    assert table(light(growth_affinity="epic", weapon_level=30), dark()).health("Ada") == 1000
