import pytest

from tactics.campaign.aftermath import after_battle
from tactics.campaign.members import Member
from tactics.campaign.party import PartyRules
from tactics.campaign.ties import tied_only_to
from tactics.engine.rulebook.registry import book_named
from tactics.files.drafts.write_back import in_brief
from tactics.rules.akashic.charms import CHARMS
from tactics.rules.akashic.fighter import fighter_from
from tests.rules.akashic.duel import damage, dark, light, table

RULES = PartyRules(book_named("akashic"), {})


def girl(**fields):
    sheet = RULES.checked({"health": 200, "base_damage": 100, "base_resilience": 50, "magic_modifier": 25} | fields)
    return Member(name="Ada", sheet=sheet, first_sheet=sheet)


def sheet_of(member):
    return RULES.veteran(member).sheet


def fighter_of(member):
    return fighter_from(sheet_of(member), RULES.house)


def wares(member):
    return {purchase.name: (purchase.cost, after) for purchase, after in RULES.purchases(member)}


def after_a_battle(member, **fields):
    return RULES.after_battle(member, sheet_of(member).changed(fields), 0)


@pytest.mark.parametrize(
    ("growth", "health", "spell", "anti_air"),
    [("story maker", 248, (62, 12), 3), ("story", 296, (74, 14), 2), ("epic", 380, (95, 19), 2)],
)
def test_makers_trade_growth_for_abilities(growth, health, spell, anti_air):
    bolt = {"name": "Bolt", "base_damage": 50, "magic_modifier": 10}
    sheet = sheet_of(RULES.levelled(girl(growth_affinity=growth, spells=[bolt], abilities="anti-air | crush"), 6))
    assert (sheet.health, sheet.weapon_level, sheet.spells[0].level) == (health, 7, 7)
    assert (sheet.spells[0].base_damage, sheet.spells[0].magic_modifier) == spell
    assert [each.level for each in sheet.abilities] == [anti_air, 1]


@pytest.mark.parametrize(("written", "apts"), [({}, [1, 2, 2, 3]), ({"apt": 4}, [4, 5, 5, 6])])
def test_apt_rises_at_every_fifth_weapon_level(written, apts):
    assert [fighter_of(RULES.levelled(girl(**written), levels)).apt for levels in (3, 4, 8, 9)] == apts


def test_a_dodge_stops_at_its_least_cost():
    grown = RULES.levelled(girl(growth_affinity="myth maker", abilities="skilful dodge"), 12)
    assert sheet_of(grown).abilities[0].level == 3


@pytest.mark.parametrize(
    "written", [{"flight": 9}, {"flight": 9, "high_speed_combat": 1}, {"abilities": "flight 9 | high speed combat 1"}]
)
def test_high_speed_combat_keeps_up_with_a_born_flyer(written):
    grown = [fighter_of(RULES.levelled(girl(**written), levels)) for levels in (1, 2)]
    assert [(each.flight, each.tracking) for each in grown] == [(10, 1), (11, 2)]


def test_one_on_foot_must_learn_to_track():
    walker = RULES.levelled(girl(), 5)
    assert (fighter_of(walker).flight, fighter_of(walker).tracking) == (0, 0)
    assert fighter_of(wares(walker)["High Speed Combat +1"][1]).tracking == 1


def test_knockouts_tire_her_up_to_a_limit_and_a_rest_or_a_meal_ends_it():
    member, seen = after_a_battle(girl(), injury=198), []
    for _ in range(5):
        seen.append([each.percent for each in sheet_of(member).modifiers])
        member = after_a_battle(member, injury=199)
    assert seen == [[], [-10], [-20], [-30], [-30]]
    assert RULES.can_fight(member) and RULES.card(member).state == ("Story, APT 1", "tired −30% damage")
    price, fed = wares(member)["Hot meal"]
    assert (price, sheet_of(fed).modifiers, sheet_of(RULES.rested(member, 0)).modifiers) == (10, (), ())


def test_a_lasting_injury_outlasts_a_rest_and_surgery_lifts_it():
    limp, eye = {"name": "limp", "percent": -5}, {"name": "lost eye", "percent": -15}
    member = RULES.rested(after_a_battle(girl(modifiers=[limp]), modifiers=[limp, eye]), 100)
    price, mended = wares(member)["Surgery: lost eye"]
    assert (price, [each.name for each in sheet_of(mended).modifiers]) == (30, ["limp"])
    assert "Surgery: limp" not in wares(member)


