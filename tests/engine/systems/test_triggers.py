import pytest

from tactics.engine.board.cells import parse_point
from tactics.engine.commands import edits, execution
from tactics.engine.errors import Refused
from tests.support import Table, unit

SAY = {"do": "narrate", "text": "Boom"}


def scripted(when, then=SAY, grid="..........\n..........", name=None):
    units = [
        unit("Ash", "blue", "A1", speed=2, move=6),
        unit("Rook", "red", "J1"),
        unit("Imp", "red", "J2", count=2, reserve=True),
    ]
    return Table("toy", *units, grid=grid, triggers=[{"name": name, "when": when, "then": then}])


def test_a_trigger_fires_once_on_its_turn():
    table = scripted({"turn": 2})
    assert "Boom" not in table.log
    table.next_turn()
    assert "Boom" in table.log
    table.next_turn()
    assert table.log.count("Boom") == 1


def test_entering_a_zone_ends_the_move_there():
    table = scripted({"enters": "C1:C2"})
    table.do("Ash", "move", at="G1")
    assert table.game.at(table["Ash"]).x == 2 and "Boom" in table.log


def test_a_trigger_fires_when_a_unit_is_seen():
    table = scripted({"seen": "Rook"}, grid=".#........\n..........")
    assert "Boom" not in table.log
    table.do("Ash", "move", at="D2")
    assert "Boom" in table.log


def test_a_second_phase_starts_below_a_share_of_health():
    table = scripted({"unit": "Rook", "below": 50}, {"do": "sheet", "unit": "Rook", "fields": {"actions": 2}})
    table.submit(edits.SetHealth(unit="Rook", to=5))
    assert table.game.book.presentation.pace(table.game, table["Rook"])[0] == 1
    table.submit(edits.SetHealth(unit="Rook", to=4))
    assert table.game.book.presentation.pace(table.game, table["Rook"])[0] == 2


def test_reserves_called_by_the_last_enemys_fall_keep_the_battle_going():
    table = scripted({"falls": "Rook"}, {"do": "spawn", "unit": "Imp"})
    with table.game.known_by("blue"):
        assert len(table.game.units.everyone()) == 2
    table.submit(edits.SetHealth(unit="Rook", to=0))
    assert table.game.outcome is None and table.order() == ["Ash", "Imp 1", "Imp 2"]


def test_the_gm_can_fire_a_trigger_that_has_no_moment_of_its_own():
    table = scripted(None, {"do": "terrain", "at": "E1:E2", "to": "wall 1"}, name="tree falls")
    table.submit(edits.Fire(trigger="Tree-Falls"))
    assert table.game.grid.rows[0] == "....1....."


def test_an_effect_that_the_battle_has_outrun_is_skipped_and_the_rest_go_on():
    table = scripted({"turn": 1}, [{"do": "move", "unit": "Rook", "at": "A1"}, SAY])
    assert table.game.at(table["Rook"]) == parse_point("J1") and "Boom" in table.log


@pytest.mark.parametrize(("name", "moved"), [("Imp", ["Imp 1", "Imp 2"]), ("red", ["Rook", "Imp 1", "Imp 2"])])
def test_a_group_or_a_side_is_moved_to_a_cell_and_those_around_it(name, moved):
    table = scripted({"turn": 1}, [{"do": "spawn", "unit": "Imp"}, {"do": "move", "unit": name, "at": "D1"}])
    first, *others = (table.game.at(table[each]) for each in moved)
    assert first == parse_point("D1") and len(set(others)) == len(others)
    assert set(others) <= set(map(parse_point, ["C1", "E1", "D2"]))


def test_a_side_is_moved_without_its_reserves_and_beside_a_cell_that_is_taken():
    table = scripted({"turn": 1}, {"do": "move", "unit": "red", "at": "A1"})
    assert table.game.at(table["Rook"]) in map(parse_point, ["B1", "A2"])
    assert list(table.game.units.on_board()) == [table["Ash"], table["Rook"]]


@pytest.mark.parametrize(("name", "at", "why"), [("Imp", "D1", "none of Imp is on"), ("red", "Z9", "off the map")])
def test_a_move_of_several_that_cannot_be_made_says_why(name, at, why):
    with pytest.raises(Refused, match=why):
        scripted({"turn": 2}).submit(edits.Move(unit=name, at=at))


def test_no_trigger_fires_in_what_a_side_supposes():
    table = scripted({"enters": "C1:C2"})
    with table.game.known_by("blue") as game:
        execution.play(game, table.command("Ash", "move", at="G1"))
        assert game.at(table["Ash"]) == parse_point("G1") and not game.triggers.fired()
