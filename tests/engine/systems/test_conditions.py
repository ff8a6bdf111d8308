from tactics.engine.commands import edits
from tactics.engine.systems.conditions import Condition, Moment, Until
from tests.support import Table, unit

ASH, BEA, ROOK = 1, 2, 3


def afflicted(until):
    table = Table(
        "toy", unit("Ash", "blue", "A1", speed=3), unit("Bea", "blue", "A3", speed=2), unit("Rook", "red", "B1")
    )
    table.game.conditions.attach(ROOK, Condition("marked", until=until))
    table.game.world.commit()
    return table


def slots_until_it_ends(table):
    slots = 0
    while table.game.conditions.has(ROOK, "marked"):
        table.do(table.active, "pass")
        slots += 1
    return slots


def test_a_condition_ends_at_the_moment_that_it_names():
    assert slots_until_it_ends(afflicted(Until(Moment.SLOT_START, BEA))) == 1
    assert slots_until_it_ends(afflicted(Until(Moment.SLOT_END, BEA))) == 2
    assert slots_until_it_ends(afflicted(Until(Moment.TURN_END, times=2))) == 6


def test_a_condition_that_waits_for_a_fallen_unit_ends_with_the_turn():
    table = afflicted(Until(Moment.SLOT_START, BEA))
    table.submit(edits.SetHealth(unit="Bea", to=0))
    assert slots_until_it_ends(table) == 2


def test_a_condition_says_whose_turn_ends_it():
    conditions = afflicted(None).game.conditions
    assert conditions.describe(Condition("slow", until=Until(Moment.SLOT_END, BEA))) == "slow (until Bea has acted)"
    assert (
        conditions.describe(Condition("burn", 3, until=Until(Moment.TURN_END, times=2))) == "burn 3 (until turn 2 ends)"
    )


def test_a_unit_freed_from_a_lock_is_immune_until_it_has_acted():
    table = Table("toy", unit("Ash", "blue", "B1", speed=2), unit("Rook", "red", "C1", health=99), grid="...#")
    table.do("Ash", "shove", "Rook")
    assert table.active == "Ash"
    table.do("Ash", "shove", "Rook")
    assert table.active == "Rook"
    table.do("Rook", "pass")
    table.do("Ash", "shove", "Rook")
    assert table.active == "Ash"
