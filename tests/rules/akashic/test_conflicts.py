import pytest

from tests.rules.akashic.duel import badges, damage, dark, duel_damage, light, table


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


@pytest.mark.parametrize(("ability", "answer"), [("skilled", "skilled"), ("skilful dodge", "dodge")])
@pytest.mark.parametrize(
    ("sure", "tier", "rank", "enemy_tier", "dealt"),
    [
        ("keen edge", "story", "ability", "myth", 0),
        ("keen edge", "myth", "ability", "myth", 10),
        ("written in stone", "myth", "super", "epic", 0),
        ("keen edge", "divinity", "super", "story", 0),
    ],
)
def test_a_negation_that_can_win_or_draw_its_conflict_is_offered(ability, answer, sure, tier, rank, enemy_tier, dealt):
    defender = dark(apt=4, abilities={"name": ability, "rank": rank}, growth_affinity=enemy_tier, base_resilience=90)
    battle = table(light(apt=4, abilities=sure, growth_affinity=tier), defender)
    assert damage(battle, defense=answer) == dealt
    battle.do("Ada", "attack", "Foe", answers=[answer])
    assert 1000 - battle.health("Foe") == dealt
    assert ("both fail" if dealt else f"{ability.title()} beats") in battle.log


@pytest.mark.parametrize(("ability", "answer"), [("skilled", "skilled"), ("skilful dodge", "dodge")])
@pytest.mark.parametrize(("sure", "tier"), [("written in stone", "story maker"), ("keen edge", "epic")])
def test_a_negation_that_must_lose_is_not_offered_and_the_log_says_why(ability, answer, sure, tier):
    battle = table(
        light(apt=4, abilities=sure, growth_affinity=tier), dark(apt=4, abilities=ability, base_resilience=0)
    )
    assert damage(battle, defense=answer) == 100
    battle.do("Ada", "attack", "Foe")
    assert (battle.health("Foe"), battle.asked, battle.order().count("Foe")) == (900, [], 4)
    assert f"{sure} beats {ability}" in battle.log.lower()


def test_a_drawn_negation_does_not_save_an_area_and_spends_the_guarantee():
    nova = {"name": "Nova", "base_damage": 80, "radius": 1, "abilities": {"name": "keen edge", "uses": 1}}
    battle = table(light(apt=2, spells=nova), dark("Near", "G4", apt=2), dark(at="G3", apt=2, abilities="skilled"))
    battle.do("Ada", "spell:nova", at="G3", answers=["skilled"])
    assert (battle.health("Foe"), battle.health("Near"), badges(battle, "Ada")) == (970, 970, [])


def test_the_ai_is_not_advised_to_pay_for_a_draw_that_changes_nothing():
    battle = table(light(apt=2, abilities="keen edge"), dark(health=50, apt=2, abilities="skilled"), dark("Pal", "A1"))
    battle.do("Ada", "attack", "Foe")
    assert max(battle.asked[0].choices, key=lambda choice: choice.worth).id == "none"
