import pytest

from tactics.engine.board.areas import burst, cells_by_distance
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import Diagonals, Grid
from tests.engine.board.naive import drawn


@pytest.mark.parametrize(("diagonals", "sizes"), [("equal", [1, 9, 25]), ("exact", [1, 9, 13]), ("none", [1, 9, 13])])
def test_a_burst_is_shaped_by_the_diagonal_rule(diagonals, sizes):
    grid = Grid(("." * 7,) * 7, diagonals=Diagonals(diagonals))
    assert [len(burst(grid, Point(3, 3, 4), radius)) for radius in range(3)] == sizes


def test_a_burst_passes_forest_and_reaches_walls_and_doors_but_not_behind_them():
    assert [x for x, _ in burst(drawn(".+.T.2."), Point(2, 0), 10**12)] == [1, 2, 3, 4, 5]


def test_a_burst_in_the_air_passes_over_a_low_wall():
    assert len(burst(drawn(".2."), Point(0, 0, 2), 2)) == 3


@pytest.mark.parametrize("diagonals", Diagonals)
def test_cells_come_once_each_and_nearest_first(diagonals):
    grid = Grid(("..#....",) * 5, diagonals=diagonals)
    cells = list(cells_by_distance(grid, (1, 1)))
    distances = [grid.distance(Point(1, 1), Point(*cell)) for cell in cells]
    assert cells[:5] == [(1, 1), (1, 0), (0, 1), (2, 1), (1, 2)]
    assert len(cells) == len(set(cells)) == 35
    assert distances == sorted(distances)
