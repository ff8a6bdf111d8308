import pytest

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.formation import Formation
from tactics.engine.board.cells import Point
from tests.ai.duels import foe, friend, own, table

ROAD = "\n".join(["." * 40] * 3)


def straying(cells_ahead, enemy_at, at="A2", **sheet):
    """Ash goes first, and Bay could follow four cells."""
    t = table(own("B2"), friend("Bay", at, **{"move": 4, **sheet}), foe("Elm", enemy_at), grid=ROAD)
    formation = Formation(DecisionContext(t.game, t["Ash"]))
    return formation.straying(Point(cells_ahead, 1))


@pytest.mark.parametrize(("cells", "expected"), [(2, 0), (6, 4)])
def test_in_a_fight_it_counts_the_cells_beyond_two(cells, expected):
    assert straying(cells, "L2") == expected


@pytest.mark.parametrize(("cells", "expected"), [(6, 0), (9, 3)])
def test_on_the_march_it_may_go_as_far_ahead_as_a_friend_can_follow(cells, expected):
    assert straying(cells, "V2") == expected


def test_far_from_any_enemy_there_is_no_formation():
    assert straying(12, "AN2") == 0


@pytest.mark.parametrize("sheet", [{"move": 0}, {"temperament": "guard"}, {"at": "Z2"}])
def test_a_friend_who_will_not_come_along_does_not_hold_it_back(sheet):
    assert straying(6, "L2", **sheet) == 0
