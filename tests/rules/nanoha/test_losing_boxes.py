"""Every way in which a row of ten boxes becomes a row of eight."""

import pytest

from tactics.engine.commands.edits import ChangeSheet, SetHealth, SetStatus
from tactics.rules.nanoha.boxes import Boxes
from tests.rules.nanoha.duel import Duel, mage

BLASTER = {"perks": "blaster"}
ADULT = {"perks": ["child physique", "adult mode"], "status": "adult mode"}
WAYS = {
    "blaster": (BLASTER, lambda duel: duel.command("Ava", "blaster")),
    "adult mode": (ADULT, lambda duel: duel.command("Ava", "adult mode")),
    "the gm's status": (BLASTER, lambda duel: SetStatus(unit="Ava", status="blaster", on=True)),
    "the gm's sheet": ({}, lambda duel: ChangeSheet(unit="Ava", fields={"health": 4})),
}
every_way = pytest.mark.parametrize("way", WAYS)


def hurt(way, wounds, nonlethal=0):
    duel = Duel(WAYS[way][0], None, mage("Cy", "blue", "H8", 1))
    duel.submit(SetHealth(unit="Ava", to=10 - nonlethal))
    for _ in range(wounds):
        duel.rule("Ava", "wound", part="leg")
    return duel


def shrunk(way, wounds, nonlethal=0, faces=()):
    duel = hurt(way, wounds, nonlethal)
    duel.submit(WAYS[way][1](duel), faces=faces)
    return duel


@every_way
def test_wounds_stay(way):
    assert shrunk(way, 7).boxes("Ava") == Boxes(8, 0, ("L",) * 7)


@every_way
def test_wounds_that_fill_the_shorter_row_kill(way):
    duel = shrunk(way, 8)
    assert "Ava is dead." in duel.log and duel.game.book.gm.survivor(duel.game, 1) is None


@every_way
@pytest.mark.parametrize(("face", "stands"), [(3, True), (4, False)])
def test_a_row_that_fills_needs_the_health_check_at_the_new_health(way, face, stands):
    duel = shrunk(way, 2, 7, faces=[face])
    assert duel.boxes("Ava") == Boxes(8, 6, ("L", "L")) and duel.game.units.stands(1) == stands


@every_way
def test_wounds_that_become_over_half_cripple(way):
    duel = shrunk(way, 5)
    assert duel.game.book.gm.survivor(duel.game, 1).levels_lost == 1


@pytest.mark.parametrize("way", ["blaster", "adult mode"])
def test_the_action_warns_of_it(way):
    costs = [hurt(way, *damage).game.actions(1)[way].cost for damage in ((7, 0), (2, 6), (8, 0))]
    assert costs == ["free", "free, Health check", "free, but fatal"]


def test_more_boxes_do_not_raise_the_dead():
    duel = shrunk("adult mode", 8)
    duel.status("Ava", "adult mode")
    assert duel.boxes("Ava").dead
