import pytest

from tests.rules.overcharge.duel import under_attack


@pytest.mark.parametrize(
    ("faces", "rin", "shade"),
    [([4, 5, 2], 12, 12 - 4), ([4, 4, 2, 3], 12 - 5, 12 - 4), ([3, 4, 3], 12 - 5, 12)],
    ids=["a win", "a tie", "a loss"],
)
def test_the_winner_deals_basic_damage_and_in_a_tie_both_do(faces, rin, shade):
    duel = under_attack()
    duel.do("Shade", "attack", "Rin", faces=[4, 4, *faces], answers=["clash"])
    assert (duel.health("Rin"), duel.health("Shade")) == (rin, shade)
    assert duel.refusal("Rin", "attack")


def test_a_clash_can_be_pushed_and_its_points_add_damage():
    duel = under_attack()
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 1, 1, 4, 4, 1], answers=["clash", "push 2"])
    assert (duel.health("Shade"), duel.points("Rin")) == (12 - 5, 2)


def test_whoever_loses_a_clash_for_an_ally_takes_the_hit():
    duel = under_attack()
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 1, 1, 3], answers=["clash 3"])
    assert (duel.health("Rin"), duel.health("Tomo")) == (12, 7)


def test_each_has_one_clash_a_battle():
    duel = under_attack()
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 5, 5, 1], answers=["clash"])
    duel.round_to("Shade")
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 1])
    assert duel.offered("defend") == ["take", "guard", "cover 3", "clash 3"]


def test_it_replaces_her_defense_so_losing_turns_a_miss_into_a_hit():
    duel = under_attack()
    duel.do("Shade", "attack", "Rin", faces=[2, 2, 1, 1, 1], answers=["clash"])
    assert (duel.health("Rin"), duel.offered("defend")) == (9, ["take", "clash"])


def test_a_house_rule_keeps_it_for_hits():
    duel = under_attack(house_rules={"clash_on_miss": False})
    duel.do("Shade", "attack", "Rin", faces=[2, 2])
    assert duel.topics() == []


def test_a_follow_up_is_kept_if_a_clash_turns_the_miss_into_a_hit():
    duel = under_attack(shade={"effects": "follow up", "actions": 2})
    duel.do("Shade", "attack", "Rin", faces=[2, 2, 1, 1, 1], answers=["follow up", "clash"])
    assert (duel.health("Rin"), duel.points("Shade")) == (9, 0)
    duel.do("Shade", "attack", "Rin", faces=[2, 2, 3, 3, 1], answers=["follow up"])
    assert (duel.health("Rin"), duel.points("Shade")) == (5, 1)


def test_what_an_ally_endured_does_not_soften_the_hit_for_whoever_clashes():
    duel = under_attack({"effects": "resilience", "injury": 10})
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 4, 4, 1, 1, 3], answers=["resilience", "clash 3"])
    assert (duel.health("Rin"), duel.health("Tomo")) == (2, 12 - 5)
