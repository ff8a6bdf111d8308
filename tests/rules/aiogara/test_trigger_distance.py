from tactics.engine.board.cells import parse_point
from tests.rules.aiogara.duel import duel, statuses, weapon
from tests.support import unit

PIKE = {"at": "H3", "weapon": weapon("lance"), "trigger_distance": 2}


def warnings(table, goal):
    game, mover = table.game, table["A"]
    with game.known_by("party"):
        plan = game.movement.plan(mover, game.actions(mover)["move"], parse_point(goal))
        return list(game.book.presentation.move_warnings(game, mover, plan))


def test_moving_past_an_ordinary_enemy_is_free():
    table = duel({}, {"weapon": weapon("lance")})
    table.do("A", "move", at="F4", faces=[])
    assert table.health("A") == 100


def test_moving_within_the_distance_draws_one_free_attack_a_turn():
    table = duel({}, PIKE, unit("C", "party", "C4", speed=0))
    table.do("A", "move", at="G3", faces=[1])
    assert (table.health("A"), table.game.at(table["A"])) == (90, parse_point("G3"))
    table.skip_to("C")
    table.do("C", "move", at="G4", faces=[])
    table.next_turn()
    table.do("A", "move", at="G2", faces=[1])
    assert table.health("A") == 80
    assert "defending" in statuses(table, "B")


def test_stopping_short_or_stepping_straight_out_draws_none():
    duel({}, PIKE).do("A", "move", at="E3", faces=[])
    table = duel({"at": "F3"}, PIKE)
    table.do("A", "move", at="C3", faces=[])
    assert table.health("A") == 100


def test_a_mover_that_is_defeated_falls_where_it_was_struck():
    table = duel({"health": 10}, PIKE)
    table.do("A", "move", at="G3", faces=[1])
    assert table.game.at(table["A"]).x == parse_point("F3").x


def test_the_preview_the_board_and_the_sheet_all_show_it():
    table = duel({"weapon": weapon("blade")}, PIKE)
    game = table.game
    assert warnings(table, "E3") == []
    (warning,) = warnings(table, "G3")
    assert warning.startswith("B's free attack at F") and warning.endswith("99% for up to 13")
    assert [len(mark.cells) for mark in game.book.presentation.marks(game)] == [25]
    assert ("Trigger distance", "2", "") in game.book.presentation.describe(game, table["B"])


def test_a_hidden_watcher_gives_no_warning_and_its_blow_stops_the_move():
    table = duel({}, PIKE | {"hidden": True})
    assert warnings(table, "G3") == []
    table.do("A", "move", at="G3", faces=[1])
    assert (table.health("A"), table.game.at(table["A"]).x) == (90, parse_point("F3").x)


def test_a_watcher_felled_by_the_push_of_one_free_attack_makes_none_of_its_own():
    hammer = {"at": "E2", "weapon": weapon("blunt", push=1), "trigger_distance": 1}
    table = duel({"at": "C3"}, hammer, unit("C", "raiders", "C4", health=2, trigger_distance=1))
    table.do("A", "move", at="D3", faces=[1])
    assert (table.health("A"), table.health("C")) == (100 - 10 - 2, 0)
