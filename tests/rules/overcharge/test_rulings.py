import pytest

from tactics.engine.commands.edits import Ruling
from tactics.engine.errors import Refused
from tests.rules.overcharge.duel import pair


def rule(duel, ruling, faces=None, target=None, **options):
    step = duel.submit(Ruling(ruling=ruling, unit="Rin", target=target, options=options), faces=faces)
    return "\n".join(event.text for event in step.events)


@pytest.mark.parametrize(
    ("ruling", "verdict"),
    [
        ("awareness", "succeeds, 13 against 12"),
        ("read a person", "succeeds with a raise, 15 against 12"),
        ("read a situation", "succeeds, 15 against 14"),
    ],
)
def test_the_gm_calls_each_challenge_on_its_attribute_and_tn(ruling, verdict):
    assert verdict in rule(pair({"finesse": 5, "social": 7}), ruling, [4, 4])


@pytest.mark.parametrize(("ruling", "total"), [("go fast", 14), ("stealth", 13), ("read a liar", 15)])
def test_opposed_challenges_use_their_attribute(ruling, total):
    duel = pair({"physical": 6, "finesse": 5, "social": 7})
    assert f"wins, {total} against {total - 1}" in rule(duel, ruling, [4, total - 9, 4, 4], "Shade").replace(
        " with a raise", ""
    )


def test_subtle_magic_gives_two_and_blatant_magic_wins_with_no_roll():
    assert "succeeds, 14 against 14" in rule(pair(), "read a situation", [4, 4], magic="subtle")
    assert "wins the Go Fast" in rule(pair(), "go fast", [], "Shade", magic="blatant")


def test_only_magical_rolls_take_overcharge():
    duel = pair()
    with pytest.raises(Refused, match="only Attack and Support"):
        rule(duel, "challenge", attribute="physical", overcharge=1)
    assert "20 against 20" in rule(duel, "challenge", [6, 4, 5, 1], attribute="support", tn=20, overcharge=1)
    assert duel.points("Rin") == 2


def test_sorcery_for_any_effect_needs_its_raises():
    told = rule(pair(), "sorcery", [5, 5], effect="a bridge of light", raises=1)
    assert "a bridge of light" in told and "fails, 14 against 16" in told


def test_a_named_modifier_counts_until_it_is_set_to_zero():
    duel = pair()
    plain = duel.hit_chance("Rin", "Shade")
    rule(duel, "modifier", name="High ground", amount=2)
    assert "+2 High ground" in duel.forecast("Rin", "attack", "Shade").lines[0]
    assert duel.hit_chance("Rin", "Shade") > plain
    rule(duel, "modifier", name="high ground", amount=0)
    assert duel.hit_chance("Rin", "Shade") == plain


def test_the_gm_sets_overcharge_and_refreshes_luck():
    duel = pair({"luck": 1, "overcharge": 3})
    rule(duel, "overcharge", points=1)
    duel.do("Rin", "attack", "Shade", faces=[3, 3, 1], answers=["luck"])
    rule(duel, "luck")
    assert [gauge[:3] for gauge in list(duel.game.book.presentation.gauges(duel.game, duel["Rin"]))[1:]] == [
        ("Overcharge", 1, 6),
        ("Luck", 1, 1),
    ]


def test_a_modifier_can_run_out_and_the_summary_names_one_that_has_not():
    duel = pair()
    rule(duel, "modifier", name="Smoke", amount=-2, turns=1)
    rule(duel, "modifier", name="Oath", amount=1, to="damage")
    duel.next_turn()
    presentation = duel.game.book.presentation
    assert list(presentation.badges(duel.game, 1)) == ["defense 12"]
    assert duel.game.conditions.in_words(1) == ["Oath +1 to damage"]
    assert list(presentation.aftermath(duel.game, 1)) == ["Oath +1 to damage ends with the battle"]
