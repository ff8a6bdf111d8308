from fractions import Fraction

import icepool
import pytest

from tests.rules.akashic.duel import damage, dark, duel_damage, light, table

DEFENDER_ROLLS = {"defender_rolls": True}


def test_the_worked_example_is_95_against_40_and_leaves_45_health():
    battle = table(light(magic_modifier=10, status="tired"), dark(health=100, status="poor position"))
    battle.do("Ada", "attack", "Foe", faces=[5])
    assert battle.health("Foe") == 45
    assert "100 Base +5 Dice −10 tired = 95 Total Damage" in battle.log
    assert "50 Base −10 poor position = 40 Total Reduction" in battle.log
    assert "Foe takes 55: Health 45/100." in battle.log


def test_a_magic_modifier_of_zero_rolls_nothing_and_neither_does_the_defender():
    battle = table(light(), dark(magic_modifier=20))
    assert battle.do("Ada", "attack", "Foe").rolls == ()


def test_the_defender_adds_its_dice_under_the_house_rule():
    battle = table(light(magic_modifier=10), dark(magic_modifier=20), house_rules=DEFENDER_ROLLS)
    battle.do("Ada", "attack", "Foe", faces=[4, 17])
    assert battle.health("Foe") == 1000 - (104 - 67)


def test_percentages_add_up_and_are_rounded_down_once():
    modifiers = [{"name": "rain", "percent": -2.5}, {"name": "rage", "percent": 15}]
    # 33 × 1.125 = 37.125, against 9 × 0.8 = 7.2
    attacker, defender = {"base_damage": 33, "modifiers": modifiers}, {"base_resilience": 9, "status": "poor position"}
    assert duel_damage(attacker, defender) == 29


def test_neither_total_reduction_nor_damage_is_ever_negative():
    assert duel_damage(defender={"modifiers": {"name": "bound", "stat": "Base Resilience", "percent": -300}}) == 100
    assert duel_damage(defender={"base_resilience": 500}) == 0


@pytest.mark.parametrize(("apt", "enemy_apt", "dealt"), [(2, 2, 50), (4, 1, 80), (1, 3, 30)])
def test_the_speed_gap_goes_to_the_faster_actor(apt, enemy_apt, dealt):
    assert duel_damage({"apt": apt}, {"apt": enemy_apt}) == dealt


def test_the_speed_gap_counts_full_apt_whatever_is_left():
    battle = table(light(apt=3), dark())
    battle.do("Ada", "attack", "Foe")
    assert damage(battle) == 70


@pytest.mark.parametrize("percent", [0, -130, -900])
def test_odds_agree_with_icepool(percent):
    attacker = light(base_damage=7, magic_modifier=12, two_handed=True, abilities=["juggernaut", "crush"])
    modifier = {"name": "story", "stat": "resilience", "percent": percent}
    defender = dark(health=30, base_resilience=30, magic_modifier=20, modifiers=modifier)
    forecast = table(attacker, defender, house_rules=DEFENDER_ROLLS).forecast("Ada", "attack", "Foe")

    def dealt(own, theirs):
        return max(0, int((7 + own) * 3 - max(0, 30 + Fraction(30 * percent, 100) + theirs) / Fraction(4)))

    expected = icepool.map(dealt, icepool.d12, icepool.d20)
    assert forecast.damage.chances() == {amount: expected.probability(amount) for amount in expected.outcomes()}
    assert forecast.down == expected.probability(">=", 30)


def test_odds_stay_exact_with_the_largest_die():
    forecast = table(light(magic_modifier=100_000), dark(health=50_051)).forecast("Ada", "attack", "Foe")
    assert (forecast.damage.mean, forecast.down) == (Fraction(100_101, 2), Fraction(1, 2))


def test_forecast_lines_name_every_term_and_fit_the_panel():
    attacker = light(apt=3, magic_modifier=8, status="tired", two_handed=True, abilities=["crush", "juggernaut"])
    lines = table(attacker, dark(status=["surprised", "poor position"])).forecast("Ada", "attack", "Foe").lines
    assert max(map(len, lines)) <= 40
    assert all(term in " ".join(lines) for term in ("+d8", "+20 Speed Gap", "×3 Crush", "−25 surprised", "×0.25"))
