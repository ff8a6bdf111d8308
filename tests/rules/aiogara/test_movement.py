import pytest

from tactics.engine.board.cells import parse_point
from tactics.engine.commands import edits
from tactics.engine.errors import InputError, Refused
from tests.rules.aiogara.duel import armor, duel, move, weapon


@pytest.mark.parametrize(
    ("athletics", "height", "cells"),
    [
        (2, 5.35, 11),
        (2, 5.349, 10),
        (1, 5.6, 5),
        (1, 5.7, 6),
        (1, "5'9\"", 6),
        (1, "5'8\"", 5),
        (3, "5’ 8”", 17),
        (2, "5 ft 6 in", 11),
        (2, "6'", 12),
        (1.5, "6", 9),
        (0, 6, 0),
        (10**12, 10**12, 10**24),
    ],
)
def test_movement_is_athletics_times_height_rounded_up_from_point_seven(athletics, height, cells):
    assert move(duel({"athletics": athletics, "height": height})) == cells


@pytest.mark.parametrize("height", ["tall", "5'13\"", -1, True, float("nan"), ""])
def test_a_height_that_is_none_is_refused(height):
    with pytest.raises(InputError, match="height"):
        duel({"height": height})


@pytest.mark.parametrize(("weight", "cells"), [("light", 11), ("standard", 7), ("heavy", 5)])
def test_crippled_armor_slows_before_the_one_rounding(weight, cells):
    assert move(duel({"athletics": 2, "height": 5.35, "armor": armor(weight, 3, crippled=True)})) == cells


def test_a_mount_adds_half_and_percentages_multiply():
    rider = {"athletics": 2, "height": 5.5, "mounted": True}
    assert move(duel(rider)) == 16
    assert move(duel(rider | {"armor": armor("standard", 5, crippled=True)})) == 11


def test_a_move_goes_no_further_than_the_units_movement():
    table = duel({"height": 5})
    with pytest.raises(Refused, match="cannot reach"):
        table.do("A", "move", at="C9")
    table.do("A", "move", at="C8")


def test_a_flyer_that_loses_flight_takes_two_a_cell_whatever_its_armor():
    table = duel({"flight": True, "armor": armor("heavy", 9)})
    table.do("A", "move", at="C4^4")
    table.submit(edits.ChangeSheet(unit="A", fields={"flight": False}))
    assert table.health("A") == 92


def test_a_push_into_a_wall_deals_two_for_each_cell_left():
    table = duel({"weapon": weapon("blunt", push=3)}, grid="......\n......\n.....#")
    table.do("A", "attack", "B", faces=[1])
    assert (table.game.at(table["B"]), table.health("B")) == (parse_point("E3"), 86)
