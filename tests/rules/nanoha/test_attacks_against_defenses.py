from fractions import Fraction

import icepool
import pytest
from icepool import d10

from tests.rules.nanoha.duel import Duel, beats, spell

DEFENSES = ("evade", "deflect", "block", "shield", "purge")
ALL, BEAM = set(DEFENSES), {"evade", "shield", "purge"}
# Ava has STR 3, REF 5 and POW 6, and lists 2 boxes. Each row: the spell, her score, her damage, and what may meet it.
ATTACKS = {
    "shooting": (spell("shooting"), 5, 4, ALL),
    "guided": (spell("shooting", guided=True), 5, 4, ALL),
    "bombardment": (spell("bombardment"), 5, 4, BEAM),
    "high spread": (spell("bombardment", spread=True), 5, 4, BEAM - {"evade"}),
    "area": (spell("Area-of-effect"), 5, 4, {"purge"}),
    "melee": (spell("melee"), 3, 3, ALL),
    "enhanced": (spell("magic-enhanced attack"), 3, 3, ALL),
    "enhanced at range": (spell("enhanced", range=5), 5, 3, ALL),
    "energy blade": (spell("energy blade"), 3, 4, ALL),
    "disruptor": (spell(disruptor=True), 5, 4, ALL),
    "anti-magic": (spell(anti_magic=True), 5, 4, ALL),
    "fire": (spell(element="fire"), 5, 6, ALL),
    "electricity": (spell(element="electricity"), 5, 5, ALL),
    "cold": (spell(element="cold"), 5, 5, ALL),
    "darkness": (spell(element="darkness"), 5, 7, ALL),
    "bind": (spell("bind"), 5, 4, ALL),
    "cage": (spell("cage"), 8, 4, ALL),
}
# Bo has STR 7, REF 4, PRO 6 and POW 5.
BO = {"strength": 7, "reflex": 4, "processing": 6, "power": 5}
GUARDS = {"evade": 4, "deflect": 4, "block": 7, "shield": 6}


def expected(score, damage, defense, barrier):
    """The same rules, written again for icepool."""
    overpowers = d10 + 6 > d10 + 5
    negated = {"block": d10 > 7, "shield": overpowers}.get(defense, icepool.Die([False]))
    margins = d10 + score - d10 - GUARDS[defense] if defense in GUARDS else icepool.Die([1])

    def boxes(margin, broke, shatters):
        lands = defense != "purge" and (margin > 0 or broke) and (shatters or not barrier)
        return damage + max(0, margin) // 5 - 1 if lands else 0

    die = icepool.map(boxes, margins, negated, overpowers)
    return {amount: Fraction(count, die.denominator()) for amount, count in die.items() if count}


@pytest.mark.parametrize("barrier", [False, True])
@pytest.mark.parametrize("attack", ATTACKS)
def test_every_attack_type_against_every_defense(attack, barrier):
    fields, score, damage, allowed = ATTACKS[attack]
    duel = Duel({"spells": {**fields, "damage": 2}}, {**BO, "status": ["barrier"] * barrier})
    for defense in DEFENSES:
        wanted = expected(score, damage, defense if defense in allowed else "none", barrier)
        assert duel.odds(defense=defense).damage.chances() == wanted, defense


@pytest.mark.parametrize(
    ("status", "left"),
    [
        ("bound", {"shield", "purge"}),
        ("paralyzed", {"shield", "purge"}),
        ("sealed", ALL - {"shield"}),
        ("device shattered", ALL - {"deflect"}),
        ("jacketless", ALL - {"purge"}),
        ("surprised", set()),
        ("distracted", set()),
    ],
)
def test_each_status_disables_its_defenses(status, left):
    duel = Duel(None, {"status": status})
    assert {defense for defense in DEFENSES if duel.odds(defense=defense).hit < 1} == left


@pytest.mark.parametrize(
    ("system", "favored"),
    [
        ("mid-childa", {"shooting", "bombardment"}),
        ("ancient belka", {"melee", "enhanced", "energy blade"}),
        ("modern belka", {"shooting", "enhanced"}),
    ],
)
def test_each_magic_system_adds_one_to_the_spells_that_it_favors(system, favored):
    for kind in ("shooting", "bombardment", "melee", "enhanced", "energy blade", "bind"):
        duel = Duel({"system": system, "strength": 5, "spells": spell(kind)})
        assert duel.odds().hit == beats(kind in favored), kind


def test_belka_favors_the_shield_and_mid_childa_the_barrier():
    assert Duel(None, {"system": "modern belka"}).odds(defense="shield").hit == 1 - (1 - beats(-1)) * (1 - beats(0))
    assert Duel(None, {"system": "mid-childa", "status": "barrier"}).odds(defense="none").hit == beats(-1)
