"""Doors and thin walls in play."""

from itertools import pairwise
from random import Random

import pytest

from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out, submit_or_pass
from tactics.conformance.random_play import ARENA, advance, melee
from tactics.engine.battle import Battle
from tactics.engine.board.cells import parse_cell, parse_point, touching
from tactics.engine.board.sight import in_cover, line_beyond, sees
from tactics.engine.commands import edits
from tactics.engine.commands.execution import refusal
from tactics.engine.errors import InputError, Refused
from tactics.engine.history.events import EventKind
from tactics.engine.knowledge.record import known_steps
from tactics.engine.knowledge.secrets import ONLOOKER
from tactics.engine.knowledge.views import known_game
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.files.maps import parse_map
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.rules.akashic import closing
from tests.support import Table, scenario, unit

BOOKS = [book for book in book_names() if book != "toy"]
HALL = "........\n" * 3
NAMES = {"+": "door", "'": "open door", "=": "locked door", "$": "secret door", "#": "wall", "o": "window"}
with_and_without_fog = pytest.mark.parametrize("fog", [False, True])
both_kinds = pytest.mark.parametrize("thin", [True, False])


def rooms(symbol, thin=True):
    """Two rooms, with one way between them: east of C2, or in D2."""
    if thin:
        return f"{HALL}wall: C1:C3 east\n{NAMES[symbol]}: C2 east"
    return f"...#....\n...{symbol}....\n...#...."


def place(thin):
    return "C2 east" if thin else "D2"


def table(grid, ann="C2", gus="H2", book="magitech", more=(), **fields):
    sheet = next(iter(book_named(book).roster))
    cast = (unit("Ann", "blue", ann, sheet=sheet), unit("Gus", "red", gus, sheet=sheet))
    played = Table(
        book,
        *(each | {"asleep": False} for each in cast),
        *(each | {"sheet": sheet} for each in more),
        grid=grid,
        **fields,
    )
    played.skip_to("Ann")
    return played


def door(game, thin):
    return game.grid.walls.between((2, 1), (3, 1)) if thin else game.grid.rows[1][3]


def go(played, name, cell):
    played.do(name, played.game.movement.move_action(played[name]).id, at=cell)


def door_actions(played, name="Ann"):
    return {each.id: each.refusal for each in played.game.actions(played[name]).values() if each.kind == "door"}


def told(played, side):
    steps = known_steps(played.battle.steps, known_game(played.game, side)).values()
    return "\n".join(event.text for step in steps for event in step.events)


@both_kinds
def test_walking_through_a_shut_door_opens_it(thin):
    played = table(rooms("+", thin))
    assert not sees(played.game.grid, parse_point("A2"), parse_point("H2"))
    go(played, "Ann", "E2")
    assert door(played.game, thin) == "'"
    assert sees(played.game.grid, parse_point("A2"), parse_point("H2"))


@both_kinds
@pytest.mark.parametrize("book", BOOKS)
def test_a_unit_opens_or_shuts_one_door_in_a_slot_for_free(book, thin):
    played = table(rooms("+", thin), book=book)
    before = played.game.timeline.current
    played.do("Ann", f"open {place(thin)}")
    assert f"Ann opens the door at {place(thin)}." in played.log
    assert played.game.timeline.current == before
    assert door_actions(played) == {f"shut {place(thin)}": "one door a slot"}
    played.do("Ann", "pass")
    played.skip_to("Ann")
    played.do("Ann", f"shut {place(thin)}")
    assert door(played.game, thin) == "+"


def test_door_actions_come_last_and_only_beside_a_door():
    far, near = (table(rooms("+"), ann=cell) for cell in ("C1", "C2"))
    assert [*near.game.actions(1)] == [*far.game.actions(1), "open C2 east"]
    assert near.game.actions(1)["open C2 east"].name == "Open east door"


def test_a_wide_door_opens_as_one_but_doors_with_a_wall_between_do_not():
    played = table(f"{HALL}wall: C3 east\ndoor: C1:C2 east, C2 south")
    played.do("Ann", "open C2 east")
    between = played.game.grid.walls.between
    assert [between((2, 0), (3, 0)), between((2, 0), (3, 1)), between((2, 1), (3, 1))] == ["'"] * 3
    assert between((2, 1), (2, 2)) == "+"


