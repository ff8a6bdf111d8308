import pytest

from tactics.campaign.party import PartyRules
from tactics.campaign.run.content import Fighter
from tactics.engine.rulebook.registry import book_named
from tactics.rules.magitech.house import House
from tactics.rules.magitech.sheet import Character, warnings
from tests.rules.magitech.duel import duel, hits

BOOK = book_named("magitech")
RULES = PartyRules(BOOK, {})


def member(sheet="marine", **fields):
    return Fighter(name="Ada", sheet=RULES.checked(BOOK.roster[sheet] | fields)).as_member()


def offered(to, rules=RULES):
    return {purchase.name: (purchase, after) for purchase, after in rules.purchases(to)}


def buy(to, *names):
    for name in names:
        to = offered(to)[name][1]
    return to


@pytest.mark.parametrize(
    ("levels", "level", "health", "skill", "points"),
    [(1, 2, 21, 3, 0), (3, 4, 25, 4, 0), (4, 5, 27, 4, 1), (19, 20, 57, 9, 4), (30, 20, 57, 9, 4)],
)
def test_levels_add_hit_points_dice_and_defense_points_up_to_the_top(levels, level, health, skill, points):
    grown = RULES.levelled(member(), levels)
    assert (RULES.level(grown), RULES.vitals(grown).max_health) == (level, health)
    assert ([each["skill"] for each in grown.sheet["attacks"]], grown.sheet["earned_defense"]) == ([skill] * 2, points)


def test_a_sheet_with_its_own_health_and_pools_grows_too_but_a_flat_heal_stays_flat():
    attacks = [{"name": "Gun", "dice": 4}, {"name": "Storm", "dice": 100}]
    aid = [{"name": "Pill", "dice": 0}, {"name": "Kit", "dice": 2}]
    sheet = RULES.levelled(member(health=30, attacks=attacks, aid=aid), 3).sheet
    assert (sheet["health"], [each["dice"] for each in (*sheet["attacks"], *sheet["aid"])]) == (36, [5, 100, 0, 3])


def test_a_defense_point_is_spent_once_and_never_past_the_attribute():
    assert "Brace +1" not in offered(member())
    grown = RULES.levelled(member(), 4)
    assert RULES.card(grown).state == ("1 defense point to spend",)
    assert "Dodge +1" not in offered(grown) and "Dodge +1" in offered(buy(grown, "Agility +1"))
    spent = buy(grown, "Brace +1")
    assert (spent.sheet["brace"], RULES.card(spent).state, "Skepticism +1" in offered(spent)) == (3, (), False)
    assert list(warnings(Character.read(spent.sheet), House())) == []


@pytest.mark.parametrize(
    ("name", "costs"),
    [("Armor +1", [25, 50, 75]), ("Magic resistance +1", [40, 80]), ("Fire charm", [15]), ("Will +1", [0, 0, 0])],
)
def test_what_is_bought_again_has_a_price_and_an_end(name, costs):
    buyer, paid = member("gale-rider"), []
    while name in (wares := offered(buyer)):
        purchase, buyer = wares[name]
        paid.append(purchase.cost)
    assert paid == costs


def test_she_wears_two_charms_and_keeps_her_own_resistances():
    charmed = buy(member("gale-rider"), "Fire charm", "Void charm")
    resisted = {name: points for name, points in charmed.sheet["resistances"].items() if points}
    assert resisted == {"fire": 4, "void": 4, "air": 3}
    assert [name for name in offered(charmed) if "charm" in name] == []


def test_a_mastery_comes_before_two_drills_and_a_ward_has_neither():
    assert [name for name in offered(member("mender")) if name.endswith(("mastery", "drill"))] == [
        "Wither mastery",
        "Knit drill",
    ]
    trained = buy(member(), "Bayonet mastery", "Bayonet drill", "Bayonet drill")
    assert [(each["skill"], each["mastery"]) for each in trained.sheet["attacks"]] == [(3, True), (5, True)]
    assert "Bayonet drill" not in offered(trained)


def test_treatment_restores_half_at_the_house_price():
    purchase, after = offered(member(injury=15), PartyRules(BOOK, {"treatment_price": 7}))["Treatment"]
    assert (purchase.cost, RULES.vitals(after).health) == (7, 14)


@pytest.mark.parametrize(("injury", "dead", "health"), [(11, False, 1), (12, True, 0)])
def test_the_disabled_come_round_and_the_dead_do_not(injury, dead, health):
    table = duel(bo={"injury": injury})
    table.do("Ada", "use gun", "Bo", faces=hits(3))
    after = RULES.after_battle(member(), BOOK.gm.survivor(table.game, table["Bo"]), 0)
    assert (after.dead, RULES.vitals(after).health) == (dead, health)


@pytest.mark.parametrize(
    ("sheet", "tags"),
    [
        ("bulwark", ("melee", "armored")),
        ("cinder-mage", ("ranged", "caster", "bursts")),
        ("mender", ("ranged", "caster", "healer")),
    ],
)
def test_a_sheet_earns_its_tags(sheet, tags):
    assert RULES.tags(member(sheet)) == tags
