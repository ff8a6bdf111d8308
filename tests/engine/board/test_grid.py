import pickle
from itertools import permutations
from math import sqrt

import pytest

from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP, Diagonals
from tactics.engine.board.terrain import terrain_named
from tactics.engine.errors import InputError
from tests.engine.board.naive import drawn

ORIGIN = Point(0, 0)


@pytest.mark.parametrize(("diagonals", "cells"), [("equal", 5), ("exact", 2 + 2 * sqrt(2) + sqrt(3)), ("none", 9)])
def test_height_counts_like_any_other_axis(diagonals, cells):
    grid = drawn(".", diagonals=Diagonals(diagonals))
    for offset in permutations((5, 3, 1)):
        assert grid.distance(ORIGIN, Point(*offset)) / STEP == pytest.approx(cells, abs=1e-6)


@pytest.mark.parametrize("diagonals", Diagonals)
def test_reach_one_is_any_touching_cell(diagonals):
    grid = drawn(".", diagonals=diagonals)
    assert grid.in_range(ORIGIN, Point(1, 1, 1), 1)
    assert not grid.in_range(ORIGIN, Point(0, 0, 2), 1)
    for point in (ORIGIN, Point(1, 1, 1), Point(2, 2), Point(7, 3, 2)):
        assert grid.cells_apart(ORIGIN, point) == min(n for n in range(20) if grid.in_range(ORIGIN, point, n))


def test_one_stands_on_ground_and_on_roofs_up_to_the_ceiling():
    grid = drawn(".,T+~_#34", ceiling=3)
    assert [grid.surface((x, 0)) for x in range(9)] == [0, 0, 0, 0, None, None, None, 3, None]
    assert grid.is_aloft(Point(4, 0))
    assert not grid.is_aloft(Point(7, 0, 3))


def test_walls_the_ceiling_and_all_beyond_the_map_are_solid():
    grid = drawn("2T", ceiling=3)
    assert [grid.is_solid(Point(0, 0, z)) for z in range(5)] == [True, True, False, False, True]
    assert not grid.is_solid(Point(1, 0))
    assert all(map(grid.is_solid, [Point(-1, 0), Point(2, 0), Point(1, 1), Point(1, 0, -1)]))


def test_only_the_outermost_cells_are_the_edge():
    grid = drawn("... ... ...")
    assert [grid.is_edge((x, 1)) for x in range(-1, 4)] == [False, True, False, True, False]


def test_changing_a_grid_leaves_the_original_alone():
    grid = drawn(".+ ..", ceiling=2)
    assert grid.changed({(1, 0): ".", (0, 1): "T"}) == drawn(".. T.", ceiling=2)
    assert grid.rows == (".+", "..")


def test_a_grid_goes_to_another_process_without_its_remembered_hash():
    grid = drawn(".#")
    before = pickle.dumps(grid)
    hash(grid)
    assert pickle.dumps(grid) == before
    assert pickle.loads(before) == grid


def test_terrain_is_named_by_symbol_or_in_words():
    assert [terrain_named(text).symbol for text in ["t", "_", "Forest", "rubble", "wall", "Wall-3"]] == list("T_T,#3")
    with pytest.raises(InputError, match='did you mean "forest"'):
        terrain_named("forrest")
