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
    ("first", "second", "damage"), [("Ankle Work", "Bad Sportsmanship", 14), ("Kindling", "Bellows", 15)]
)
def test_one_reward_sets_up_another(first, second, damage):
    table = duel(holding(MAGE | {"actions": 2}, first, second))
    table.do("A", "cast ember", "B")
    assert percents(table, "cast ember") == {damage: 100}


def test_a_reply_heals():
    table = duel(holding(SWORD | {"injury": 50}, "Right of Reply", "Leech Oil"), SWORD)
    table.do("A", "attack", "B", faces=[100])
    table.skip_to("B")
    table.do("B", "attack", "A", faces=[100, 1])
    assert (table.health("A"), table.health("B")) == (53, 90)


def test_both_hits_of_a_double_entry_heal():
    table = duel(holding(SWORD | {"injury": 50}, "Double Entry", "Leech Oil"))
    table.do("A", "ability:double_entry", "B", faces=[1, 1])
    assert (table.health("A"), table.health("B")) == (56, 80)


def test_a_seep_pays_for_an_echo():
    table = duel(holding(MAGE, "Seep Crystal", "Echo Crystal"))
    table.do("A", "cast ember", "B")
    table.next_turn()
    assert (table.health("B"), table.game.world.get(table["A"], Inventory).crystals) == (85, (4,))


def test_slates_keep_the_defensive_mode_that_a_slow_temper_needs():
    table = duel(holding(SWORD, "Slow Temper", "Pocketful of Slates"), SWORD)
    table.do("A", "ability:pocketful_of_slates", "B")
    table.skip_to("B")
    table.do("B", "attack", "A", faces=[1])
    table.skip_to("A")
    assert (table.health("A"), table.health("B"), max(percents(table))) == (95, 97, 20)


def test_a_mule_adds_to_a_first_impression():
    on_foot, riding = (holding(SWORD, "First Impression", *more) for more in ((), ("Impounded Mule",)))
    assert max(percents(duel(on_foot))) == 13
    assert max(percents(duel(riding))) >= 17


def test_a_free_attack_rattles_the_one_who_comes():
    table = duel(holding(SWORD, "Right of Way", "Ringing Ears"), SWORD | {"at": "H3"})
    table.skip_to("B")
    table.do("B", "move", at="D3", faces=[1])
    assert "rattled" in statuses(table, "B")


def test_the_sluice_cracks_the_kiln():
    table = set_piece("Number Four Kiln", at="H3")
    before = table.health("The Kiln")
    table.do("A", "move", at="H1")
    assert (before - table.health("The Kiln"), statuses(table, "The Kiln")) == (20, {"crippled"})


def test_the_margrave_is_unhorsed_at_half_health():
    table = set_piece("The Appeal")
    table.submit(SetHealth(unit="The Margrave", to=20))
    sheet = table.game.world.get(table["The Margrave"], Character)
    assert (sheet.mounted, sheet.actions, sheet.weapon.type, sheet.worn) == (False, 2, "blade", None)


def test_the_racks_shield_the_auditor_and_hurt_her_as_they_break():
    table = set_piece("The Final Audit")
    before, shield = table.health("The Auditor"), 7
    table.submit(SetHealth(unit="North Rack", to=0))
    assert before - table.health("The Auditor") == 30 - shield
