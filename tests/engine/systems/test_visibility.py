import pytest

from tactics.engine.board.cells import parse_point
from tactics.engine.errors import Refused
from tactics.engine.knowledge import previews
from tactics.engine.knowledge.threat_map import ThreatMap
from tests.support import Table, unit

ASH, LURKER = 1, 2


def ambush(grid="........", **fields):
    units = unit("Ash", "blue", "A1", speed=2, move=6, range=9), unit("Lurker", "red", "E1", hidden=True, range=9)
    return Table("toy", *units, grid=grid, **fields)


def test_a_hidden_unit_is_in_no_preview_or_turn_order_of_its_enemies():
    game = ambush().game
    with game.known_by("blue"):
        assert list(game.units.everyone()) == list(game.units.on_board()) == [ASH]
        assert [unit for unit, _ in game.timeline.upcoming()] == [ASH]
        assert (4, 0) in previews.reach(game, ASH, game.actions(ASH)["move"])
        assert not ThreatMap(game, ASH).to(game.at(ASH))
    with game.known_by("red"):
        assert list(game.units.everyone()) == [ASH, LURKER]


def test_a_hidden_unit_cannot_be_targeted():
    with pytest.raises(Refused, match="no such target"):
        ambush().do("Ash", "strike", "Lurker")


@pytest.mark.parametrize("goal", ["E1", "G1"])
def test_moving_into_a_hidden_unit_stops_the_move_and_reveals_it(goal):
    table = ambush(spot_distance=0)
    table.do("Ash", "move", at=goal)
    assert table.game.at(ASH) == parse_point("D1") and not table.game.visibility.is_hidden(LURKER)


@pytest.mark.parametrize(("goal", "hidden"), [("B1", True), ("C1", False)])
def test_stopping_near_a_hidden_unit_spots_it(goal, hidden):
    table = ambush()
    table.do("Ash", "move", at=goal)
    assert table.game.visibility.is_hidden(LURKER) is hidden


def test_attacking_or_moving_in_plain_sight_gives_a_unit_away():
    for details in ({"action": "strike", "targets": ["Ash"]}, {"action": "move", "targets": [], "at": "F1"}):
        table = ambush()
        table.skip_to("Lurker")
        table.do("Lurker", details["action"], *details["targets"], at=details.get("at"))
        assert not table.game.visibility.is_hidden(LURKER)


def test_a_move_out_of_sight_is_logged_only_for_the_movers_side():
    table = ambush("..#.....")
    table.skip_to("Lurker")
    [move] = table.do("Lurker", "move", at="F1").events
    assert move.shown_to("red") and move.shown_to(None) and not move.shown_to("blue")