def test_a_door_does_not_shut_on_a_unit():
    assert door_actions(table(rooms("'", False), gus="D2")) == {"shut D2": "someone is in the doorway"}
    played = table(rooms("'", False), more=[unit("Imp", "red", "D2", hidden=True)], spot_distance=0)
    played.do("Ann", "shut D2")
    assert "Imp is in Ann's way" in played.log and door(played.game, False) == "'"


@both_kinds
@with_and_without_fog
def test_a_lock_is_learned_by_walking_into_it_and_only_by_that_side(thin, fog):
    played = table(rooms("=", thin), ann="A2", fog=fog)
    assert door(known_game(played.game, "blue"), thin) == "+"
    go(played, "Ann", "E2")
    assert played.game.at(1) == parse_point("C2")
    assert f"Ann finds the door at {place(thin)} locked." in told(played, "blue")
    assert "locked" not in told(played, "red")
    assert [door(known_game(played.game, side), thin) for side in ("blue", "red", None)] == [*"=+="]
    played.next_turn()
    played.skip_to("Ann")
    with pytest.raises(Refused, match="cannot reach E2"):
        go(played, "Ann", "E2")


@both_kinds
@pytest.mark.parametrize(("face", "after"), [(4, "="), (5, "'")])
def test_a_lock_is_forced_on_a_five_or_six_and_trying_ends_the_slot(thin, face, after):
    played = table(rooms("=", thin))
    before = played.game.timeline.turn, played.game.timeline.current
    played.do("Ann", f"open {place(thin)}")
    played.do("Ann", f"force {place(thin)}", faces=[face])
    assert door(played.game, thin) == after
    assert f"rolled {face}, needing 5" in played.log
    assert (played.game.timeline.turn, played.game.timeline.current) != before


def test_a_scenario_can_keep_a_lock_for_its_key():
    key = {"when": {"enters": "A1"}, "then": {"do": "door", "at": "c2 East", "to": "shut"}}
    played = table(rooms("="), force_doors=0, triggers=[key])
    played.do("Ann", "open C2 east")
    assert door_actions(played) == {"force C2 east": "it is locked fast"}
    go(played, "Ann", "A1")
    assert door(played.game, True) == "+"
    assert "The door at C2 east is now shut." in told(played, "blue")
    assert "door" not in told(played, "red")


def test_a_door_that_is_locked_again_must_be_tried_again():
    played = table(rooms("="))
    played.do("Ann", "open C2 east")
    for state in ("open", "locked"):
        played.submit(edits.SetDoor(at="D2", to=state))
    assert door(played.game, True) == "="
    assert door(known_game(played.game, "blue"), True) == "+"
    assert told(played, "blue").endswith("The door at C2 east is now shut.")


@both_kinds
@with_and_without_fog
def test_a_secret_door_is_found_by_stopping_beside_it_and_then_serves_that_side(thin, fog):
    played = table(rooms("$", thin), ann="A2", gus="F2", fog=fog)
    with pytest.raises(Refused, match="cannot reach E2"):
        go(played, "Ann", "E2")
    go(played, "Ann", "C2")
    assert f"Ann finds a secret door at {place(thin)}." in told(played, "blue")
    assert "door" not in told(played, "red")
    assert [door(known_game(played.game, side), thin) for side in ("blue", "red", None)] == [*"+#$"]
    played.next_turn()
    played.skip_to("Gus")
    with pytest.raises(Refused, match="cannot reach B2"):
        go(played, "Gus", "B2")
    played.skip_to("Ann")
    go(played, "Ann", "E2")
    assert door(known_game(played.game, "red"), thin) == "'"


@both_kinds
@pytest.mark.parametrize(("distance", "at", "found"), [(0, "C2", False), (1, "B2", False), (2, "B2", True)])
def test_the_search_distance(thin, distance, at, found):
    assert ("secret door" in table(rooms("$", thin), ann=at, search_distance=distance).log) == found


@pytest.mark.parametrize("book", BOOKS)
@with_and_without_fog
def test_twins_that_differ_in_secret_doors_and_locks_are_known_and_played_alike(book, fog):
    def twin(secret, locked):
        grid = f"......{secret}..\n......#..\n......{locked}..\n......#..\nwall: G1:G4 west, C1:C2 east\n"
        return table(
            f"{grid}{NAMES[secret]}: C1 east\n{NAMES[locked]}: F1 east", "A1", "E2", book, search_distance=0, fog=fog
        )

    def known(played, side):
        game = known_game(played.game, side)
        return game.scenario, game.grid, [*game.world.contents()], told(played, side)

    plain, secret = twin("#", "+"), twin("$", "=")
    for step in range(8):
        if "finds the door" in secret.log:
            assert step > 3
            break
        for side in ("blue", ONLOOKER):
            assert known(plain, side) == known(secret, side)
        if not plain.active:
            break
        decision = decide(plain.game, Level.NORMAL, step, explain=True)
        assert decide(secret.game, Level.NORMAL, step, explain=True) == decision
        assert "$" in secret.game.grid.symbols
        for each in (plain, secret):
            each.submit(decision.command)


