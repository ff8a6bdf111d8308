import pytest

from tactics.campaign.members import Member
from tactics.campaign.party import PartyRules
from tactics.engine.rulebook.registry import book_named
from tactics.rules.overcharge import resources
from tests.rules.overcharge.duel import pair

BOOK = book_named("overcharge")
RULES = PartyRules(BOOK, {})


def member(**fields):
    sheet = RULES.checked({"archetype": "striker"} | fields)
    return Member(name="Rin", sheet=sheet, first_sheet=sheet)


def offered(girl):
    return {purchase.name: (purchase.cost, after) for purchase, after in RULES.purchases(girl)}


def to_learn(girl):
    return [name for name in offered(girl) if name.startswith("Learn")]


@pytest.mark.parametrize(
    ("held", "kept", "told"),
    [(1, 0, "Overcharge clears"), (5, 2, "keeps 2 of 5 Overcharge"), (14, 3, "keeps 3 of 14 Overcharge")],
)
def test_half_of_her_overcharge_outlasts_a_battle_as_the_summary_says(held, kept, told):
    game = pair().game
    resources.set_points(game, 1, held)
    assert BOOK.gm.survivor(game, 1).overcharge == kept
    assert list(BOOK.presentation.aftermath(game, 1)) == [told]


def test_a_survivor_kept_in_a_roster_does_not_stay_at_the_limit():
    held = [6]
    for _ in range(3):
        held.append(BOOK.gm.survivor(pair({"overcharge": held[-1]}).game, 1).overcharge)
    assert held == [6, 3, 1, 0]


@pytest.mark.parametrize(("percent", "kept"), [(0, 0), (100, 6)])
def test_a_house_rule_says_how_much_is_kept(percent, kept):
    game = pair({"overcharge": 6}, house_rules={"overcharge_kept": percent}).game
    assert BOOK.gm.survivor(game, 1).overcharge == kept


def test_she_carries_overcharge_and_wounds_to_her_next_battle_but_not_spent_luck():
    duel = pair({"archetype": "striker", "overcharge": 6, "injury": 8})
    duel.game.uses.spend(1, resources.LUCK)
    assert resources.luck_left(duel.game, 1) == 1
    after = RULES.after_battle(member(), BOOK.gm.survivor(duel.game, 1), 25)
    later = pair({field: after.sheet[field] for field in ("archetype", "overcharge", "injury", "luck")})
    assert (later.points("Rin"), later.health("Rin"), resources.luck_left(later.game, 1)) == (3, 7, 2)
    assert RULES.card(after).state == ("3 Overcharge (−1 defense)",)


def test_a_rest_clears_overcharge_and_so_does_grounding_at_a_price():
    girl = member(overcharge=3)
    cost, grounded = offered(girl)["Grounding"]
    assert (cost, grounded.sheet["overcharge"], RULES.rested(girl, 0).sheet["overcharge"]) == (15, 0, 0)
    assert "Grounding" not in offered(grounded)


def test_treatment_restores_half_of_her_resolve():
    cost, treated = offered(member(injury=10))["Treatment"]
    assert (cost, treated.sheet["injury"]) == (20, 4)


@pytest.mark.parametrize(
    ("gained", "level", "numbers"),
    [(1, 2, [13, 4, 4, 4, 12]), (2, 3, [14, 5, 5, 4, 12]), (3, 4, [15, 5, 5, 5, 13]), (30, 12, [23, 8, 8, 7, 15])],
)
def test_levels_raise_her_numbers_up_to_the_top_level(gained, level, numbers):
    girl = RULES.levelled(member(), gained)
    assert RULES.level(girl) == level
    assert [girl.sheet[field] for field in ("resolve", "attack", "support", "physical", "passive_defense")] == numbers


def test_every_third_level_has_room_for_one_signature_or_effect():
    girl = RULES.levelled(member(signatures="master strike"))
    assert to_learn(girl) == []
    girl = RULES.levelled(girl)
    assert RULES.card(girl).state == ("can learn a signature or effect",)
    cost, girl = offered(girl)["Learn Grand Barrage"]
    assert (cost, girl.sheet["signatures"], to_learn(girl)) == (15, ["master strike", "grand barrage"], [])
    cost, girl = offered(RULES.levelled(girl, 3))["Learn Hero's Will"]
    assert (cost, RULES.vitals(girl).max_health, RULES.card(girl).state) == (45, 19, ())


def test_she_is_not_taught_what_she_has_even_in_secret():
    names = to_learn(RULES.levelled(member(effects="follow up", hidden_abilities="Master Strike"), 2))
    assert len(names) == 8 and not {"Learn Follow Up", "Learn Master Strike"} & set(names)


def test_a_lesson_can_be_had_twice():
    girl = member()
    for _ in range(2):
        _, girl = offered(girl)["Attack +1"]
    assert girl.sheet["attack"] == 6 and "Attack +1" not in offered(girl) and "Support +1" in offered(girl)


def test_her_archetype_and_reach_are_tags():
    assert RULES.tags(member()) == ("striker", "melee")
    assert RULES.tags(member(archetype="none", range=3)) == ("ranged",)


def charms_for(girl):
    return [name for name in offered(girl) if name.endswith("Charm")]


def wearing(charm, **fields):
    return pair({"abilities": offered(member())[charm][1].sheet["abilities"], **fields})


@pytest.mark.parametrize("charm", charms_for(member()))
def test_she_wears_one_charm_and_it_lasts_for_one_battle(charm):
    girl = member(abilities=[{"name": "Hum", "effects": [{"do": "heal", "amount": 1}]}])
    cost, charmed = offered(girl)[charm]
    assert (cost, charms_for(charmed), RULES.card(RULES.rested(charmed, 100)).state) == (10, [], (charm,))
    game = pair({"abilities": charmed.sheet["abilities"]}).game
    after = RULES.after_battle(charmed, BOOK.gm.survivor(game, 1), 0)
    assert (after.sheet["abilities"], len(charms_for(after))) == (girl.sheet["abilities"], 6)


def test_her_own_ability_with_a_charms_name_does_not_fade():
    girl = member(abilities=offered(member())["Star Charm"][1].sheet["abilities"])
    after = RULES.after_battle(girl, BOOK.sheet_type.read(girl.sheet), 0)
    assert after.sheet["abilities"] == girl.sheet["abilities"] and "Star Charm" not in offered(after)


def test_a_star_charm_gives_a_second_signature():
    duel = wearing("Star Charm", signatures="master strike")
    duel.game.uses.spend(1, resources.SIGNATURE)
    duel.game.world.commit()
    duel.do("Rin", "ability:star_charm")
    assert resources.signatures_left(duel.game, 1) == 1


def test_a_rocket_charm_leaves_her_her_action():
    duel = wearing("Rocket Charm")
    duel.do("Rin", "ability:rocket_charm", "Shade")
    assert duel.health("Shade") == 9 and not duel.refusal("Rin", "attack")
