"""The rough copy of a battle in which `hard` looks ahead."""

import pytest

from tactics.ai.evaluation.prices import Prices
from tactics.ai.navigation.ways import way_to
from tactics.ai.rough_battle.fighters import fighters_of
from tactics.ai.rough_battle.outlook import RoughBattle
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP, Grid
from tactics.engine.board.routes.straight import NO_LIMIT
from tactics.rules.nanoha.boxes import Boxes
from tactics.rules.nanoha.damage import set_boxes
from tests.ai.duels import foe, friend, own, table
from tests.support import Table, unit

WALL = Grid(("..#..", "..#..", "..#..", "....."))
SHUT = Grid(("..#..",) * 4)


def outlook(t, seed=1):
    return RoughBattle(t.game, "blue", Prices(), list(t.game.units.standing())).outlook(seed)


def test_a_way_ends_as_soon_as_the_goal_is_in_range():
    way = way_to(Grid(("." * 12,)), Point(0, 0), Point(10, 0), 4, False)
    assert (way.points[-1], way.needed) == (Point(6, 0), 6 * STEP)
    assert way.after(2 * STEP) == Point(2, 0)


@pytest.mark.parametrize("flies", [False, True])
def test_a_way_goes_round_a_wall(flies):
    way = way_to(WALL, Point(1, 0), Point(3, 0), 1, flies)
    assert (2, 3) in [point.cell for point in way.points]
    assert 6 * STEP <= way.needed <= 7 * STEP
    assert way_to(SHUT, Point(1, 0), Point(3, 0), 1, flies).needed == NO_LIMIT


def test_only_a_flyer_gets_at_a_flyer():
    grid, high = Grid((".....",)), Point(4, 0, 3)
    assert way_to(grid, Point(0, 0), high, 1, False).needed == NO_LIMIT
    assert way_to(grid, Point(0, 0), high, 1, True).points[-1] == Point(3, 0, 2)


@pytest.mark.parametrize(
    ("die", "damages"), [(6, (1, 2, 3, 4, 5, 6)), (12, (1.5, 3.5, 5.5, 7.5, 9.5, 11.5)), (4, (1, 1.5, 2, 3, 3.5, 4))]
)
def test_a_blow_has_the_odds_of_the_real_attack(die, damages):
    t = table(own("A1", die=die), foe("Grunt", "B1"))
    ash, _ = fighters_of(t.game, Prices(), [t["Ash"], t["Grunt"]])
    assert [blow.damages for blow in ash.blows[1]] == [damages]


def test_an_attack_with_one_use_does_not_hide_the_usual_one():
    blast = {"name": "Blast", "range": 20, "uses": 1, "effects": [{"do": "damage", "amount": 9}]}
    t = Table(
        "aiogara", unit("Ash", "a", "A1", sheet="mauler", abilities=[blast]), unit("Elm", "b", "C1", sheet="mauler")
    )
    ash, _ = fighters_of(t.game, Prices(), [t["Ash"], t["Elm"]])
    assert [(blow.range, blow.scarce) for blow in ash.blows[1]] == [(1, False), (20, True)]


def test_the_exchange_is_the_harm_expected_whatever_the_dice():
    t = table(own("A1", range=5), foe("Post", "D1", health=100, move=0))
    assert [outlook(t, seed).exchange for seed in range(3)] == pytest.approx([0.035] * 3)


def test_a_friend_in_reach_of_the_fight_improves_the_exchange():
    def with_a_friend_at(at):
        return outlook(table(own("J6"), friend("Elm", at), foe("Grunt", "K6", health=40))).exchange

    assert with_a_friend_at("H6") > with_a_friend_at("A1")


@pytest.mark.parametrize(
    ("objective", "sign"),
    [
        ({"type": "reach", "side": "red", "unit": "Grunt", "zone": "T1"}, -1),
        ({"type": "hold", "side": "red", "zone": "T8", "turns": 2}, -1),
        ({"type": "hold", "side": "blue", "zone": "B2", "turns": 2}, 1),
        ({"type": "survive", "side": "blue", "turns": 2}, 1),
    ],
)
def test_it_sees_who_will_meet_an_objective(objective, sign):
    t = table(own("A1"), foe("Grunt", "T7"), objectives=[objective])
    assert sign * outlook(t).result > 0.4


def test_a_zone_that_both_sides_stand_in_is_held_by_neither():
    hold = {"type": "hold", "side": "red", "zone": "J6:K6", "turns": 1}
    t = table(own("J6", health=100), foe("Grunt", "K6", health=100), objectives=[hold])
    assert outlook(t).result == 0


def test_looking_ahead_changes_nothing():
    t = table(own("J6"), foe("Grunt", "K6"))
    before = tuple(t.game.world.contents())
    assert outlook(t) == outlook(t)
    assert tuple(t.game.world.contents()) == before


def test_a_unit_that_stands_with_no_health_is_not_felled_by_a_miss():
    t = Table("nanoha", unit("Ash", "blue", "A1", reflex=1, strength=3), unit("Elm", "red", "B1", reflex=10))
    set_boxes(t.game, t["Elm"], Boxes(6, nonlethal=6))
    assert (t.health("Elm"), t.game.units.stands(t["Elm"])) == (0, True)
    assert outlook(t).result < 0.3


def exchange_in_aiogara(casters, **house):
    """Elm has passed, and so defends. Ash is to act, and then Elm. Each caster has a spell that deals 8."""
    spell = {"spells": [{"name": "Dart", "damage": 8, "range": 9, "charges": 0}]}
    ash, elm = (
        unit(name, side, at, health=100, athletics=0, **(spell if name in casters else {}))
        for name, side, at in (("Ash", "blue", "A1"), ("Elm", "red", "F1"))
    )
    t = Table("aiogara", elm, ash, house_rules=house)
    t.do("Elm", "pass")
    return outlook(t).exchange


@pytest.mark.parametrize(
    ("casters", "reduction", "expected"),
    [(["Ash"], 50, 0.04), (["Elm"], 50, -0.04), (["Ash", "Elm"], 50, 0.04 - 0.08), (["Ash", "Elm"], 100, 0)],
)
def test_a_unit_takes_less_damage_after_holding_back_where_its_book_says_so(casters, reduction, expected):
    assert exchange_in_aiogara(casters, defending_reduction=reduction) == pytest.approx(expected)
