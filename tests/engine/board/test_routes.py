from itertools import pairwise
from random import Random

import pytest

from tactics.engine.board.cells import Point, point_name
from tactics.engine.board.cells import parse_point as at
from tactics.engine.board.grid import STEP, Diagonals, Grid
from tactics.engine.board.routes import fly_reach, fly_route, walk_field, walk_reach, walk_route
from tests.engine.board.naive import air_points, cheapest, drawn, fly_step, random_grid, walk_step

every_rule = pytest.mark.parametrize("diagonals", Diagonals)


def assert_optimal(find, step, grid, start, goal, blocked, cost):
    route = find(grid, start, goal, blocked)
    if cost is None:
        assert route is None
        return
    points = (start, *route.points)
    assert points[-1] == goal
    assert blocked.isdisjoint(route.points)
    assert route.cost == cost == sum(step(grid, a, b) for a, b in zip(points, route.points, strict=False))
    assert find(grid, start, goal, blocked, cost).cost == cost
    assert start == goal or find(grid, start, goal, blocked, cost - 1) is None


@every_rule
def test_walks_and_their_reach_agree_with_a_naive_search(diagonals):
    rng = Random(1)
    for _ in range(40):
        grid = random_grid(rng, diagonals, 9, 8)
        points = [point for point in air_points(grid) if not grid.is_aloft(point)]
        start, blocked = rng.choice(points), frozenset(rng.sample(points, 4))
        costs = cheapest(grid, start, walk_step, blocked)
        for goal in points:
            assert_optimal(walk_route, walk_step, grid, start, goal, blocked, costs.get(goal))
        budget = rng.randrange(9) * STEP
        assert walk_reach(grid, start, blocked, budget) == {p.cell: cost for p, cost in costs.items() if cost <= budget}


@every_rule
def test_flights_and_their_reach_agree_with_a_naive_search(diagonals):
    rng = Random(2)
    for _ in range(20):
        grid = random_grid(rng, diagonals, ceiling=rng.randrange(4))
        points = air_points(grid)
        start, blocked = rng.choice(points), frozenset(rng.sample(points, 4))
        costs = cheapest(grid, start, fly_step, blocked)
        for goal in rng.sample(points, min(20, len(points))):
            assert_optimal(fly_route, fly_step, grid, start, goal, blocked, costs.get(goal))
        for budget in (0, STEP, rng.randrange(8 * STEP), rng.choice(list(costs.values())), 10**12 * STEP):
            reach = fly_reach(grid, start, blocked, budget)
            expected = {point for point, cost in costs.items() if cost <= budget}
            assert {point for point in points if point in reach} == expected
            assert {Point(*cell, z) for z in range(-1, 6) for cell in reach.cells_at([z])} == expected


@every_rule
def test_reach_in_the_middle_of_a_large_map_agrees_with_routes(diagonals):
    grid = random_grid(Random(3), diagonals, 80, 80, ceiling=40).changed({(47, 33): "."})
    start = Point(47, 33, 1)
    reach = fly_reach(grid, start, frozenset(), 4 * STEP)
    for point in (Point(x, y, z) for x in range(42, 53) for y in range(28, 39) for z in (0, 3, 5, 6)):
        assert (point in reach) == (fly_route(grid, start, point, budget=4 * STEP) is not None)


@every_rule
def test_a_field_gives_the_cost_of_the_walk_to_the_nearest_goal(diagonals):
    rng = Random(4)
    for _ in range(15):
        grid = random_grid(rng, diagonals)
        ground = [point for point in air_points(grid) if point.z == 0 and not grid.is_aloft(point)]
        goals = rng.sample(ground, 2)
        field = walk_field(grid, frozenset(goal.cell for goal in goals))
        expected = {}
        for start in rng.sample(ground, len(ground)):
            if costs := [route.cost for goal in goals if (route := walk_route(grid, start, goal))]:
                expected[start.cell] = min(costs)
            assert field.get(start.cell) == expected.get(start.cell)
        assert dict(field) == expected


@every_rule
def test_in_the_open_a_route_costs_exactly_its_range(diagonals):
    grid, rng = Grid(("." * 256,) * 256, diagonals=diagonals), Random(5)
    for _ in range(30):
        a, b = (Point(rng.randrange(256), rng.randrange(256), rng.randrange(10)) for _ in "ab")
        route = fly_route(grid, a, b)
        assert route.cost == grid.distance(a, b) == sum(map(grid.distance, (a, *route.points), route.points))