def test_the_gm_hides_nothing_in_the_log_when_she_draws_a_secret():
    played = table(HALL, ann="A1")
    played.submit(edits.ChangeTerrain(at="F1", to="secret door"))
    played.submit(edits.ChangeWall(at="D3 east", to="locked door"))
    assert told(played, "blue").endswith("A wall rises at F1.\nThere is now a door east of D3.")
    assert "In truth, that is a secret door." in played.log


def test_doors_survive_a_save_and_an_undo(tmp_path):
    played = table(rooms("$") + "\nlocked door: C2 north")
    played.do("Ann", "open C2 north")
    played.submit(edits.ChangeWall(at="H1:H3 around", to="window"))
    with Journal.create(played.battle, tmp_path / "doors.tactics"):
        pass
    saved = read_save(tmp_path / "doors.tactics")
    again = Battle.restored(saved.scenario, saved.seed, saved.steps)
    assert again.game.grid == played.game.grid
    assert known_game(again.game, "blue").grid.walls.symbols == {*"#+=o"}
    again.rewind(len(again.steps) - 2)
    assert known_game(again.game, "blue").grid.walls.symbols == {*"#+"}


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"do": "door", "at": "A1", "to": "open"}, "there is no door at A1"),
        ({"do": "door", "at": "C2 east", "to": "ajar"}, "open"),
        ({"do": "wall", "at": "Z9 east", "to": "gap"}, "Z9 east is off the map"),
        ({"do": "wall", "at": "C2", "to": "gap"}, "say which side"),
    ],
)
def test_a_trigger_that_names_no_door_or_side_is_refused(edit, message):
    with pytest.raises(InputError, match=message):
        scenario("toy", unit("A", "blue", "A1"), unit("B", "red", "H1"), grid=rooms("+"), triggers=[{"then": edit}])


@pytest.mark.parametrize("symbol", "#+o")
def test_a_push_stops_at_a_thin_barrier_and_spares_whoever_is_behind_it(symbol):
    played = table(rooms(symbol), ann="B2", gus="D2")
    full = played.health("Gus")
    played.game.movement.push(1, parse_point("A2"), 20)
    assert played.game.at(1) == parse_point("C2")
    assert played.health("Ann") < full == played.health("Gus")


@pytest.mark.parametrize(("symbol", "reaches"), [("#", False), ("+", False), ("'", True), ("o", True)])
def test_blasts_cross_what_sight_does_and_flanking_only_an_open_door(symbol, reaches):
    game = table(rooms(symbol), gus="D2", more=[unit("Hal", "red", "B2")]).game
    assert game.combat.flanked(1) == (symbol == "'")
    assert (2 in game.combat.caught(parse_point("C2"), 2)) == reaches
    assert (parse_point("D2") in line_beyond(game.grid, parse_point("A2"), parse_point("B2"))) == reaches


def test_cover_from_thin_walls_and_windows():
    def covered(grid, target, shooter):
        return in_cover(table(grid).game.grid, parse_point(target), parse_point(shooter))

    assert covered(rooms("o"), "C2", "H2") and covered(rooms("o"), "A2", "H2") and covered(rooms("o"), "C2", "D2")
    assert not covered(rooms("o"), "H2", "C2")
    assert not covered(rooms("'"), "C2", "H2")
    assert covered(f"{HALL}wall: B2 north", "B2", "H1")
    assert not covered(f"{HALL}wall: B2 north", "B2", "H3")


def test_an_arrival_stays_on_its_side_of_a_wall_while_there_is_room():
    game = table(f"{HALL}wall: C2:C3 around").game
    assert game.movement.free_place_near(2, parse_point("C2")) == parse_point("C3")
    assert game.movement.free_ground_near(2, parse_point("C2^3")) == parse_point("C3")


def test_nobody_flees_through_a_wall_on_the_edge_of_the_map():
    grid = table(f"{HALL}wall: A1:H3 around\ngap: A2 west").game.grid
    assert [grid.is_edge(parse_cell(cell)) for cell in ("A1", "A2", "D3")] == [False, True, False]


