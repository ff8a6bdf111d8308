import pytest

from tactics.rules.nanoha.build import Build
from tactics.rules.nanoha.house import House
from tactics.rules.nanoha.perks import PERKS, perk_named
from tactics.rules.nanoha.sheet import NanohaSheet
from tests.rules.nanoha.duel import HIT, JACKET_HOLDS, Duel, beats, mage, spell

AMF = {"zones": [{"kind": "amf", "at": "C2"}]}


def ava(*perks, world=None, bo=None, **fields):
    return Duel({"perks": list(perks), **fields}, bo, **(world or {}))


def scores(*perks, **fields):
    return tuple(ava(*perks, **fields).mage("Ava").scores)


def after(action, *perks, **fields):
    duel = ava(*perks, **fields)
    duel.do("Ava", action)
    return duel.mage("Ava")


def healing(*perks):
    duel = ava(*perks, spells=spell("healing", amount=1), nonlethal=8)
    duel.cast("Ava")
    return 8 - duel.boxes("Ava").nonlethal


def repaired(perk):
    duel = ava(perk, status="device shattered")
    duel.do("Ava", "repair", "Ava")
    return duel.mage("Ava").device


def spare(perk):
    duel = Duel(None, {"perks": perk})
    duel.cast("Bo", answers=["block"], faces=[1, 9, 10, *JACKET_HOLDS])
    return duel.mage("Bo").device, duel.mage("Bo").gear.device


def coughs(perk):
    duel = ava(perk, spells=spell("area"))
    duel.cast(at="H2", faces=[4])
    return duel.mage("Ava").scores.health, duel.active, duel.marks()


def master_of(species, *perks):
    duel = Duel({"perks": list(perks)}, None, mage("Pet", "blue", "A1", 1, species=species))
    return duel.mage("Pet").master is duel.mage("Ava").build


def cast_time(*perks):
    return ava(*perks, spells=spell("area")).game.actions(1)["spell:spell"].cost


def hit_on_bo(perk, defense="usual", **bo):
    return Duel(None, {"perks": perk, **bo}).odds(defense=defense).hit


