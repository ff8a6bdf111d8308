import pytest

from tactics.engine.commands.edits import ChangeSheet
from tactics.engine.errors import Refused
from tests.rules.magitech.duel import CLUB, FLAME, GUN, damage, duel, hits
from tests.support import unit


@pytest.mark.parametrize(("at", "dealt"), [("G3", 9), ("H3", 7), ("K3", 7), ("L3", 5), ("O3", 5), ("D3^5", 7)])
def test_double_range_needs_two_more_successes_and_triple_four(at, dealt):
    table = duel({"attacks": [{**GUN, "dice": 5}]}, {"at": at, "flight": True})
    table.do("Ada", "use gun", "Bo", faces=[6] * 5)
    assert table.health("Bo") == 15 - dealt


@pytest.mark.parametrize(("attack", "at"), [("use gun", "P3"), ("use club", "E3")])
def test_nothing_reaches_past_triple_range_and_a_blow_has_no_bands(attack, at):
    with pytest.raises(Refused, match="out of range"):
        duel(bo={"at": at}).do("Ada", attack, "Bo")


def test_cover_is_one_defense_against_shots_only():
    table = duel(grid=".....\n.....\n...T.")
    assert [damage(table, 2), damage(table, 2, "club")] == [5, 6]


def test_flanking_adds_a_success():
    assert damage(duel(None, None, unit("Cy", "blue", "E3")), 0, "club") == 5


def test_a_burst_rolls_against_each_unit_in_it_friends_too():
    table = duel({"attacks": [{**FLAME, "radius": 1}]}, {"at": "F3"}, unit("Cy", "blue", "G4"))
    table.do("Ada", "use flame", at="F3", faces=hits(1) + hits(3))
    assert (table.health("Bo"), table.health("Cy")) == (7, 5)


def test_a_blocked_push_deals_one_kinetic_a_cell():
    table = duel({"attacks": [{**CLUB, "push": 3}]}, grid="......\n......\n.....#")
    assert damage(table, 0, "club") == 0
    assert damage(table, 1, "club") == 5 + 2
    assert table.game.at(table["Bo"]).cell == (4, 2)


@pytest.mark.parametrize(("armor", "health"), [(0, 9), (2, 11), (9, 15)])
def test_a_fall_deals_one_kinetic_a_cell(armor, health):
    table = duel(bo={"at": "D3^6", "flight": True, "armor": armor})
    table.submit(ChangeSheet(unit="Bo", fields={"flight": False}))
    assert table.health("Bo") == health


def test_a_burst_strikes_everyone_before_it_pushes_anyone():
    wave = {**GUN, "radius": 1, "push": 1}
    table = duel({"attacks": [wave]}, {"at": "F3"}, unit("Cy", "red", "G3"))
    table.do("Ada", "use gun", at="F3", faces=hits(1) * 2)
    assert table.log.index("attacks Cy") < table.log.index("driven back")
    assert (table.health("Bo"), table.health("Cy")) == (15 - 5, 15 - 5)
