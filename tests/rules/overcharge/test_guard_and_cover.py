import pytest

from tactics.engine.commands.questions import Order, follow_orders
from tests.rules.overcharge.duel import Duel, girl, shadow, under_attack


def test_all_the_answers_to_a_hit_come_in_one_prompt():
    duel = under_attack({"effects": ["resilience", "regeneration"]})
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 1])
    assert duel.offered("defend") == ["take", "guard", "resilience", "regeneration", "cover 3", "clash", "clash 3"]
    assert duel.topics() == ["defend"]


def test_guard_turns_a_narrow_hit_into_a_miss():
    duel = under_attack()
    duel.do("Shade", "attack", "Rin", faces=[4, 5], answers=["guard"])
    assert duel.health("Rin") == 12


def test_guard_takes_two_off_a_hit_that_still_lands():
    duel = under_attack()
    duel.do("Shade", "attack", "Rin", faces=[5, 5, 3], answers=["guard"])
    assert (duel.health("Rin"), duel.topics()) == (12 - 3, ["defend"])


def test_she_is_asked_again_while_the_blow_could_still_put_her_down():
    duel = under_attack({"injury": 8})
    duel.do("Shade", "attack", "Rin", faces=[5, 5, 4, 5, 3], answers=["guard", "cover 3"])
    assert (duel.health("Rin"), duel.health("Tomo")) == (4, 12 - 5)


def test_cover_takes_the_hit_on_support_thirteen_for_free_once_a_round():
    duel = under_attack(shade={"actions": 2})
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 3, 3, 3, 1], answers=["cover 3", "push 1"])
    assert (duel.health("Rin"), duel.health("Tomo"), duel.points("Tomo")) == (12, 9, 1)
    assert not duel.refusal("Tomo", "attack")
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 1])
    assert "cover 3" not in duel.offered("defend")
    duel.round_to("Shade")
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 1])
    assert "cover 3" in duel.offered("defend")


def test_after_a_failed_cover_she_may_still_guard():
    duel = under_attack()
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 4, 4], answers=["cover 3", "guard"])
    assert (duel.health("Rin"), duel.health("Tomo")) == (12, 12)


def test_an_ally_four_cells_away_cannot_help():
    duel = Duel(shadow("Shade", "D3"), girl("Rin", "C3"), girl("Tomo", "C7"))
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 1])
    assert duel.offered("defend") == ["take", "guard", "clash"]


def test_nobody_is_asked_about_a_unit_that_another_plays():
    duel = under_attack(tomo={"control": "player"})
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 1])
    assert [(duel.game.name(each.unit), len(each.choices)) for each in duel.asked] == [("Rin", 3), ("Tomo", 3)]


@pytest.mark.parametrize(("injury", "answer"), [(0, "take"), (8, None)])
def test_standing_orders_can_keep_quiet_until_she_could_go_down(injury, answer):
    duel = under_attack({"injury": injury})
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 1])
    assert follow_orders(duel.question("defend"), dict.fromkeys(duel.game.book.reaction_kinds, Order.TO_SAVE)) == answer


def test_a_cover_after_a_guard_is_offered_and_taken_at_the_full_damage():
    duel = under_attack({"injury": 10})
    duel.do("Shade", "attack", "Rin", faces=[5, 5, 5, 5, 6], answers=["guard", "cover 3"])
    (cover,) = (choice for choice in duel.question("defend").choices if choice.id == "cover 3")
    assert "3–8 damage" in cover.detail and duel.health("Tomo") == 12 - 8
