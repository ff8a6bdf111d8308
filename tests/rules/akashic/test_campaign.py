"""The rewards of a run do what their cards say."""

import pytest

from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out
from tactics.campaign.offers import anyone_can_take
from tactics.campaign.run.content import entry_named
from tactics.campaign.run.loading import load_content
from tactics.engine.commands.edits import SetHealth
from tactics.engine.rulebook.registry import book_named
from tactics.files.drafts.write_back import in_brief
from tests.rules.akashic.duel import damage, dark, light, place, table
from tests.support import unit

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
        (("Cold Touch",), 145),
        (("Cold Touch", "Passing Bell"), 195),
        (("Two Shadows",), 160),
        (("Two Shadows", "Keyhole Draft"), 400),
        (("Wake Candle", "Chimney Wind"), 160),
        (("Chimney Wind",), 130),
    ],
)
def test_combinations_add_up_over_two_attacks(rewards, lost):
    battle = table(holding(*rewards), foe())
    for _ in range(2):
        battle.skip_to("Ada")
        battle.do("Ada", "attack", "Foe")
    assert 1000 - battle.health("Foe") == lost


def test_a_hooked_enemy_is_open_to_a_blow_over_the_shoulder():
    battle = table(holding("Come Closer", "Over the Shoulder"), foe(at="H3"))
    battle.do("Ada", "ability:come_closer", "Foe")
    assert damage(battle) == 165


def test_a_whiteout_sets_up_a_sudden_chill():
    battle = table(holding("Whiteout", "Sudden Chill", range=8), foe(at="H3"))
    assert damage(battle) == 225


def test_a_revenant_gets_up_wounded_and_hits_harder():
    battle = table(holding("Revenant", "One Foot Over"), light("Pal", "A1"), foe())
    battle.submit(SetHealth(unit="Ada", to=1))
    battle.skip_to("Foe")
    battle.do("Foe", "attack", "Ada")
    assert (battle.health("Ada"), damage(battle)) == (500, 110)


def test_stolen_warmth_pays_for_the_last_match():
    battle = table(holding("Last Match", "Stolen Warmth"), foe())
    battle.do("Ada", "ability:last_match")
    battle.do("Ada", "attack", "Foe")
    assert (battle.health("Ada"), battle.health("Foe")) == (1000, 880)


def test_a_reply_needs_the_attacker_in_reach():
    for reach, health in ((1, 1000), (6, 950)):
        battle = table(holding("Answering Knock", range=reach), foe(at="G3", range=6))
        battle.skip_to("Foe")
        battle.do("Foe", "attack", "Ada")
        assert battle.health("Foe") == health


def test_a_poltergeist_throws_back_one_who_attacks_in_melee():
    battle = table(holding("Poltergeist"), foe())
    battle.skip_to("Foe")
    battle.do("Foe", "attack", "Ada")
    assert place(battle, "Foe").x - place(battle, "Ada").x == 4


def test_the_coat_numbs_an_attacker():
    battle = table(holding("Dead Man's Coat"), foe())
    battle.skip_to("Foe")
    battle.do("Foe", "attack", "Ada")
    battle.skip_to("Foe")
    assert damage(battle, "Foe", "Ada") == 30


def test_a_dredger_hauls_three_cells_and_no_more():
    battle = table(light(), unit("Dredger", "dark", "J3", **CONTENT.enemy("Dredger").sheet))
    battle.skip_to("Dredger")
    start = place(battle, "Ada")
    battle.do("Dredger", "spell:drag_hook", "Ada")
    assert place(battle, "Ada").x - start.x == 3


def test_each_snowman_softens_blows_on_father_from_its_arrival_to_its_fall():
    boss = entry_named("boss", "A Room Kept Ready", CONTENT.acts[0].bosses).scenario
    foes = (unit(each.name, "dark", each.at, reserve=each.reserve, **each.sheet) for each in boss.units)
    triggers = [each.plain() for each in boss.triggers]
    battle = table(
        light(at="Q6", base_damage=122, weapon_level=10), *foes, grid="\n".join(boss.rows), triggers=triggers
    )
    blows = [damage(battle, target="Father")]
    for name, health in (("Father", 400), ("Mister Coal", 0), ("Lady Button", 0)):
        battle.submit(SetHealth(unit=name, to=health))
        blows.append(damage(battle, target="Father"))
    assert blows == [100, 44, 67, 100]
