from tactics.engine.commands import edits
from tests.support import Table, unit


def battle(*objectives, extra=(), **fields):
    units = [
        unit("Ash", "blue", "A1", speed=4, flight=True),
        unit("Bea", "blue", "A3", speed=3),
        unit("Rook", "red", "H1", speed=2),
        unit("Imp", "red", "H3"),
    ]
    return Table("toy", *units, *extra, objectives=list(objectives), **fields)


def fell(table, *names):
    for name in names:
        table.submit(edits.SetHealth(unit=name, to=0))
    return table.game.outcome


def passed_to_the_end(table):
    while table.active:
        table.next_turn()
    return table.game.outcome.winner, table.game.timeline.turn


def test_the_last_side_standing_wins():
    table = battle(extra=[unit("Wolf", "wild", "P9")])
    assert fell(table, "Rook", "Imp") is None
    assert fell(table, "Ash", "Bea").winner == "wild"
    assert table.active is None


def test_a_side_that_flees_loses():
    table = battle()
    table.do("Ash", "flee")
    table.do("Bea", "flee")
    assert table.game.outcome.winner == "red"


def test_defeating_a_leader_wins():
    assert fell(battle({"type": "defeat", "unit": "rook"}), "Rook").winner == "blue"


def test_losing_a_protected_unit_loses():
    assert fell(battle({"type": "protect", "unit": "Bea"}), "Bea").winner == "red"


def test_surviving_wins_as_the_last_turn_ends_however_quiet_it_was():
    assert passed_to_the_end(battle({"type": "survive", "side": "red", "turns": 20})) == ("red", 20)


def test_a_place_is_reached_on_the_ground_by_the_unit_named():
    table = battle({"type": "reach", "zone": "C1:C3", "unit": "Ash"})
    table.submit(edits.Move(unit="Bea", at="C3"))
    table.submit(edits.Move(unit="Ash", at="C1^1"))
    assert table.game.outcome is None
    table.do("Ash", "move", at="C1")
    assert table.game.outcome.winner == "blue"


def test_a_place_is_held_only_while_no_enemy_stands_in_it():
    table = battle({"type": "hold", "zone": "A1:B2", "turns": 2})
    table.submit(edits.Move(unit="Rook", at="B2"))
    table.next_turn()
    table.submit(edits.Move(unit="Rook", at="H1"))
    assert passed_to_the_end(table) == ("blue", 3)


def test_a_battle_is_a_draw_at_its_turn_limit():
    assert passed_to_the_end(battle(turn_limit=3)) == (None, 3)


def test_a_battle_that_gets_nowhere_is_a_draw():
    assert passed_to_the_end(battle()) == (None, 12)


def test_a_long_approach_is_not_a_stall():
    table = Table("toy", unit("Ash", "blue", "A1", speed=2, move=1), unit("Rook", "red", "Z1"), stall_limit=3)
    for column in "BCDEFGHIJ":
        table.do("Ash", "move", at=f"{column}1")
        table.next_turn()
    assert table.game.outcome is None


def test_a_unit_under_mind_control_still_counts_for_its_own_side():
    table = battle()
    fell(table, "Imp")
    table.game.units.sway(table["Rook"], "blue")
    table.game.settle()
    assert table.game.outcome is None and table.game.units.controller(table["Rook"]) == "player"


def test_a_hidden_unit_creeping_nearer_does_not_show_as_progress():
    units = unit("Ash", "blue", "A1"), unit("Rook", "red", "Z1"), unit("Lurker", "red", "T1", hidden=True)
    table = Table("toy", *units, stall_limit=3)
    for column in "SRQ":
        table.submit(edits.Move(unit="Lurker", at=f"{column}1"))
        table.next_turn()
    assert table.game.outcome.winner is None