def fight(played, level, most=200):
    """Red plays and blue waits, until red attacks."""
    for step in range(most):
        if played.active == "Ann":
            played.do("Ann", "pass")
        elif played.active:
            submit_or_pass(played.battle, decide(played.game, level, step).command)
        if any(event.expected and event.unit == 2 for event in played.battle.steps[-1].events):
            return True
    return False


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
@pytest.mark.parametrize(("symbol", "thin"), [("+", True), ("=", True), ("=", False)])
def test_the_ai_gets_at_an_enemy_who_stands_behind_a_door(book, level, symbol, thin):
    assert fight(table(rooms(symbol, thin), book=book, force_doors=4), level)


def test_the_ai_goes_round_a_lock_when_it_can():
    played = table("........\n" * 9 + "wall: C1:C8 east\nlocked door: C2 east", gus="D2")
    assert fight(played, Level.NORMAL)
    assert "locked" in played.log and "force" not in played.log


@pytest.mark.parametrize("book", BOOKS)
@with_and_without_fog
def test_random_play_among_walls_takes_nobody_through_one(book, fog):
    lines = "wall: D1:D6 east, A3:C3 south\nwindow: D1 east\ndoor: D2 east, B3 south\nlocked door: D3 east"
    walls = parse_map(f"{ARENA}{lines}\nsecret door: F2 south").walls
    scenario = melee(book, 1).changed({"walls": walls.rows, "fog": fog, "turn_limit": 3})

    def uses_a_door(seed):
        battle, chance = Battle(scenario, seed), Random(seed)
        battle.start()
        while battle.question or not battle.game.outcome:
            for event in advance(battle, chance).events:
                for a, b in pairwise(event.points) if event.kind is EventKind.MOVE else ():
                    assert not touching(a, b) or battle.game.grid.walls.between(a.cell, b.cell) in ".'"
        return any("the door at" in event.text for step in battle.steps for event in step.events)

    assert any(map(uses_a_door, range(1, 6)))


def test_akashic_closes_in_to_the_targets_own_side_of_a_wall():
    played = table(f"{HALL}wall: C2:C3 east", ann="B2", gus="D2", book="akashic", house_rules={"cell_size": 2})
    assert closing.plan(played.game, 1, 2).route.points[-1] == parse_point("D1")


def test_a_long_walk_to_a_lock_is_no_stall():
    lines = "wall: A1:AM1 south, A2:AN2 south\nlocked door: A2 south\n"
    played = table(("." * 40 + "\n") * 4 + lines, ann="A4", gus="A1", book="aiogara", stall_limit=4, force_doors=6)
    assert fight(played, Level.NORMAL)


def test_a_step_that_finds_something_cannot_be_taken_back_for_free():
    assert table(rooms("=")).do("Ann", "open C2 east").tells
    assert not table(rooms("+")).do("Ann", "open C2 east").tells


def test_a_door_that_is_only_remembered_may_have_changed():
    played = table(rooms("+", False), book="nanoha", fog=True, sight=2)
    played.submit(edits.Move(unit="Ann", at="C2^5"))
    played.submit(edits.SetDoor(at="D2", to="open"))
    played.do("Ann", "open D2")
    assert "Ann finds D2 changed." in played.log
    assert door_actions(played) == {"shut D2": ""}


@pytest.mark.parametrize(("cells", "passes"), [(1, False), (2, True)])
def test_a_blow_stops_at_a_window_and_a_longer_weapon_passes(cells, passes):
    played = Table("toy", unit("Ann", "blue", "C2", range=cells, speed=9), unit("Gus", "red", "D2"), grid=rooms("o"))
    assert not played.game.grid.adjoins(parse_point("C2"), parse_point("D2"))
    why = refusal(played.game, played.command("Ann", "strike", "Gus"))
    assert why == ("" if passes else "Gus is behind a window: only a range of 2 or more passes it")


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL, Level.HARD])
def test_the_ai_goes_round_a_window_to_strike(level):
    cast = unit("Ann", "blue", "C1", range=1, speed=9), unit("Gus", "red", "D1", move=0, range=1)
    battle = Battle(scenario("toy", *cast, grid=f"{HALL}wall: C2 east\nwindow: C1 east"), 1)
    play_out(battle, Seats(level))
    assert battle.game.outcome.winner and battle.game.at(1).x > 2