def test_tempering_is_one_weapon_level_at_once_and_another_for_every_three_gained():
    price, tempered = wares(girl())["Tempering"]
    sheet = sheet_of(tempered)
    assert (price, sheet.weapon_level, sheet.base_damage, sheet.health) == (35, 2, 108, 200)
    assert "Tempering" not in wares(RULES.levelled(tempered, 2))
    assert "Tempering" in wares(RULES.levelled(tempered, 3))


def charmed(name, **fields):
    return light(**in_brief(sheet_of(wares(girl(magic_modifier=0, **fields))[name][1])))


@pytest.mark.parametrize("name", CHARMS.by_name)
def test_she_carries_one_charm_and_a_battle_spends_it(name):
    member = girl(abilities="Anti-Air")
    price, carrying = wares(member)[name]
    assert price == 15
    assert not CHARMS.by_name.keys() & wares(carrying)
    after = after_a_battle(RULES.levelled(carrying, 1))
    assert sheet_of(after).abilities == sheet_of(member).abilities
    assert name in wares(after)


def test_an_ability_of_her_own_is_no_charm():
    member = girl(abilities=[{"name": "Salt Charm", "stat": "damage", "percent": 5}])
    assert "Salt Charm" not in wares(member)
    after = after_a_battle(wares(member)["Bell Charm"][1])
    assert [each.name for each in sheet_of(after).abilities] == ["Salt Charm"]


def test_salt_and_glass_count_once():
    salt, glass = (table(charmed(name, weapon_level=5), dark(weapon_level=5)) for name in ("Salt Charm", "Glass Charm"))
    for _ in range(2):
        salt.skip_to("Foe")
        salt.do("Foe", "attack", "Ada")
        glass.skip_to("Ada")
        glass.do("Ada", "attack", "Foe")
    assert (salt.health("Ada"), glass.health("Foe")) == (150, 820)


def test_iron_keeps_off_stun_fire_and_grounding():
    battle = table(charmed("Iron Charm", flight=3), dark(weapon_abilities="Stun | Burn | Flight Seal"))
    battle.skip_to("Foe")
    battle.do("Foe", "attack", "Ada")
    assert (battle.health("Ada"), battle.log.count("immune")) == (150, 3)


@pytest.mark.parametrize(
    ("name", "targets", "aim", "told"),
    [
        ("Candle Charm", (), {}, "heals 60"),
        ("Bell Charm", ("Foe",), {}, "Foe is stunned"),
        ("Feather Charm", (), {"at": "H3"}, "H3"),
    ],
)
def test_a_charm_that_she_uses_leaves_her_the_action(name, targets, aim, told):
    battle = table(charmed(name, injury=100, range=8), dark(at="F4"))
    battle.do("Ada", f"ability:{name.lower().replace(' ', '_')}", *targets, **aim)
    assert told in battle.log
    battle.do("Ada", "attack", "Foe")
    assert battle.health("Foe") == 950


def test_lessons_raise_one_thing_each():
    spells = [{"name": name, "base_damage": 50} for name in ("Bolt", "Spark")]
    offered = wares(girl(flight=3, spells=spells, abilities="keen edge | twincast"))
    learnt = {name: sheet_of(after) for name, (_, after) in offered.items()}
    assert (learnt["Weapon drill"].base_damage, learnt["Flying lesson"].flight) == (116, 7)
    assert [each.base_damage for each in learnt["Study Spark"].spells] == [50, 66]
    assert [each.level for each in learnt["Practice twincast"].abilities] == [1, 2]


def test_her_sheet_earns_her_tags():
    caster = girl(range=5, growth_affinity="myth maker", spells=[{"name": "Bolt", "base_damage": 50}])
    healer = girl(spells=[{"name": "Mend", "base_damage": 50, "abilities": "heal"}])
    assert (RULES.tags(caster), RULES.tags(healer)) == (("shooter", "caster", "maker"), ("melee",))


def test_an_aria_keeps_the_place_and_the_name_of_one_who_misses_a_battle():
    singer = RULES.levelled(girl(abilities=[{"name": "knights aria", "level": 4, "allies": ["Iris", "Bram"]}]))
    sheet = tied_only_to(RULES.book, singer.sheet, {"ada", "bram"})
    battle = table(light(at="A1", **in_brief(RULES.book.sheet_type.read(sheet))), light("Bram"), dark())
    assert (battle.health("Bram"), damage(battle, "Bram")) == (1000, 60)
    [after] = after_battle(RULES, (singer,), battle.game, "light", 0)
    assert after.sheet == singer.sheet
