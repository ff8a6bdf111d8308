import pytest

from tactics.campaign.members import Member
from tactics.campaign.offers import wares_for
from tactics.campaign.party import PartyRules
from tactics.engine.rulebook.downtime import PurchaseKind
from tactics.engine.rulebook.registry import book_named

RULES = PartyRules(book_named("nanoha"), {})


def member(**fields):
    """By default she has 10 boxes, and has spent 10 CP of 25."""
    sheet = RULES.checked({"level": 5, "reflex": 6, "health": 5, "processing": 5, "power": 6} | fields)
    return Member(name="Ava", sheet=sheet, first_sheet=sheet)


def wares(her):
    return {purchase.name: (purchase, after) for purchase, after in RULES.purchases(her)}


def after_battle(her, **carried):
    return RULES.after_battle(her, RULES.veteran(her).sheet.changed(carried), 0)


def test_a_level_gives_a_rank_and_a_point_and_every_third_a_box():
    cards = [RULES.card(RULES.levelled(member(), levels)) for levels in (0, 2, 3)]
    assert [(card.level, card.max_health, *card.state) for card in cards] == [
        (5, 10, "rank B", "15 CP to spend"),
        (7, 10, "rank A-", "17 CP to spend"),
        (8, 11, "rank A", "18 CP to spend"),
    ]


def test_boxes_stop_coming_off_the_scale():
    assert RULES.vitals(RULES.levelled(member(level=22), 9)).max_health == 11


def test_crippling_costs_a_level_and_its_point_for_good():
    card = RULES.card(RULES.rested(member(levels_lost=1, health_lost=1), 100))
    assert (card.level, card.max_health, card.state[:2]) == (4, 8, ("rank B-", "14 CP to spend"))


def test_a_breather_reloads_and_dresses_two_wounds_but_cures_none():
    her = after_battle(member(perks=["cartridge system"]), wounds=["A", "L", "T"], cartridges_spent=4)
    assert (her.sheet["wounds"], her.sheet["cartridges_spent"]) == (["Am", "Lm", "T"], 0)


def test_a_companion_keeps_her_master():
    assert after_battle(member(species="familiar", master="Bo"), master=None).sheet["master"] == "Bo"


def test_a_device_is_mended_by_its_meister_a_rest_or_a_repair():
    broken = after_battle(member(), devices_shattered=1)
    repair, repaired = wares(broken)["Repair"]
    meister = after_battle(member(perks=["device meister"]), devices_shattered=1)
    everyone = (broken, repaired, meister, RULES.rested(broken, 0))
    assert ([each.sheet["devices_shattered"] for each in everyone], repair.cost) == ([1, 0, 0, 0], 15)


def test_mending_clears_non_lethal_boxes_and_then_the_gravest_wounds():
    her = RULES.mended(member(wounds=["A", "H"], injury=4), 30)
    assert (her.sheet["wounds"], RULES.vitals(her).health) == (["A"], 9)


@pytest.mark.parametrize("fields", [{}, {"species": "machine"}, {"wounds": ["T"] * 9}])
def test_harm_between_battles_leaves_one_box(fields):
    assert RULES.vitals(RULES.mended(member(**fields), -100)) == (1, 10, True)


def test_treatment_cures_one_wound_and_first_aid_mitigates_all():
    offered = wares(member(wounds=["A", "T"]))
    assert [(offered[name][0].cost, offered[name][1].sheet["wounds"]) for name in ("Treatment", "First aid")] == [
        (10, ["A"]),
        (5, ["Am", "Tm"]),
    ]
    assert "Maintenance" in wares(member(species="cyborg", wounds=["A"]))


def test_she_leaves_adult_mode_once_a_child_can_bear_her_wounds():
    her = after_battle(member(perks=["child physique", "adult mode"]), wounds=["L"] * 5, adult_mode=True)
    assert (her.sheet["adult_mode"], wares(her)["Treatment"][1].sheet["adult_mode"]) == (True, False)


def test_points_buy_scores_and_merits_at_the_prices_of_creation():
    offered = wares(member(perks=["aerial mage"], strength=7, level=4))
    names = ("HEA +1", "REF +1", "Sharpshooter", "Aerial Ace", "Intelligent Device")
    assert [offered[name][0].own_cost for name in names] == ["1 CP", "2 CP", "2 CP", "5 CP", "2 CP"]
    assert not [each for each, _ in wares(offered["Aerial Ace"][1]).values() if each.own_cost]


def test_the_tenth_point_is_a_lesson_and_a_capped_score_is_not_sold():
    offered = wares(member(strength=9, reflex=9, level=20, perks=["one-eyed"]))
    assert (offered["STR +1"][0].kind, offered["STR +1"][0].own_cost) == (PurchaseKind.TRAINING, "3 CP")
    assert "REF +1" not in offered


def test_merits_of_creation_are_never_sold():
    offered = wares(member(species="cyborg", system="ancient belka", level=20))
    assert "Healer" in offered
    assert offered.keys().isdisjoint({"Inherent Skill", "Mana Conversion Affinity", "Unison Capacity"})


def test_a_jacket_form_costs_a_point_and_credits_and_is_sold_once():
    jacket, after = wares(member())["Bulwark Jacket"]
    assert (jacket.cost, jacket.own_cost) == (32, "1 CP")
    assert "Bulwark Jacket" not in wares(after)


def test_spells_of_her_school_are_sold_and_others_taught_as_her_level_allows():
    assert "Meridian Beam" not in wares(member())
    offered = wares(RULES.levelled(member(), 2))
    assert [(offered[name][0].kind, offered[name][0].cost) for name in ("Meridian Beam", "Ribbon Snare")] == [
        (PurchaseKind.UPGRADE, 36),
        (PurchaseKind.TRAINING, 0),
    ]


def test_processing_limits_how_many_spells_she_learns():
    her = member(processing=1, spells=["Glint Shot"])
    assert "Opal Dome" not in wares(wares(her)["Arc Wire"][1])


def test_a_drill_gives_two_points():
    assert "17 CP to spend" in RULES.card(wares(member())["Drill"][1]).state


@pytest.mark.parametrize("name", ["lynx-familiar", "frost-sprite", "jammer-drone", "ember-drake", "boss-archmage"])
def test_unusual_sheets_can_shop(name):
    sheet = RULES.checked(RULES.book.roster[name])
    assert "Drill" in wares(Member(name=name, sheet=sheet, first_sheet=sheet))


def test_wares_follow_the_member_the_purse_and_the_house_rules():
    def treatment(rules, her, purse):
        return [(each.cost, bool(each.refusal)) for each in wares_for(rules, (her,), [PurchaseKind.CARE], purse)]

    hurt, dearer = member(wounds=["Am"]), PartyRules(RULES.book, {"treatment_price": 30})
    asked = ((RULES, hurt, 20), (RULES, hurt, 0), (dearer, hurt, 20), (RULES, member(), 20))
    assert [treatment(*each) for each in asked] == [[(10, False)], [(10, True)], [(30, True)], []]