# Each name as the text has it: its cost, something that it changes in a fight, and what that comes to.
TABLE = {
    "Adult Mode": (4, lambda p: after("adult mode", p, "child physique").boxes.total, 10),
    "Aerial Training I: Levitation": (1, lambda p: ava(p).mage("Ava").moves, (5, 2)),
    "Aerial Training II: Aerial Mage": (3, lambda p: ava(p).mage("Ava").moves, (5, 7)),
    "Aerial Training III: Aerial Ace": (5, lambda p: hit_on_bo(p, altitude=1), beats(-1)),
    "Ambidextrous": (3, lambda p: ava(p, wounds=["Am", "Am"]).odds().hit, beats(-1)),
    "AMF Training": (4, lambda p: ava(p, world=AMF).odds().hit, beats(-2)),
    "Auto Guard": (1, lambda p: hit_on_bo(p, status="surprised"), 1 - (1 - beats(0)) ** 2),
    "Blaster System": (5, lambda p: tuple(after("blaster", p).scores), (3, 5, 4, 5, 11)),
    "Biker": (1, None, None),
    "Blindness": (-5, lambda p: scores(p, reflex=9)[1], 4),
    "Cartridge System": (2, lambda p: ava(p).damage(cartridges=1), 4),
    "Child Physique": (-2, scores, (2, 5, 4, 5, 5)),
    "Cough of Death": (-5, coughs, (3, "Bo", [])),
    "Criminal Past": (-3, None, None),
    "Device Meister": (4, repaired, "storage"),
    "Device: Armed": (1, lambda p: ava(p).damage("strike", lethal="yes"), 0),
    "Device: Boost": (1, healing, 4),
    "Device: Device-like equipment": (-1, lambda p: hit_on_bo(p, "block"), 1 - (1 - beats(0)) * 6 / 10),
    "Device: Intelligent": (2, lambda p: ava(p).mage("Ava").most_wards, 2),
    "Device: None": (-4, lambda p: (ava(p).mage("Ava").price(4), hit_on_bo(p, "deflect")), (6, 1)),
    "Device: Storage": (0, lambda p: hit_on_bo(p, "block"), 1 - (1 - beats(0)) * 7 / 10),
    "Device: Unison": (5, lambda p: master_of("unison device", p, "unison capacity"), True),
    "Driver License": (1, None, None),
    "Extra Barrier Jacket Mode": (
        1,
        lambda p: after("jacket:1", p, jacket_forms={"name": "B", "speed": 2}).moves,
        (7, 0),
    ),
    "Extra Device Mode": (
        1,
        lambda p: after("mode:1", p, device_modes={"name": "Rifle", "favors": "Shooting"}).favor("shooting"),
        (("Rifle", 1),),
    ),
    "Familiar": (3, lambda p: master_of("familiar", p), True),
    "Full Drive Mode": (2, lambda p: after("full drive", p).scores.power, 8),
    "Hand-to-hand": (2, lambda p: hit_on_bo(p, "deflect", device="none"), beats(0)),
    "Healer": (3, healing, 4),
    "Inherent Skill": (
        3,
        lambda p: ava(p, species="cyborg", spells=spell(inherent=True), world=AMF).odds().hit,
        beats(0),
    ),
    "Left-Handed": (1, lambda p: [ava(p, bo={"perks": b}).odds("strike").hit for b in ([], p)], [beats(-1), beats(-2)]),
    "Limiter": (
        -3,
        lambda p: (scores(p, p)[4], ava(p).mage("Ava").level, scores(p, status="limiter released")[4]),
        (2, 9, 6),
    ),
    "Mana Conversion Affinity": (4, lambda p: ava(p, affinity="darkness").damage(element="darkness"), 6),
    "Muteness": (-3, cast_time, "4 mana, 3 actions"),
    "No Linker Core": (-10, lambda p: (scores(p, spells=[])[4], ava(p, spells=[]).mage("Ava").jacket), (0, None)),
    "Old Age": (-3, scores, (2, 4, 4, 5, 6)),
    "One-Eyed": (-3, lambda p: scores(p, reflex=10)[1], 7),
    "Pilot License": (3, None, None),
    "Poor Eyesight": (-1, lambda p: scores(p, reflex=10)[1], 8),
    "Rare Skill: Generic": (
        4,
        lambda p: ava(p, text_abilities="Foresight").mage("Ava").sheet.text_abilities,
        ("Foresight",),
    ),
    "Rare Skill: Summoning Magic": (
        4,
        lambda p: ava(p, spells="Call the Drake").refusal("Ava", "spell:call_the_drake"),
        "",
    ),
    "Second Device": (2, spare, ("storage", 1)),
    "Self-taught Mage": (-3, lambda p: scores(p, processing=9)[3], 6),
    "Shapeshifting": (3, lambda p: after("shapeshifted", p).moves, (7, 0)),
    "Sharpshooter": (2, lambda p: (ava(p).odds().hit, ava(p).odds("strike").hit), (beats(1), beats(-2))),
    "Telepathy": (1, lambda p: cast_time(p, "muteness"), "4 mana, 2 actions"),
    "Unison Capacity": (4, lambda p: master_of("unison device", p, "unison device"), True),
}


def test_the_table_here_has_every_perk():
    assert sorted(map(perk_named, TABLE)) == sorted(PERKS)


@pytest.mark.parametrize("name", TABLE)
def test_every_perk_has_its_cost_and_its_effect(name):
    cost, observe, expected = TABLE[name]
    perk = PERKS[perk_named(name)]
    assert perk.cost == cost
    assert observe(name) == expected if observe else not perk.effect


def test_a_grade_of_flight_is_bought_with_those_that_it_replaces():
    spent = [
        Build(NanohaSheet.read({"perks": perks}), House()).points_spent
        for perks in ("aerial ace", ["levitation", "aerial mage"])
    ]
    assert spent == [9, 4]


def test_auto_guard_keeps_the_jacket_on_an_unconscious_mage():
    duel = Duel(None, {"perks": "auto guard", "nonlethal": 9})
    duel.cast("Bo", faces=[*HIT, *JACKET_HOLDS, 10])
    assert duel.game.combat.is_down(duel["Bo"]) and duel.mage("Bo").jacket
