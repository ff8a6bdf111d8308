"""The run's combinations and set pieces do what their words say."""

import pytest

from tactics.campaign.run.loading import load_content
from tactics.engine.commands.edits import SetHealth
from tactics.engine.rulebook.registry import book_named
from tactics.rules.aiogara.inventory import Inventory
from tactics.rules.aiogara.sheet import Character
from tests.rules.aiogara.duel import EMBER, duel, percents, statuses, weapon
from tests.support import Table, unit

CONTENT = load_content(book_named("aiogara"))
SWORD = {"weapon": weapon("blade")}
MAGE = {"crystals": [6], "spells": [EMBER | {"damage": 10}]}
CLOAK = "ability:dust_cloak"


def holding(fields, *rewards):
    sheet = CONTENT.party_rules.checked({"health": 100, **fields})
    for name in rewards:
        sheet = CONTENT.reward(name).applied_to(sheet)
    return sheet


def set_piece(name, at="B5"):
    scenario = next(boss.scenario for act in CONTENT.acts for boss in act.bosses if boss.name == name)
    units = {u.group or u.name: u for u in scenario.units}
    units = [unit(name, u.side, u.at, reserve=u.reserve, **u.sheet) for name, u in units.items()]
    fields = {"grid": "\n".join(scenario.rows), "triggers": scenario.plain()["triggers"]}
    return Table("aiogara", unit("A", "squad", at, health=500), *units, **fields)


@pytest.mark.parametrize(
    ("first", "second", "damage"), [("Creeping Frost", "Hunter's Eye", 17 + 2), ("Kindling", "Bellows", 18)]
)
def test_one_reward_sets_up_another(first, second, damage):
    table = duel(holding(MAGE | {"actions": 2}, first, second))
    table.do("A", "cast ember", "B")
    assert percents(table, "cast ember") == {damage: 100}


def test_a_reply_heals():
    table = duel(holding(SWORD | {"injury": 50}, "Blow for Blow", "Willow Charm"), SWORD)
    table.do("A", "attack", "B", faces=[100])
    table.skip_to("B")
    table.do("B", "attack", "A", faces=[100, 1])
    assert (table.health("A"), table.health("B")) == (55, 90)


def test_every_hit_of_a_threshing_stroke_heals():
    table = duel(holding(SWORD | {"injury": 50}, "Threshing Stroke", "Willow Charm"))
    table.do("A", "ability:threshing_stroke", "B", faces=[1, 1, 1])
    assert (table.health("A"), table.health("B")) == (65, 70)


def test_dew_pays_for_an_echo():
    table = duel(holding(MAGE, "Dew Crystal", "Echo Crystal"))
    table.do("A", "cast ember", "B")
    table.next_turn()
    assert (table.health("B"), table.game.world.get(table["A"], Inventory).crystals) == (80, (4,))


def test_slates_keep_the_defensive_mode_that_a_gathering_storm_needs():
    table = duel(holding(SWORD, "Gathering Storm", "Pocketful of Slates"), SWORD)
    table.do("A", "ability:pocketful_of_slates", "B")
    table.skip_to("B")
    table.do("B", "attack", "A", faces=[1])
    table.skip_to("A")
    assert (table.health("A"), table.health("B"), max(percents(table))) == (95, 95, 20)


def test_a_mule_adds_to_first_light():
    on_foot, riding = (holding(SWORD, "First Light", *more) for more in ((), ("Miller's Mule",)))
    assert max(percents(duel(on_foot))) == 17
    assert max(percents(duel(riding))) >= 21


def test_a_free_attack_rattles_the_one_who_comes():
    table = duel(holding(SWORD, "Gatekeeper's Watch", "Ringing Ears"), SWORD | {"at": "H3"})
    table.skip_to("B")
    table.do("B", "move", at="D3", faces=[1])
    assert "rattled" in statuses(table, "B")


def test_a_wedge_deals_full_damage_through_defensive_mode():
    table = duel(holding(SWORD, "Quarry Wedge"), SWORD)
    table.next_turn()
    assert (statuses(table, "B"), max(percents(table))) == ({"defending"}, 10)


def test_a_gale_sends_an_enemy_back_onto_the_free_attack():
    table = duel(holding(SWORD, "Gale Horn", "Gatekeeper's Watch"), SWORD)
    table.do("A", "ability:gale_horn")
    table.skip_to("B")
    table.do("B", "move", at="E3", faces=[1])
    assert table.health("B") == 86


def test_a_tinkers_hammer_mends_and_shields():
    armor = {"armor": {"class": "light", "rating": 4, "crippled": True}}
    table = duel(holding(SWORD | armor, "Tinker's Hammer"), SWORD)
    table.do("A", "ability:tinker's_hammer")
    assert "crippled" not in statuses(table, "A")
    table.do("A", "attack", "B", faces=[100])
    table.skip_to("B")
    table.do("B", "attack", "A", faces=[1])
    assert table.health("A") == 100


def test_lightning_forks():
    table = Table(
        "aiogara",
        unit("A", "squad", "B3", **holding(MAGE, "Forked Lightning")),
        *(unit(name, "enemy", at, health=20) for name, at in (("B", "E2"), ("C", "E4"))),
    )
    table.do("A", "ability:forked_lightning", "B", "C")
    assert (table.health("B"), table.health("C")) == (12, 12)


@pytest.mark.parametrize(("friend_at", "answers", "damage"), [("A1", [CLOAK], 6), ("E3", [], 10)])
def test_flanking_gets_through_the_dowsers_cloak(friend_at, answers, damage):
    crake = CONTENT.enemy("Dowser Crake").sheet
    squad = (unit(name, "squad", at, weapon=weapon("blunt")) for name, at in (("A", "C3"), ("B", friend_at)))
    table = Table("aiogara", *squad, unit("Crake", "enemy", "D3", **crake))
    table.do("A", "attack", "Crake", faces=[1], answers=answers)
    assert crake["health"] - table.health("Crake") == damage


def test_gudges_nephews_come_at_the_first_blow():
    table = set_piece("Gudge's Bridge")
    table.submit(SetHealth(unit="Gudge", to=table.health("Gudge") - 5))
    assert all(table.game.units.stands(table[name]) for name in ("Wick", "Sprat"))


def test_the_sluice_cracks_the_kiln():
    table = set_piece("The Walking Kiln", at="H3")
    before = table.health("Kiln")
    table.do("A", "move", at="H1")
    assert (before - table.health("Kiln"), statuses(table, "Kiln")) == (20, {"crippled"})


def test_the_margrave_is_unhorsed_at_half_health():
    table = set_piece("The Margrave's Ride")
    table.submit(SetHealth(unit="Margrave", to=20))
    sheet = table.game.world.get(table["Margrave"], Character)
    assert (sheet.mounted, sheet.actions, sheet.weapon.type, sheet.worn) == (False, 2, "blade", None)


def test_the_racks_shield_the_engine_and_hurt_it_as_they_break():
    table = set_piece("The Storm Engine")
    before, shield = table.health("Storm Engine"), 7
    table.submit(SetHealth(unit="North Rack", to=0))
    assert before - table.health("Storm Engine") == 30 - shield
