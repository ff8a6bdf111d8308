import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactics.ai.seats import Seats, play_out
from tactics.engine.battle import Battle
from tactics.engine.commands import edits
from tactics.engine.state.world import BATTLE
from tactics.engine.systems.stalemate import Progress
from tests.support import Table, scenario, unit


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
    table.game.units.change_side(table["Rook"], "blue")
    table.game.settle()
    assert table.game.outcome is None and table.game.units.controller(table["Rook"]) == "player"


def test_a_hidden_unit_creeping_nearer_puts_off_the_draw_unknown_to_the_ai():
    units = unit("Ash", "blue", "A1"), unit("Rook", "red", "Z1"), unit("Lurker", "red", "T1", hidden=True)
    table = Table("toy", *units, stall_limit=3)
    for column in "SRQ":
        table.submit(edits.Move(unit="Lurker", at=f"{column}1"))
        table.next_turn()
    assert table.game.world.get(BATTLE, Progress).turn == 0
    assert passed_to_the_end(table) == (None, 6)


def all_at_once(*names):
    return [{"when": {"turn": 2}, "then": [{"do": "health", "unit": name, "to": 0} for name in names]}]


def test_both_leaders_falling_at_once_is_a_draw():
    objectives = {"type": "defeat", "side": "blue", "unit": "Rook"}, {"type": "defeat", "side": "red", "unit": "Ash"}
    assert passed_to_the_end(battle(*objectives, triggers=all_at_once("Ash", "Rook"))) == (None, 2)


OBJECTIVES = [
    {"side": side, **objective}
    for side, own, other, zone in (("blue", "Ash", "Rook", "A3"), ("red", "Rook", "Ash", "H3"))
    for objective in (
        {"type": "defeat", "unit": other},
        {"type": "protect", "unit": own},
        {"type": "survive", "turns": 2},
        {"type": "hold", "zone": zone, "turns": 2},
    )
]


@given(
    st.lists(st.sampled_from(OBJECTIVES), min_size=2, max_size=4),
    st.sets(st.sampled_from(["Ash", "Rook", "Imp"])),
    st.data(),
)
def test_the_order_of_the_objectives_never_changes_the_winner(objectives, fallen, data):
    rules = {"triggers": all_at_once(*sorted(fallen)), "turn_limit": 3}
    shuffled = data.draw(st.permutations(objectives))
    assert passed_to_the_end(battle(*objectives, **rules)) == passed_to_the_end(battle(*shuffled, **rules))


def corridor(wall):
    return "\n".join(["." * 30, wall * 29 + ".", "." * 30])


@pytest.mark.parametrize(("wall", "flight"), [("#", False), ("#", True), ("9", True)])
def test_sides_that_close_the_long_way_round_a_wall_come_to_blows(wall, flight):
    units = (unit(name, side, at, move=2, flight=flight) for name, side, at in (("A", "a", "A1"), ("B", "b", "A3")))
    fight = Battle(scenario("toy", *units, grid=corridor(wall), ceiling=3, stall_limit=4), 1)
    play_out(fight, Seats())
    assert fight.game.outcome.winner


def test_walking_away_from_the_enemy_toward_an_objective_is_progress():
    units = unit("Ash", "blue", "B1", speed=2), unit("Rook", "red", "A1")
    table = Table("toy", *units, stall_limit=3, objectives=[{"type": "reach", "zone": "J1"}])
    for column in "CDEFGHIJ":
        table.do("Ash", "move", at=f"{column}1")
        table.next_turn()
    assert table.game.outcome.winner == "blue"


def test_one_unit_closing_is_progress_while_two_others_stand_face_to_face():
    units = unit("Ash", "blue", "Z1", speed=2), unit("Bea", "blue", "B1"), unit("Rook", "red", "A1")
    table = Table("toy", *units, stall_limit=3)
    for column in "YXWVUTS":
        table.do("Ash", "move", at=f"{column}1")
        table.next_turn()
    assert passed_to_the_end(table) == (None, 10)


def test_pacing_to_and_fro_is_no_progress():
    table = Table("toy", unit("Ash", "blue", "A1", speed=2), unit("Rook", "red", "A3"), grid=corridor("#"))
    while table.active:
        table.do("Ash", "move", at="A1" if table.game.timeline.turn % 2 == 0 else "D1")
        table.next_turn()
    assert table.game.outcome.reason == "nothing has changed in 12 turns"


SPAWN = {"do": "spawn", "unit": "Boss"}


def routed(*triggers):
    table = battle(extra=[unit("Boss", "red", "H5", reserve=True)], triggers=list(triggers))
    fell(table, "Rook", "Imp")
    return table


@pytest.mark.parametrize(
    "triggers",
    [
        [{"when": {"turn": 20}, "then": [SPAWN]}],
        [{"when": {"turn": 3, "falls": "Rook", "acts": "Bea"}, "then": [SPAWN]}],
        [{"when": {"turn": 3}, "then": [{"do": "fire", "trigger": "wave"}]}, {"name": "wave", "then": [SPAWN]}],
        [
            {
                "when": {"turn": 3},
                "then": [{"do": "add", "spec": {"name": "Boss", "side": "red", "at": "H5", "sheet": {}}}],
            }
        ],
        [{"when": {"turn": 3}, "then": [{"do": "health", "unit": "Rook", "to": 5}]}],
    ],
)
def test_a_side_is_not_routed_while_a_trigger_has_a_unit_to_give_it(triggers):
    table = routed(*triggers)
    while not table.game.units.of_side("red"):
        assert table.game.outcome is None
        table.next_turn()
    assert fell(table, table.game.name(table.game.units.of_side("red")[0])).winner == "blue"


@pytest.mark.parametrize(
    "when", [None, {"turn": 51}, {"unit": "Rook", "below": 50}, {"falls": "Ash"}, {"acts": "Imp", "turn": 2}]
)
def test_a_reserve_that_can_never_arrive_does_not_put_off_a_rout(when):
    assert routed({"name": "wave", "when": when, "then": [SPAWN]}).game.outcome.winner == "blue"


def test_a_reserve_that_waits_in_a_room_that_nobody_enters_only_delays_the_rout():
    assert passed_to_the_end(routed({"when": {"enters": "P9"}, "then": [SPAWN]})) == ("blue", 12)


def test_a_side_with_nobody_left_on_the_board_has_not_survived():
    objective, trigger = {"type": "survive", "side": "red", "turns": 2}, {"when": {"turn": 4}, "then": [SPAWN]}
    table = battle(objective, extra=[unit("Boss", "red", "H5", reserve=True)], triggers=[trigger])
    fell(table, "Rook", "Imp")
    table.next_turn()
    table.next_turn()
    assert table.game.outcome is None
