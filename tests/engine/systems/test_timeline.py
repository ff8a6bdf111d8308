from tactics.engine.commands import edits
from tactics.engine.forms.unit_spec import UnitSpec
from tests.support import Table, unit


def three(**fields):
    units = unit("Ash", "blue", "A1", speed=9), unit("Bea", "blue", "A3", speed=5), unit("Rook", "red", "J1", speed=1)
    return Table("toy", *units, **fields)


def rest_of_turn(table):
    actors, turn = [], table.game.timeline.turn
    while table.game.timeline.turn == turn:
        actors.append(table.active)
        table.do(table.active, "pass")
    return actors


def test_slots_go_by_their_keys_and_ties_in_file_order():
    table = Table(
        "toy", unit("Ash", "blue", "A1"), unit("Rook", "red", "J1", actions=2), unit("Imp", "red", "J3", speed=2)
    )
    assert table.order() == rest_of_turn(table) == ["Imp", "Ash", "Rook", "Rook"]


def test_ending_a_turn_gives_up_the_units_later_slots():
    table = Table("toy", unit("Ash", "blue", "A1", actions=3), unit("Rook", "red", "J1", actions=2))
    table.do("Ash", "end")
    assert rest_of_turn(table) == ["Rook", "Rook"]


def test_a_unit_that_joins_mid_turn_makes_nobody_act_twice_or_miss_a_slot():
    table = three()
    table.do("Ash", "pass")
    table.submit(edits.Add(spec=UnitSpec(name="Late", side="red", at="J3", sheet={"speed": 7})))
    table.submit(edits.Add(spec=UnitSpec(name="Soon", side="red", at="J5", sheet={"speed": 3})))
    assert rest_of_turn(table) == ["Bea", "Soon", "Rook"]
    assert rest_of_turn(table) == ["Ash", "Late", "Bea", "Soon", "Rook"]
    assert table.log.count("Turn 1") == table.log.count("Turn 2") == 1


def test_a_change_of_speed_moves_only_slots_still_to_come():
    table = three()
    table.submit(edits.ChangeSheet(unit="Ash", fields={"speed": 0}))
    table.submit(edits.ChangeSheet(unit="Rook", fields={"speed": 20}))
    assert rest_of_turn(table) == ["Ash", "Rook", "Bea"]
    assert rest_of_turn(table) == ["Rook", "Bea", "Ash"]


def test_a_unit_that_falls_is_skipped_and_one_raised_in_time_still_acts():
    table = three()
    table.submit(edits.SetHealth(unit="Bea", to=0))
    assert rest_of_turn(table) == ["Ash", "Rook"]
    table.submit(edits.SetHealth(unit="Bea", to=1))
    assert rest_of_turn(table) == ["Ash", "Bea", "Rook"]


def test_an_interrupt_stacks_on_the_open_slot_which_then_resumes():
    table = three()
    table.game.timeline.interrupt(table["Rook"])
    table.game.world.commit()
    assert rest_of_turn(table) == ["Rook", "Ash", "Bea", "Rook"]


def test_an_ambush_is_priced_by_the_book():
    assert three(ambushed="Blue").active == "Rook"
