import pytest

from tests.rules.akashic.duel import dark, duel_damage, light, table


def test_a_guarantee_gets_its_share_through_any_resilience():
    assert duel_damage({"abilities": "keen edge"}, {"base_resilience": 900}) == 25


def test_a_ward_is_used_up_by_the_first_hit_that_would_hurt():
    battle = table(light("Weak", "C4", base_damage=1), light(), light("Third", "C2"), dark(abilities="glass veil"))
    for name in ("Weak", "Ada", "Third"):
        battle.do(name, "attack", "Foe")
    assert battle.health("Foe") == 950
    assert "Glass Veil nullifies it" in battle.log


@pytest.mark.parametrize(
    ("sure", "tier", "ward", "enemy_tier", "dealt"),
    [
        ("keen edge", "story", "glass veil", "legend maker", 25),
        ("keen edge", "epic", "glass veil", "divinity", 0),
        ("keen edge", "myth", "glass veil", "myth", 10),
        ("written in stone", "story maker", "glass veil", "divinity", 50),
        ("keen edge", "divinity", "unwritten hour", "story maker", 0),
        ("written in stone", "legend", "unwritten hour", "myth", 50),
        ("written in stone", "myth", "unwritten hour", "myth", 10),
    ],
)
def test_a_conflict_goes_by_rank_then_growth_affinity_and_equals_both_fail(sure, tier, ward, enemy_tier, dealt):
    attacker = light(abilities=sure, growth_affinity=tier)
    battle = table(attacker, dark(abilities=ward, growth_affinity=enemy_tier, base_resilience=90))
    battle.do("Ada", "attack", "Foe")
    assert 1000 - battle.health("Foe") == dealt
    assert ("both fail" if tier == enemy_tier else " beats ") in battle.log
