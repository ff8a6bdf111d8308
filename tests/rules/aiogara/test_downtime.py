import pytest

from tactics.campaign.members import Member
from tactics.campaign.party import PartyRules
from tactics.engine.rulebook.registry import book_named
from tests.rules.aiogara.duel import EMBER, armor, duel, weapon

BOOK = book_named("aiogara")
RULES = PartyRules(BOOK, {})
SLEET = {"name": "Sleet", "element": "water", "damage": 6}


def member(**fields):
    sheet = RULES.checked(fields)
    return Member(name="A", sheet=sheet, first_sheet=sheet)


def sheet(of):
    return RULES.veteran(of).sheet


def offers(to):
    return {purchase.name: (purchase, after) for purchase, after in RULES.purchases(to)}


def after_battle(who):
    return RULES.after_battle(who, sheet(who), 0)


def test_levels_add_a_tenth_of_health_and_a_twentieth_of_the_best_damage():
    first = member(health=25, weapon=weapon("blade", 20), spare_weapons=["lance"])
    grown = sheet(RULES.levelled(first, 4))
    assert (grown.health, grown.weapon.damage, grown.spare_weapons[0].damage) == (35, 24, 12)


def test_a_casters_levels_go_by_her_spells():
    first = member(crystals=[4], spells=[EMBER], spell_bonuses={"race": 1})
    assert sheet(RULES.levelled(first, 6)).spell_bonuses.total == 4


def test_a_second_specialization_takes_three_levels():
    novice = member(crystals=[4], spells=[EMBER, SLEET])
    adept = offers(novice)["Specialize in fire"][1]
    assert "Specialize in water" not in offers(RULES.levelled(adept, 2))
    assert sheet(offers(RULES.levelled(adept, 3))["Specialize in water"][1]).specialization == ("fire", "water")


def test_a_breather_refills_half_of_each_crystal_and_a_rest_all():
    drained = member(crystals=[5, 4], drawn=[5, 1])
    assert sheet(after_battle(drained)).charges_left == (3, 4)
    assert sheet(RULES.rested(drained, 0)).charges_left == (5, 4)
    purchase, after = offers(drained)["Recharge"]
    assert (purchase.cost, sheet(after).charges_left) == (6, (5, 4))


def test_a_battle_starts_with_what_is_left_and_can_regain_the_rest():
    seep = {"name": "Seep", "effects": [{"do": "gain", "resource": "charges", "amount": 9}]}
    table = duel({"crystals": [5], "drawn": [4], "spells": [EMBER], "abilities": [seep]})
    assert table.game.actions(table["A"])["cast ember"].refusal == "no crystal holds 2 charges"
    table.do("A", "ability:seep")
    assert BOOK.gm.survivor(table.game, table["A"]).charges_left == (5,)


def test_drawing_more_than_the_crystals_hold_is_warned_of():
    warnings = BOOK.sheets.warnings(sheet(member(crystals=[2], drawn=[1, 1])), RULES.house)
    assert list(warnings) == ["more charges are drawn than its crystals hold"]


def test_a_breather_mends_wear_but_not_crippled_armor():
    assert sheet(after_battle(member(armor=armor("heavy", 7, wear=3)))).armor.wear == 1
    crippled = after_battle(member(armor=armor("heavy", 7, wear=5)))
    assert RULES.card(crippled).state == ("armor crippled",)
    purchase, repaired = offers(crippled)["Repair armor"]
    assert purchase.cost == 10
    assert RULES.card(repaired).state == RULES.card(RULES.rested(crippled, 0)).state == ()


def test_her_own_kind_of_potion_can_be_bought_again():
    first = member(potions=[{"name": "Gran's Own", "amount": 25}])
    purchase, after = offers(first.but(sheet=first.sheet | {"potions": []}))["Gran's Own"]
    assert (purchase.cost, sheet(after).potions) == (12, sheet(first).potions)


def test_a_spare_is_of_a_type_that_she_lacks():
    offered = offers(member(weapon=weapon("blade", 10)))
    (spare,) = sheet(offered["Half-pike"][1]).spare_weapons
    assert (spare.type, spare.damage) == ("lance", 8)
    assert "Hanger" not in offered


@pytest.mark.parametrize(("weight", "best"), [("light", 3), ("standard", 6), ("heavy", 9)])
def test_armor_is_reinforced_up_to_the_best_of_its_class(weight, best):
    reinforced = offers(member(armor=armor(weight, best - 1)))["Reinforce armor"][1]
    assert sheet(reinforced).armor.rating == best
    assert "Reinforce armor" not in offers(reinforced)


def test_nothing_can_be_bought_for_ever():
    buyer = member(crystals=[4], spells=[EMBER], injury=19)
    for _ in range(50):
        if offered := RULES.purchases(buyer):
            buyer = offered[0][1]
    assert RULES.purchases(buyer) == []
    assert (len(sheet(buyer).potions), sheet(buyer).crystals) == (2, (4, 4, 4))


def test_a_staff_does_not_make_a_fighter():
    assert RULES.tags(member(**BOOK.roster["cinderwright"])) == ("caster",)
    assert RULES.tags(member(**BOOK.roster["outrider"])) == ("fighter", "melee", "armored", "plated", "mounted")
