"""The rewards of a run do what their cards say."""

import pytest

from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out
from tactics.campaign.offers import anyone_can_take
from tactics.campaign.run.loading import load_content
from tactics.engine.commands.edits import SetHealth
from tactics.engine.rulebook.registry import book_named
from tactics.files.drafts.write_back import in_brief
from tests.rules.akashic.duel import damage, dark, light, table

CONTENT = load_content(book_named("akashic"))
RULES = CONTENT.party_rules
ACTIVE = [
    reward.name
    for reward in CONTENT.rewards
    if any(isinstance(each, dict) and "effects" in each and "when" not in each for each in reward.abilities)
]


def holding(*rewards, at="C3", **fields):
    sheet = RULES.checked({"health": 1000, "base_damage": 100, "base_resilience": 50, "weapon_level": 10} | fields)
    for name in rewards:
        sheet = CONTENT.reward(name).applied_to(sheet)
    return light(at=at, **in_brief(RULES.book.sheet_type.read(sheet)))


def foe(name="Foe", at="D3", **fields):
    return dark(name, at, weapon_level=10, **fields)


def test_somebody_can_take_each_reward():
    recruits = [each.as_member() for each in CONTENT.recruits]
    assert [each.name for each in CONTENT.rewards if not anyone_can_take(RULES, recruits, each)] == []


@pytest.mark.parametrize("reward", ACTIVE)
def test_the_ai_uses_each_active_reward(reward):
    ada = holding(reward, health=400, base_resilience=30, weapon_level=7)
    friend = light("Pal", "E4", health=300, injury=220, base_resilience=30)
    foes = (
        dark(name, at, health=400, base_resilience=20, range=6, weapon_level=7)
        for name, at in (("Foe", "H3"), ("Orc", "H4"))
    )
    battle = table(ada, friend, *foes, turn_limit=3)
    play_out(battle.battle, Seats(Level.NORMAL))
    assert f"Ada uses {reward}" in battle.log


@pytest.mark.parametrize(
    ("rewards", "lost"),
    [
        ((), 100),
        (("Overdue Stamp",), 130),
        (("Overdue Stamp", "Late Fee"), 155),
        (("Double Entry",), 100),
        (("Double Entry", "Letter Opener"), 248),
        (("Hot Wax", "Bellows"), 140),
    ],
)
def test_combinations_add_up_over_two_attacks(rewards, lost):
    battle = table(holding(*rewards), foe())
    for _ in range(2):
        battle.skip_to("Ada")
        battle.do("Ada", "attack", "Foe")
    assert 1000 - battle.health("Foe") == lost


def test_a_hooked_enemy_is_open_to_close_reading():
    battle = table(holding("Shelf Hook", "Close Reading"), foe(at="H3"))
    battle.do("Ada", "ability:shelf_hook", "Foe")
    assert damage(battle) == 110


def test_invisible_ink_sets_up_the_opening_line():
    battle = table(holding("Invisible Ink", "Opening Line", range=8), foe(at="H3"))
    assert damage(battle) == 185


def test_a_cliffhanger_gets_her_up_wounded_and_dog_eared():
    battle = table(holding("Cliffhanger", "Dog-Eared"), light("Pal", "A1"), foe())
    battle.submit(SetHealth(unit="Ada", to=1))
    battle.skip_to("Foe")
    battle.do("Foe", "attack", "Ada")
    assert (battle.health("Ada"), damage(battle)) == (350, 85)


def test_red_ink_pays_for_midnight_oil():
    battle = table(holding("Midnight Oil", "Red Ink"), foe())
    battle.do("Ada", "ability:midnight_oil")
    battle.do("Ada", "attack", "Foe")
    assert (battle.health("Ada"), battle.health("Foe")) == (1000, 900)


def test_a_reply_needs_the_attacker_in_reach():
    for reach, health in ((1, 1000), (6, 950)):
        battle = table(holding("Right of Reply", range=reach), foe(at="G3", range=6))
        battle.skip_to("Foe")
        battle.do("Foe", "attack", "Ada")
        assert battle.health("Foe") == health
