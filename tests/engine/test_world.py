import gc
import weakref

import esper

from tactics.engine.board.cells import Point
from tactics.engine.state.components import Health
from tactics.engine.state.world import Change, World
from tactics.engine.systems.processors import PROCESSORS
from tests.support import Table, unit


def test_two_worlds_do_not_see_each_other():
    first, second = World(), World()
    first.set(1, Health(1, 1))
    second.set(1, Health(2, 2))
    assert (first.get(1, Health).now, second.get(1, Health).now) == (1, 2)


def test_queries_come_in_our_own_order():
    world = World()
    for entity in (90, 3, 41):
        world.set(entity, Point(entity, 0))
    assert list(world.each(Point)) == [3, 41, 90]


def test_changes_are_the_net_effect_of_the_writes():
    world = World()
    world.set(1, Health(9, 9))
    world.commit()
    world.set(1, Health(5, 9))
    world.set(1, Health(2, 9))
    world.set(2, Point(0, 0))
    world.remove(2, Point)
    assert world.changes() == (Change(1, Health, Health(9, 9), Health(2, 9)),)


def test_a_rollback_goes_only_as_far_as_its_mark():
    world = World()
    world.set(1, Health(9, 9))
    mark = world.mark()
    world.remove(1, Health)
    world.set(2, Health(1, 1))
    world.rollback(mark)
    assert world.each(Health) == {1: Health(9, 9)}


def test_a_finished_world_is_reused_empty():
    gc.collect()
    before = len(esper.list_worlds())
    for _ in range(50):
        world = World()
        assert not world.each(Health)
        world.set(1, Health(1, 1))
    assert len(esper.list_worlds()) <= before + 2


def test_esper_is_the_one_store():
    world = World()
    world.set(2, Health(1, 9))
    [(entity, health)] = esper.get_component(Health)
    assert health == Health(1, 9)
    esper.add_component(entity, Health(7, 9))
    assert world.get(2, Health) == Health(7, 9)


def test_esper_runs_what_follows_a_change_in_priority_order():
    game = Table("toy", unit("Ash", "blue", "A1"), unit("Elm", "red", "C1")).game
    game.world.set(1, Point(0, 0, 3))
    priorities = [esper.get_processor(processor).priority for processor in PROCESSORS]
    assert priorities == sorted(set(priorities), reverse=True)
    game.unsettled = False
    esper.process(game)
    assert game.at(1) == Point(0, 0)


def test_esper_keeps_no_game_alive():
    game = weakref.ref(Table("toy", unit("Ash", "blue", "A1"), unit("Elm", "red", "C1")).game)
    gc.collect()
    assert game() is None