def test_a_long_flight_with_exact_diagonals_agrees_with_a_naive_search():
    rng = Random(6)
    grid = Grid(tuple("." + "".join(rng.choices("." * 12 + "T1#", k=43)) for _ in range(7)), 3, Diagonals.EXACT)
    points, start = air_points(grid), Point(0, 3)
    blocked = frozenset(rng.sample(points, 20))
    costs = cheapest(grid, start, fly_step, blocked)
    for budget in (20 * STEP, 33 * STEP, 41 * STEP):
        reach = fly_reach(grid, start, blocked, budget)
        assert {point for point in points if point in reach} == {p for p, cost in costs.items() if cost <= budget}


def names(route):
    return " ".join(map(point_name, route.points))


@pytest.mark.parametrize(("diagonals", "cells"), [("equal", 9), ("exact", 5), ("none", 5)])
def test_one_step_covers_a_diagonal_only_when_diagonals_are_equal(diagonals, cells):
    grid = drawn("... ... ...", diagonals=Diagonals(diagonals))
    assert len(walk_reach(grid, at("B2"), frozenset(), STEP)) == cells
    assert len(list(fly_reach(grid, at("B2"), frozenset(), STEP).cells_at([0]))) == cells


def test_a_walk_goes_round_costly_ground_when_that_is_cheaper():
    grid = drawn(""".,,,.
                    .....""")
    assert names(walk_route(grid, at("A1"), at("E1"))) == "B2 C2 D2 E1"


def test_a_detour_does_not_zigzag():
    grid = drawn("""........
                    ........
                    .,......""")
    points = (at("A3"), *walk_route(grid, at("A3"), at("H3")).points)
    assert sum(a.y != b.y for a, b in pairwise(points)) == 2


def test_terrain_stops_a_diagonal_but_enemies_do_not():
    assert names(walk_route(drawn(".~ .."), at("A1"), at("B2"))) == "A2 B2"
    assert names(walk_route(drawn(".. .."), at("A1"), at("B2"), frozenset({at("B1"), at("A2")}))) == "B2"


def test_a_walker_keeps_to_a_roof_of_one_height():
    grid = drawn("2223.")
    assert list(walk_reach(grid, at("A1^2"), frozenset(), 9 * STEP)) == [(0, 0), (1, 0), (2, 0)]
    assert walk_route(grid, at("A1^2"), at("E1")) is None


def test_an_enemy_in_a_corridor_is_passed_only_over_or_under():
    grid = drawn("...")
    assert walk_route(grid, at("A1"), at("C1"), frozenset({at("B1")})) is None
    assert names(walk_route(grid, at("A1"), at("C1"), frozenset({at("B1^1")}))) == "B1 C1"
    assert names(fly_route(grid, at("A1"), at("C1"), frozenset({at("B1")}))) == "B1^1 C1"


def test_a_flyer_skims_water_rough_ground_chasms_and_doorways():
    assert fly_route(drawn(".~,_+.", ceiling=0), at("A1"), at("F1")).cost == 5 * STEP


def test_a_flyer_drops_into_a_forest_from_above():
    assert names(fly_route(drawn("..T"), at("A1"), at("C1"))).endswith("^1 B1^2 C1^2 C1^1 C1")


def test_a_flyer_crosses_a_wall_only_if_the_ceiling_leaves_room():
    assert fly_route(drawn(".3.", ceiling=3), at("A1"), at("C1")).cost == 8 * STEP
    assert fly_route(drawn(".3.", ceiling=2), at("A1"), at("C1")) is None


def test_a_flyer_finds_a_long_way_round():
    grid = Grid((".#.",) * 40 + ("...",))
    assert fly_route(grid, at("A1"), at("C1")).cost == 82 * STEP


def test_a_field_leads_to_the_shore_nearest_a_goal_in_a_lake():
    field = walk_field(drawn("...~~~~~."), frozenset({(4, 0)}))
    assert [field[x, 0] // STEP for x in range(3)] == [4, 3, 2]
    assert (3, 0) not in field
    assert (-1, 0) not in field
