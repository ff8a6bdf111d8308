import pytest

from tactics.engine.board.cells import parse_point, point_name
from tactics.engine.board.grid import STEP
from tactics.engine.commands import edits
from tactics.engine.commands.actions import Stride
from tactics.engine.errors import Refused
from tactics.engine.knowledge import previews
from tests.support import Table, unit


def where(table, name):
    return point_name(table.game.at(table[name]))


def corridor(*units, grid="........"):
    return Table("toy", *units, grid=grid)


def test_a_unit_passes_through_an_ally_but_cannot_stop_on_one():
    table = corridor(unit("Ash", "blue", "A1", speed=2), unit("Bea", "blue", "B1"), unit("Rook", "red", "H1"))
    with pytest.raises(Refused, match="another unit is in or over B1"):
        table.do("Ash", "move", at="B1")
    table.do("Ash", "move", at="C1")
    assert where(table, "Ash") == "C1"


def test_an_enemy_bars_the_way_except_over_or_under():
    with pytest.raises(Refused, match="cannot reach C1"):
        corridor(unit("Ash", "blue", "A1", speed=2), unit("Rook", "red", "B1")).do("Ash", "move", at="C1")
    under = corridor(unit("Ash", "blue", "A1", speed=2), unit("Kite", "red", "B1^2", flight=True))
    under.do("Ash", "move", at="C1")
    over = corridor(unit("Ash", "blue", "A1", speed=2, flight=True), unit("Rook", "red", "B1"))
    over.do("Ash", "move", at="C1")
    assert where(under, "Ash") == where(over, "Ash") == "C1"


def test_only_a_flyer_crosses_water_or_lands_on_a_roof():
    grid = ".~2....."
    with pytest.raises(Refused, match="cannot reach"):
        corridor(unit("Ash", "blue", "A1", speed=2), unit("Rook", "red", "H1"), grid=grid).do("Ash", "move", at="D1")
    table = corridor(unit("Ash", "blue", "A1", speed=2, flight=True), unit("Rook", "red", "H1"), grid=grid)
    table.do("Ash", "move", at="C1^2")
    assert not table.game.flight.aloft(table["Ash"])


def test_a_door_blocks_sight_until_it_is_walked_through():
    units = unit("Ash", "blue", "B1", speed=3), unit("Bea", "blue", "A1", speed=2, range=9), unit("Rook", "red", "H1")
    table = corridor(*units, grid="..+.....")
    with pytest.raises(Refused, match="out of sight"):
        table.do("Ash", "pass"), table.do("Bea", "strike", "Rook")
    table.skip_to("Ash")
    table.do("Ash", "move", at="D1")
    table.skip_to("Bea")
    table.do("Bea", "strike", "Rook", faces=[4])
    assert table.health("Rook") == 6


def test_a_move_and_an_attack_are_one_command_and_all_or_nothing():
    table = corridor(unit("Ash", "blue", "A1", speed=2), unit("Rook", "red", "E1"))
    with pytest.raises(Refused, match="out of range"):
        table.do("Ash", "strike", "Rook", via="C1")
    assert where(table, "Ash") == "A1"
    table.do("Ash", "strike", "Rook", via="D1", faces=[3])
    assert (where(table, "Ash"), table.health("Rook")) == ("D1", 7)


@pytest.mark.parametrize(
    ("grid", "ends", "health"),
    [("......", "D1", 10), ("...#..", "C1", 9), ("..1...", "B1", 8), ("...~..", "C1", 10), ("...", "C1", 10)],
)
def test_a_push_hurts_only_against_a_wall(grid, ends, health):
    table = corridor(unit("Ash", "blue", "A1", speed=2), unit("Rook", "red", "B1"), grid=grid)
    table.do("Ash", "shove", "Rook")
    assert (where(table, "Rook"), table.health("Rook")) == (ends, health)


def test_a_collision_hurts_both_units():
    table = corridor(unit("Ash", "blue", "A1", speed=2), unit("Rook", "red", "B1"), unit("Imp", "red", "C1"))
    table.do("Ash", "shove", "Rook")
    assert table.health("Rook") == table.health("Imp") == 8


def test_a_unit_pushed_off_a_roof_falls():
    table = corridor(unit("Ash", "blue", "A1^3", speed=2), unit("Rook", "red", "B1^3"), grid="33......")
    table.do("Ash", "shove", "Rook")
    assert (where(table, "Rook"), table.health("Rook")) == ("D1", 7)


def test_a_flyer_that_loses_flight_falls_to_the_nearest_free_ground():
    table = corridor(unit("Ash", "blue", "A1"), unit("Kite", "red", "C1^4", flight=True), grid=".~~~.")
    table.submit(edits.ChangeSheet(unit="Kite", fields={"flight": False}))
    assert (where(table, "Kite"), table.health("Kite")) == ("E1", 6)


def test_a_downed_flyer_falls_and_is_in_nobodys_way():
    units = unit("Ash", "blue", "A1", speed=2), unit("Kite", "red", "C1^4", flight=True), unit("Rook", "red", "H1")
    table = corridor(*units)
    table.submit(edits.SetHealth(unit="Kite", to=0))
    table.do("Ash", "move", at="C1")
    assert where(table, "Kite") == where(table, "Ash") == "C1"
    table.submit(edits.SetHealth(unit="Kite", to=5))
    assert where(table, "Kite") in ("B1", "D1")


@pytest.mark.parametrize(
    ("first", "second", "flanked"),
    [("B3", "D3", True), ("B2", "D4", True), ("B3", "D4", False), ("B3", "D3^1", True), ("B3", "D3^2", False)],
)
def test_a_unit_is_flanked_by_enemies_that_touch_it_on_opposite_sides(first, second, flanked):
    table = Table("toy", unit("Ash", "blue", "C3"), unit("Imp", "red", first), unit("Kite", "red", second, flight=True))
    assert table.game.combat.flanked(table["Ash"]) is flanked


def test_an_area_catches_friend_and_foe_but_not_a_flyer_above_it():
    units = unit("Ash", "blue", "A1", speed=2, bombs=1), unit("Bea", "blue", "D2"), unit("Rook", "red", "E1")
    table = Table("toy", *units, unit("Kite", "red", "E2^2", flight=True))
    table.do("Ash", "bomb", at="D1", faces=[1, 2])
    assert [table.health(name) for name in ("Bea", "Rook", "Kite")] == [9, 8, 10]


@pytest.mark.parametrize("one_step", [False, True])
def test_a_one_step_stride_enters_rough_ground_that_it_could_not_pay_for_and_goes_no_further(one_step):
    table = corridor(unit("Ash", "blue", "A1", speed=2), unit("Rook", "red", "H1"), grid=".,......")
    game, ash = table.game, table["Ash"]
    crawl = game.actions(ash)["move"]._replace(strides=(Stride(STEP, one_step=one_step),))
    assert [bool(game.movement.plan(ash, crawl, parse_point(cell))) for cell in ("B1", "C1")] == [one_step, False]
    assert ((1, 0) in previews.reach(game, ash, crawl)) == one_step


@pytest.mark.parametrize("order", [("Near", "Far"), ("Far", "Near")])
def test_a_burst_pushes_units_in_a_line_alike_whichever_is_listed_first(order):
    places = {"Near": "C1", "Far": "D1"}
    table = Table("toy", unit("Ash", "blue", "A1"), *(unit(name, "red", places[name]) for name in order))
    table.game.movement.scatter([2, 3], parse_point("A1"), parse_point("B1"), 2)
    assert [(table.game.at(table[name]).x, table.health(name)) for name in places] == [(4, 10), (5, 10)]
