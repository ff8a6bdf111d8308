import gc

import esper

from tactics.engine.board.cells import Point
from tactics.engine.state.components import Health
from tactics.engine.state.world import Change, World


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
