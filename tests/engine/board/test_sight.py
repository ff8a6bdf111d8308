from random import Random

import pytest

from tactics.engine.board.cells import Point, point_name
from tactics.engine.board.cells import parse_point as at
from tactics.engine.board.grid import Grid
from tactics.engine.board.sight import direction, in_cover, line_beyond, sees
from tests.engine.board.naive import air_points, drawn, random_grid


def test_sight_is_symmetric_at_every_height_and_in_a_mirror():
    rng = Random(1)
    for _ in range(30):
        grid = random_grid(rng, width=12, height=9, ceiling=5)
        transposed = Grid(tuple(map("".join, zip(*grid.rows, strict=True))), grid.ceiling)
        points = air_points(grid)
        for _ in range(150):
            a, b = rng.sample(points, 2)
            seen = sees(grid, a, b)
            assert seen == sees(grid, b, a) == sees(transposed, Point(a.y, a.x, a.z), Point(b.y, b.x, b.z))
            assert not seen or sees(grid, a._replace(z=a.z + 1), b)


@pytest.mark.parametrize(
    ("rows", "a", "b", "seen"),
    [
        (".,~_.", "A1", "E1", True),
        (".#.", "A1^9", "C1^9", False),
        (".+.", "A1^9", "C1^9", False),
        (".+.", "A1", "B1", True),
        (".1.", "A1", "C1", False),
        (".3.", "A1^2", "C1^2", False),
        (".3.", "A1^3", "C1^3", True),
        (".2.......", "A1^4", "I1", True),
        (".......2.", "A1^4", "I1", False),
    ],
)
def test_what_is_in_between_blocks_sight_below_its_height(rows, a, b, seen):
    assert sees(drawn(rows), at(a), at(b)) is seen


def test_forest_blocks_sight_through_it_but_not_into_it_or_over_it():
    grid = drawn("T..T.")
    assert sees(grid, at("A1"), at("D1"))
    assert not sees(grid, at("A1"), at("E1"))
    assert sees(grid, at("A1^2"), at("E1^2"))


def test_neighbours_in_a_forest_see_each_other():
    assert sees(drawn("TT TT"), at("A1"), at("B2"))


def test_no_one_sees_through_the_seam_between_two_walls():
    grid = drawn(""".#.
                    2..
                    ...""")
    assert not sees(grid, at("A1"), at("B2"))
    assert not sees(grid, at("A1"), at("C3"))
    assert sees(grid, at("A1^2"), at("C3^2"))
    assert sees(grid.changed({(0, 1): "."}), at("A1"), at("C3"))


def test_the_street_is_seen_from_the_edge_of_a_roof_but_not_from_its_middle():
    grid = drawn("555..")
    assert sees(grid, at("C1^5"), at("D1"))
    assert not sees(grid, at("A1^5"), at("D1"))


def test_a_wall_is_cover_only_from_its_side_and_below_its_top():
    grid = drawn(""".....
                    .....
                    ..2..
                    .....
                    .....""")
    assert [in_cover(grid, at("B3"), at(shooter)) for shooter in ("E1", "D1", "B1", "A3")] == [True, True, False, False]
    assert not in_cover(grid, at("B3^2"), at("E1"))
    assert not in_cover(grid, at("B3"), at("C3^2"))


def test_the_sides_of_a_corridor_are_no_cover_from_a_shot_along_it():
    assert not in_cover(drawn("#### .... ####"), at("A2"), at("D2"))


def test_forest_is_cover_below_the_treetops():
    assert [in_cover(drawn("T.."), Point(0, 0, z), at("C1")) for z in range(3)] == [True, True, False]


def test_a_ray_runs_through_walls_to_the_edge_the_ground_or_the_ceiling():
    grid = drawn("...#..", ceiling=3)

    def beyond(source, through):
        return " ".join(map(point_name, line_beyond(grid, at(source), at(through))))

    assert beyond("A1", "C1") == "D1 E1 F1"
    assert beyond("A1^2", "B1^1") == "C1"
    assert beyond("A1", "A1^1") == "A1^2 A1^3"
    assert beyond("A1", "A1") == ""


@pytest.mark.parametrize(
    ("offset", "step"), [((5, 2), (1, 0)), ((7, 3), (1, 1)), ((-1, -9), (0, -1)), ((-4, 4), (-1, 1)), ((0, 0), (0, 0))]
)
def test_a_direction_is_the_nearest_compass_step(offset, step):
    assert direction(Point(0, 0), Point(*offset, 3)) == step
