from fractions import Fraction

import pytest

from tactics.engine.errors import Refused
from tests.rules.overcharge.duel import pair


def test_a_basic_attack_that_meets_the_defense_deals_a_die_and_half_attack():
    duel = pair({"attack": 5})
    duel.do("Rin", "attack", "Shade", faces=[3, 4, 2])
    assert duel.health("Shade") == 12 - (2 + 2)


def test_one_short_of_the_defense_misses_and_leaves_only_a_clash():
    duel = pair()
    duel.do("Rin", "attack", "Shade", faces=[3, 4])
    assert (duel.health("Shade"), duel.offered("defend")) == (12, ["take", "clash"])


def test_each_chosen_point_adds_a_die_and_one_damage_to_that_attack_only():
    duel = pair(shade={"resolve": 30})
    duel.do("Rin", "attack", "Shade", overcharge=3, faces=[1, 1, 2, 2, 2, 1])
    assert (duel.health("Shade"), duel.points("Rin")) == (30 - 6, 3)
    duel.round_to("Rin")
    duel.do("Rin", "attack", "Shade", faces=[4, 4, 1])
    assert duel.health("Shade") == 24 - 3


def test_sixes_chain_into_at_most_three_involuntary_dice_and_damage_dice_never_do():
    duel = pair(shade={"resolve": 30})
    duel.do("Rin", "attack", "Shade", overcharge=1, faces=[6, 1, 6, 6, 6, 6, 6])
    assert (duel.health("Shade"), duel.points("Rin")) == (30 - (6 + 2 + 4), 4)


def test_the_log_shows_each_die_and_where_it_came_from():
    duel = pair({"archetype": "striker"})
    duel.do("Rin", "attack", "Shade", overcharge=2, faces=[6, 2, 1, 1, 4, 1, 5, 3])
    assert "Rin's attack: dice 6 2, Overcharge 1→1 4, involuntary 1→5, +4 Attack = 22." in duel.log
    assert "Damage: die 3, +2 Attack÷2, +1 Striker, +3 Overcharge = 9." in duel.log


@pytest.mark.parametrize(("held", "defense"), [(1, 12), (2, 11), (5, 10), (9, 8)])
def test_each_two_points_held_cost_one_defense(held, defense):
    assert pair({"overcharge": held}).hit_chance("Shade", "Rin") == pair({"passive_defense": defense}).hit_chance(
        "Shade", "Rin"
    )


def test_she_can_choose_only_up_to_the_limit():
    duel = pair({"overcharge": 5})
    with pytest.raises(Refused, match="from 0 to 1"):
        duel.do("Rin", "attack", "Shade", overcharge=2)


def test_at_the_limit_nothing_that_costs_a_point_can_be_used():
    duel = pair({"overcharge": 6, "signatures": "master strike", "effects": ["healing light", "follow up"]})
    assert "limit" in duel.refusal("Rin", "master strike") and "limit" in duel.refusal("Rin", "healing light")
    duel.do("Rin", "attack", "Shade", faces=[1, 1])
    assert "boost" not in duel.topics()
    assert list(duel.game.book.presentation.aftermath(duel.game, duel["Rin"])) == ["keeps 3 of 6 Overcharge"]


def test_house_rules_replace_the_rulings():
    duel = pair({"overcharge": 6}, house_rules={"involuntary limit": 0, "overcharge-limit": 7, "points_per_defense": 9})
    assert duel.hit_chance("Shade", "Rin") == Fraction(15, 36)
    duel.do("Rin", "attack", "Shade", overcharge=1, faces=[6, 6, 6, 1])
    assert duel.points("Rin") == 7


def test_a_survivor_keeps_her_wounds_and_half_of_her_points():
    duel = pair({"overcharge": 1, "injury": 3})
    duel.do("Rin", "attack", "Shade", overcharge=2, faces=[1, 1, 1, 1])
    sheet = duel.game.book.gm.survivor(duel.game, duel["Rin"])
    assert (sheet.injury, sheet.overcharge) == (3, 3 // 2)
