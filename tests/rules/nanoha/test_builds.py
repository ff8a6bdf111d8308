import pytest

from tactics.engine.errors import InputError
from tactics.engine.forms.validation import checked_sheet
from tactics.engine.rulebook.registry import book_named
from tactics.rules.nanoha.build import Build
from tactics.rules.nanoha.house import House
from tactics.rules.nanoha.sheet import NanohaSheet, spell_library
from tactics.rules.nanoha.vocabulary import SpellType, rank

BOOK = book_named("nanoha")


def build(**fields):
    return Build(checked_sheet(BOOK, fields, House()), House())


@pytest.mark.parametrize(("score", "cost"), [(1, -4), (2, -2), (3, 0), (6, 3), (7, 5), (9, 9), (10, 12)])
def test_a_score_costs_more_as_it_rises(score, cost):
    assert build(reflex=score).points_spent == cost


@pytest.mark.parametrize(
    ("fields", "scores"),
    [
        ({"species": "Artificial Mage"}, (3, 3, 2, 5, 3)),
        ({"species": "artificial-mage", "species_bonus": "POW", "power": 9}, (3, 3, 2, 3, 10)),
        ({"species": "cyborg"}, (5, 3, 3, 3, 3)),
        ({"species": "combat cyborg", "species_bonus": "reflex", "reflex": 8, "perks": "one-eyed"}, (3, 7, 3, 3, 3)),
        ({"reflex": 8, "perks": "One-Eyed"}, (3, 6, 3, 3, 3)),
        ({"reflex": 2, "perks": "blindness"}, (3, 1, 3, 3, 3)),
    ],
)
def test_species_apply_and_then_penalties_and_then_caps(fields, scores):
    assert build(**fields).scores == scores


@pytest.mark.parametrize(
    ("system", "device"), [("Mid-Childa", "storage"), ("ancient belka", "armed"), ("modern_belka", "armed")]
)
def test_a_sheet_that_names_no_device_gets_the_cheapest_of_its_system(system, device):
    assert build(system=system).devices == (device,)


def test_ranks_run_from_f_to_off_the_scale():
    assert [rank(level) for level in (0, 4, 8, 13, 18, 24, 25)] == [
        "F",
        "B-",
        "A",
        "AAA-",
        "S+",
        "SSS+",
        "off the scale",
    ]


def test_going_over_the_budget_is_flagged_and_not_refused():
    sheet = build(level=2, strength=9, reflex=9, health=9).sheet
    assert list(BOOK.sheets.warnings(sheet, House())) == ["spends 27 CP, over the budget of 22"]
    assert ("CP", "22 (27 spent)") in [fact[:2] for fact in BOOK.sheets.facts(sheet, House())]


def test_a_specialist_casts_three_levels_early():
    assert build(level=4, specialization="bombardment", processing=5, spells="meridian beam").spells


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"strength": 11}, "cannot be raised above 10"),
        ({"strength": 10, "power": 10}, "only one score"),
        ({"health": 0}, "below 1"),
        ({"power": 0}, "except with No Linker Core"),
        ({"species": "cyborg", "species_bonus": "power"}, "takes strength or reflex"),
        ({"perks": "pilot license"}, "requires Driver License"),
        ({"perks": "adult mode"}, "requires Child Physique"),
        ({"perks": ["healer", "Healer"]}, "only once"),
        ({"perks": "helaer"}, 'did you mean "healer"'),
        ({"perks": "inherent skill"}, "only for a Combat Cyborg"),
        ({"perks": "Device: Unison", "system": "ancient belka"}, "requires Unison Capacity"),
        ({"perks": ["Device: Unison", "unison capacity"]}, "only in the Ancient Belka"),
        ({"perks": ["no device", "full drive"]}, "Full Drive Mode requires a Device"),
        ({"perks": "cartridge system", "device": "none"}, "Cartridge System requires"),
        ({"device": "Armed Device"}, "Mid-Childa uses no Armed Device"),
        ({"device": "boost", "perks": "device: intelligent"}, "requires Second Device"),
        ({"jacket": {"lethal": 3, "non-lethal": 2}}, "cannot be higher"),
        ({"level": 6, "processing": 5, "spells": "Meridian Beam"}, "needs level 7"),
        ({"level": 7, "spells": "Meridian Beam"}, "needs PRO 5"),
        ({"spells": [{"name": "Mend", "type": "healing", "cures": 1}]}, "needs level 10"),
        ({"spells": ["Glint Shot", "glint-shot"]}, "two are named"),
        ({"spells": "Glint Shot", "perks": "no linker core"}, "no magic can be cast"),
        ({"spells": "Resonant Fist", "species": "cyborg"}, "requires an Inherent Skill"),
        ({"spells": "Call the Drake", "level": 9, "processing": 6}, "Summoning Magic"),
        ({"spells": {"name": "X", "type": "summon", "summons": "ember-drak"}}, 'did you mean "ember-drake"'),
        ({"wounds": ["A"] * 6}, "would be death"),
        ({"wounds": "Q"}, "should be A, L, T or H"),
        ({"wounds": ["A", "L"], "injury": 1}, "at least 2"),
        ({"master": "Ava"}, "only a familiar"),
    ],
)
def test_a_build_that_breaks_a_rule_is_refused_with_that_rule(fields, rule):
    with pytest.raises(InputError, match=rule):
        build(**fields)


def test_the_spell_list_covers_every_type():
    assert len(spell_library()) >= 25
    assert {spell["type"] for spell in spell_library().values()} == set(SpellType)


@pytest.mark.parametrize("name", BOOK.roster)
def test_the_roster_keeps_to_its_budget(name):
    assert not list(BOOK.sheets.warnings(build(**BOOK.roster[name]).sheet, House()))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ({"device": "Intelligent Device"}, {"device": "intelligent"}),
        ({"device": "Inherent Equipment"}, {"device": "device-like equipment"}),
        ({"specialization": "Summoning magic"}, {"specialization": "summoning"}),
        ({"spells": {"name": "S", "Type": "Guided Shooting"}}, {"spells": {"name": "S", "guided": True}}),
        ({"spells": {"name": "S", "type": "anti-magic"}}, {"spells": {"name": "S", "anti_magic": True}}),
        (
            {"spells": {"name": "S", "type": "high-spread bombardment"}},
            {"spells": {"name": "S", "type": "bombardment", "spread": True}},
        ),
    ],
)
def test_the_texts_own_words_are_understood(written, meant):
    assert NanohaSheet.read(written) == NanohaSheet.read(meant)


def test_a_unison_device_in_hand_is_refused_with_the_way_to_have_one():
    with pytest.raises(InputError, match=r'unit of its own.*"device: unison"'):
        NanohaSheet.read({"device": "Unison Device"})
