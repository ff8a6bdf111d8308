"""The run's rewards and set pieces, in the rules. Each combination that is named to the player must really work."""

import pytest

from tactics.campaign.offers import anyone_can_take
from tactics.campaign.run.loading import load_content
from tactics.engine.rulebook.registry import book_named
from tactics.rules.overcharge import resources
from tests.rules.overcharge.duel import pair, under_attack
from tests.support import Table, unit

CONTENT = load_content(book_named("overcharge"))
BOSSES = [boss for act in CONTENT.acts for boss in act.bosses]
HIT = [5, 5, 1]
"""An attack of 14, for 1 + 2 damage."""


def having(*rewards, **fields):
    return {"abilities": [each for name in rewards for each in CONTENT.reward(name).abilities], **fields}


def test_somebody_can_take_each_reward():
    recruits = [each.as_member() for each in CONTENT.recruits]
    assert [each.name for each in CONTENT.rewards if not anyone_can_take(CONTENT.party_rules, recruits, each)] == []


def test_fizzy_pop_lights_a_blazing_heart_from_the_start():
    duel = pair(having("Fizzy Pop", "Blazing Heart"))
    duel.do("Rin", "attack", "Shade", faces=HIT)
    assert duel.health("Shade") == 12 - 3 - 4


def test_a_heartburst_turns_her_overcharge_into_damage():
    duel = pair(having("Fizzy Pop", "Heartburst", overcharge=3))
    duel.do("Rin", "ability:heartburst")
    assert (duel.health("Shade"), duel.points("Rin")) == (12 - 10, 0)


def test_a_halo_and_a_cardigan_grow_with_her_overcharge():
    duel = under_attack(having("Halo", "Crackling Cardigan", overcharge=4))
    duel.do("Shade", "attack", "Rin", faces=HIT)
    assert (duel.health("Rin"), duel.health("Shade")) == (12, 12 - 5)


def test_a_sea_breeze_pays_for_twin_stars():
    duel = pair(having("Twin Stars", "Sea Breeze"))
    duel.do("Rin", "ability:twin_stars", "Shade", faces=HIT * 2)
    assert (duel.health("Shade"), duel.points("Rin")) == (6, 1)
    duel.round_to("Rin")
    assert duel.points("Rin") == 0


def test_one_hit_sets_an_enemy_up_for_the_hatpin_and_for_our_chance():
    duel = pair(
        having("Butterflies", "Hatpin", "Skipping Rope", "Now's Our Chance", "Double Dare", luck=1), {"resolve": 30}
    )
    duel.do("Rin", "ability:double_dare", "Shade", faces=HIT)
    duel.do("Rin", "attack", "Shade", faces=HIT)
    assert duel.health("Shade") == 30 - 3 - (3 + 4 + 6)


def test_a_free_attack_that_fells_pays_its_luck_back_and_heals_her():
    duel = pair(having("Double Dare", "Lucky Penny", "Strawberry Milk", luck=1, injury=11), {"resolve": 3})
    duel.do("Rin", "ability:double_dare", "Shade", faces=HIT)
    assert (resources.luck_left(duel.game, 1), duel.health("Rin")) == (1, 11)


def test_what_starfall_fells_pays_for_the_next():
    duel = pair(having("Starfall", "Encore"), {"resolve": 3})
    duel.do("Rin", "ability:starfall", at="D3", faces=[2, 2])
    assert (duel.health("Shade"), resources.signatures_left(duel.game, 1)) == (0, 1)


def test_she_rises_from_a_second_transformation_with_a_torn_ribbon():
    duel = under_attack(having("Second Transformation", "Torn Ribbon", injury=10))
    duel.do("Shade", "attack", "Rin", faces=HIT)
    duel.skip_to("Rin")
    duel.do("Rin", "attack", "Shade", faces=HIT)
    assert (duel.health("Rin"), duel.health("Shade")) == (6, 12 - 3 - 3 - 4)


def test_all_my_heart_tears_her_ribbon():
    duel = pair(having("All My Heart", "Torn Ribbon", injury=4), {"resolve": 30})
    duel.do("Rin", "ability:all_my_heart")
    duel.do("Rin", "attack", "Shade", faces=HIT)
    assert (duel.health("Rin"), duel.health("Shade")) == (6, 30 - 3 - 5 - 4)


def test_an_offer_says_what_each_reward_would_change():
    rules, hattie = CONTENT.party_rules, CONTENT.recruit("Hattie").as_member()
    assert [each.name for each in CONTENT.rewards if not rules.differences(hattie, rules.rewarded(hattie, each))] == []


def set_piece(name, at):
    """Rin is about to act in it."""
    written = next(boss.scenario for boss in BOSSES if boss.name == name)
    foes = [unit(each.name, each.side, each.at, reserve=each.reserve, **each.sheet) for each in written.units]
    rin = unit("Rin", "squad", at, physical=30, attack=30, range=20)
    return Table("overcharge", rin, *foes, grid="\n".join(written.rows), triggers=written.plain()["triggers"])


def test_the_fuse_box_hurts_mr_punch():
    table = set_piece("Showdown on the Pier!", "K2")
    table.do("Rin", "move", at="L2")
    assert table.health("Mr Punch") == 38 - 8


def test_a_bell_hurts_the_regent_who_sheds_its_overcharge_when_half_beaten():
    table = set_piece("Goodnight, Midnight Regent!", "I2")
    regent = table["Regent"]
    resources.set_points(table.game, regent, 6)
    table.game.combat.set_health(regent, 26)
    table.game.world.commit()
    table.do("Rin", "move", at="I1")
    assert (table.health("Regent"), resources.points(table.game, regent)) == (16, 0)
    assert "Last Cuckoo arrives" in table.log


def test_the_ball_makes_old_glum_sit():
    table = set_piece("Good Dog, Old Glum!", "G9")
    table.do("Rin", "move", at="H9")
    assert all(table.game.conditions.has(table["Old Glum"], status) for status in ("bound", "dazzled"))


def test_a_dummy_that_is_reached_first_never_joins_mr_hem():
    table = set_piece("We Won't Grow into It!", "I2")
    table.do("Rin", "move", at="I1")
    table.game.combat.set_health(table["Mr Hem"], 20)
    table.game.world.commit()
    table.next_turn()
    assert "Winter Dummy arrives" in table.log and "Summer Dummy arrives" not in table.log


def test_unplugged_madame_zero_acts_once():
    table = set_piece("Our Future Is Ours!", "M1")
    table.do("Rin", "move", at="N1")
    assert resources.sheet_of(table.game, table["Madame Zero"]).normals == 1


@pytest.mark.parametrize("boss", BOSSES, ids=lambda boss: boss.name)
def test_a_long_boss_fight_is_hurried_to_its_end(boss):
    table, leader = set_piece(boss.name, "B5"), boss.scenario.units[0].name
    full = table.health(leader)
    while table.game.timeline.turn < 7:
        table.next_turn()
    assert (table.health(leader), boss.scenario.turn_limit) == (full - 2 * (full // 5), 8)


def test_no_enemy_can_take_the_revive_action():
    sheets = [each.sheet for each in (*CONTENT.enemies, *(foe for boss in BOSSES for foe in boss.scenario.units))]
    assert {CONTENT.party_rules.checked(sheet)["archetype"] for sheet in sheets} == {"none"}


def test_a_locket_raises_a_fallen_friend():
    duel = under_attack({"injury": 11}, having("Locket"))
    duel.do("Shade", "attack", "Rin", faces=HIT)
    assert duel.health("Rin") == 10
