import pytest

from tactics.drawing.fog import fog_of
from tactics.engine.board.cells import parse_cell, point_name
from tactics.engine.commands import edits
from tactics.engine.errors import Refused
from tactics.engine.history.playback import Playback
from tactics.engine.knowledge.record import KnownPlayback, known_events, known_steps
from tactics.engine.knowledge.secrets import ONLOOKER
from tactics.engine.knowledge.views import known_game
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.files.review import review
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tests.support import Table, unit

ROOMS = """
....#....
....+..,.
....#....
"""
FIELD = "\n".join(["." * 20] * 3)


def ann(at="A2", **fields):
    return unit("Ann", "blue", at, **{"speed": 9, "health": 99, "parries": 0} | fields)


def gus(at="I2", **fields):
    return unit("Gus", "red", at, **{"health": 99, "parries": 0} | fields)


def fogged(*units, grid=ROOMS, **fields):
    return Table("toy", *({"asleep": False} | each for each in units), grid=grid, fog=True, **fields)


def names(table, side="blue"):
    return [each.name for each in known_game(table.game, side).units.everyone().values()]


def told(table, side="blue"):
    steps = known_steps(table.battle.steps, known_game(table.game, side)).values()
    return [event.text for step in steps for event in step.events if event.text and event.kind != "turn"]


def sightings(table, side="blue"):
    return {each.name: point_name(each.at) for each in known_game(table.game, side).fog.sightings(side).values()}


def where(table, name):
    return point_name(table.game.at(table[name]))


def test_a_side_knows_only_the_room_that_it_is_in():
    table = fogged(ann(), gus(), pins=[{"at": "B1", "label": "Well"}, {"at": "H1", "label": "Altar"}])
    known = known_game(table.game, "blue")
    assert names(table) == ["Ann"] and names(table, "red") == ["Gus"] and names(table, ONLOOKER) == []
    assert known.scenario.rows == known.grid.rows == ("....#....", "....+....", "....#....")
    assert fog_of(known).rows == ("ooooo????",) * 3
    assert [pin.label for pin in known.scenario.pins] == ["Well"] and known.scenario.sides == ("blue",)
    assert table.game.grid.rows[1] == "....+..,."


def test_flying_high_shows_what_is_behind_the_trees():
    table = fogged(ann(flight=True), gus("I2"), grid="..T......\n" * 3)
    assert names(table) == ["Ann"]
    table.do("Ann", "move", at="A2^4")
    assert names(table) == ["Ann", "Gus"] and names(table, "red") == ["Ann", "Gus"]


def test_a_sheet_sees_more_or_less_than_the_dark_allows():
    table = fogged(ann(sight=9), gus("J2"), unit("Mole", "green", "L2", sight=1), grid=FIELD, sight=3)
    assert (names(table), names(table, "red"), names(table, "green")) == (["Ann", "Gus"], ["Gus", "Mole"], ["Mole"])


def test_what_is_passed_on_the_way_is_remembered():
    table = fogged(ann(move=10), gus("T2"), grid=FIELD, sight=1)
    table.do("Ann", "move", at="H2")
    assert fog_of(known_game(table.game, "blue")).rows[0] == "------ooo" + "?" * 11
    assert known_steps(table.battle.steps, known_game(table.game, "blue"))[2].tells


def test_a_change_out_of_sight_is_learned_when_it_is_seen():
    table = fogged(ann("D2"), gus(), sight=1)
    table.submit(edits.Move(unit="Ann", at="A2"))
    table.submit(edits.ChangeTerrain(at="E2", to="open"))
    assert known_game(table.game, "blue").grid.rows[1][4] == "+" and "cleared at E2" not in told(table)
    table.do("Ann", "move", at="D2")
    assert known_game(table.game, "blue").grid.rows[1][4] == "."


def test_a_move_stops_at_the_sight_of_an_enemy_and_keeps_the_rest():
    table = fogged(ann(move=8), gus("G2"), grid=FIELD, sight=3)
    table.do("Ann", "move", at="I1")
    assert table.game.at(table["Ann"]).x == 3 and "an enemy is in sight. It may move 5 more." in told(table)[-1]
    with pytest.raises(Refused, match="cannot reach"):
        table.do("Ann", "move", at="J1")
    table.do("Ann", "strike", "Gus", via="H2")
    assert where(table, "Ann") == "H2" and table.health("Gus") < 99


def test_the_rest_of_a_move_goes_with_the_slot():
    table = fogged(ann(move=8), gus("G2"), grid=FIELD, sight=3)
    table.do("Ann", "move", at="I1")
    table.next_turn()
    assert table.game.actions(table["Ann"])["move"].name == "Move"


def test_a_move_into_the_dark_stops_for_a_wall_and_is_not_refused():
    table = fogged(ann(move=8), gus("T2"), grid=("....#" + "." * 15 + "\n") * 3, sight=2)
    table.do("Ann", "move", at="G2")
    assert where(table, "Ann") == "C2" and "the way to G2 is blocked. It may move 6 more." in told(table)[-1]


def test_a_move_stops_where_rough_ground_makes_it_too_long():
    table = fogged(ann(move=5), gus("T2"), grid=("...,," + "." * 15 + "\n") * 3, sight=1)
    table.do("Ann", "move", at="F2")
    assert where(table, "Ann") == "C2" and "slower than it seemed" in told(table)[-1]


def test_a_flyer_above_the_dark_finds_a_tower_before_it_hits():
    table = fogged(ann("A2^5", flight=True, move=9), gus("T2"), grid=("....9" + "." * 15 + "\n") * 3, sight=1)
    table.do("Ann", "move", at="G2^5")
    assert where(table, "Ann") == "D2^5"


# Akashic's moves take time, so its units have the rest in their next slot.
@pytest.mark.parametrize("book", sorted(set(book_names()) - {"toy", "akashic"}))
def test_no_book_takes_movement_from_a_unit_that_is_stopped(book):
    sheet = next(iter(book_named(book).roster))
    cast = unit("Ann", "blue", "A1", sheet=sheet), unit("Gus", "red", "D1", sheet=sheet)
    tables = [Table(book, *cast, grid=FIELD, fog=fog, sight=2) for fog in (False, True)]
    for table in tables:
        table.skip_to("Ann")
        move = table.game.movement.move_action(table["Ann"]).id
        table.do("Ann", move, at="C3")
    assert where(table, "Ann") == "B2" and table.active == "Ann"
    table.do("Ann", move, at="C3")
    plain, fog = ([each.order(), each.game.actions(1), where(each, "Ann")] for each in tables)
    assert fog == plain


def test_a_long_move_that_is_stopped_early_costs_one_action():
    sheet = next(iter(book_named("magitech").roster))
    cast = unit("Ann", "blue", "A2", sheet=sheet, actions=3), unit("Gus", "red", "E2", sheet=sheet)
    table = Table("magitech", *cast, grid=FIELD, fog=True, sight=3)
    table.skip_to("Ann")
    move = table.game.movement.move_action(table["Ann"])
    table.do("Ann", move.id, at=f"{'ABCDEFGHIJKLMNOPQRST'[(move.strides[1].walk >> 23) + 1]}1")
    strides = table.game.movement.move_action(table["Ann"]).strides
    assert [each.cost for each in strides] == ["free", "1 action", "2 actions"]
    assert strides[-1].walk == move.strides[-1].walk - (1 << 23)


def test_the_log_has_only_the_part_of_a_move_that_was_seen():
    table = fogged(ann(), gus("C2", move=9), grid=FIELD, sight=3)
    table.skip_to("Gus")
    step = table.do("Gus", "move", at="J2")
    assert told(table) == ["Gus is lost from sight at D2."] and sightings(table) == {"Gus": "D2"}
    assert [point_name(at) for at in step.events[0].told_to("blue").points] == ["C2", "D2"]
    assert told(table, "red") == ["Gus moves to J2."] and sightings(table, "red") == {"Ann": "A2"}
    table.skip_to("Ann")
    table.do("Ann", "move", at="D2")
    assert sightings(table) == {}


def test_an_attack_from_the_dark_is_told_and_leaves_a_mark():
    table = fogged(ann(), gus("H2", range=9, sight=9), unit("Imp", "green", "A1"), grid=FIELD, sight=2)
    with pytest.raises(Refused, match="no such target"):
        table.do("Ann", "strike", "Gus")
    table.skip_to("Gus")
    table.do("Gus", "strike", "Ann")
    for side in ("blue", "green"):
        assert f"Gus is sighted by {side} at H2." in told(table, side) and "Gus" in told(table, side)[1]
        assert "Gus" not in names(table, side) and sightings(table, side) == {"Gus": "H2"}


def test_a_shot_through_the_dark_finds_what_is_in_the_way_for_free():
    spotter = unit("Bea", "blue", "J2")
    table = fogged(ann(range=12), spotter, gus("I2"), grid=("....#" + "." * 15 + "\n") * 3, sight=2)
    table.do("Ann", "strike", "Gus")
    assert table.active == "Ann" and known_game(table.game, "blue").grid.rows[1][4] == "#"
    with pytest.raises(Refused, match="out of sight"):
        table.do("Ann", "strike", "Gus")


def test_a_unit_can_step_back_into_the_dark_and_still_shoot():
    table = fogged(ann("E2", range=9), gus("G2"), grid=FIELD, sight=2)
    table.do("Ann", "strike", "Gus", via="A2")
    assert table.health("Gus") < 99


def test_a_hidden_unit_is_spotted_only_within_an_enemys_sight():
    table = fogged(ann(), gus("H2", hidden=True), grid=FIELD, sight=5)
    table.skip_to("Gus")
    table.do("Gus", "move", at="G2")
    assert table.game.visibility.is_hidden(table["Gus"])
    table.submit(edits.Move(unit="Gus", at="E2"))
    assert names(table) == ["Ann"] and names(table, "red") == ["Ann", "Gus"]


def test_a_controlled_unit_sees_for_its_controller():
    table = fogged(ann(), gus(), unit("Hal", "red", "I1"), unit("Ivy", "blue", "A1"))
    table.game.units.change_side(table["Gus"], "blue")
    assert names(table) == ["Ann", "Gus", "Hal", "Ivy"] and names(table, "red") == ["Gus", "Hal"]


def test_units_out_of_sight_take_no_letters():
    table = fogged(ann(), unit("Ghoul", "red", "I1"), gus("C2"))
    assert [each.glyph for each in known_game(table.game, "blue").units.everyone().values()] == ["A", "G"]


def test_an_area_is_revealed_with_its_units_or_as_a_map_and_hidden_again():
    table = fogged(ann(), gus())
    table.submit(edits.RevealArea(at="F1:I3", map_only=True))
    assert names(table) == ["Ann"] and fog_of(known_game(table.game, "blue")).rows[0] == "ooooo----"
    table.submit(edits.RevealArea(at="F1:I3"))
    assert names(table) == ["Ann", "Gus"] and names(table, "red") == ["Gus"]
    table.submit(edits.HideArea(at="A1:I3"))
    assert names(table) == ["Ann"] and not sightings(table)
    assert fog_of(known_game(table.game, "blue")).rows[0] == "ooooo????"
    with pytest.raises(Refused, match="no fog"):
        Table("toy", ann(), gus()).submit(edits.RevealArea(at="A1"))


def test_a_seen_trigger_counts_the_dark():
    trigger = {"when": {"seen": "Gus"}, "then": {"do": "narrate", "text": "Boo"}}
    table = fogged(ann(), gus("F2"), grid=FIELD, sight=3, triggers=[trigger])
    assert "Boo" not in table.log
    table.do("Ann", "move", at="C2")
    assert "Boo" in table.log


def test_exploring_is_no_stall_though_it_leads_away_from_the_enemy():
    table = fogged(ann("E2", move=1), gus("A2"), grid=FIELD, sight=1, stall_limit=2)
    for column in "FGHIJKL":
        table.do("Ann", "move", at=f"{column}2")
        table.next_turn()
    assert table.game.outcome is None
    table.next_turn()
    table.next_turn()
    assert "nothing has changed" in table.game.outcome.reason


def test_the_summary_counts_an_enemy_that_fell_and_was_left_behind():
    goal = {"type": "reach", "zone": "J2"}
    table = fogged(ann(move=9), gus("B2", health=1), unit("Hal", "red", "T2"), grid=FIELD, sight=1, objectives=[goal])
    table.do("Ann", "strike", "Gus")
    table.skip_to("Ann")
    table.do("Ann", "move", at="J2")
    assert table.game.outcome and names(table) == ["Ann", "Gus"]
    summary = review(list(known_steps(table.battle.steps, known_game(table.game, "blue")).values()))
    assert summary.strength["red"] == [1, 0, 0] and len(summary.knockouts) == 1


def test_memory_survives_a_save_an_undo_and_a_seek(tmp_path):
    table = fogged(ann(move=3), gus("T2"), grid=FIELD, sight=1)
    battle, known = table.battle, [fog_of(known_game(table.game, "blue"))]
    with Journal.create(battle, tmp_path / "fog.tactics"):
        table.do("Ann", "move", at="D1")
        battle.rewind(1)
        assert fog_of(known_game(table.game, "blue")) == known[0]
        for cause in (table.command("Ann", "move", at="C3"), edits.RevealArea(at="K1:L2"), edits.HideArea(at="A1")):
            table.submit(cause)
            known.append(fog_of(known_game(table.game, "blue")))
    saved = read_save(tmp_path / "fog.tactics")
    assert saved.steps == battle.steps and len(set(known)) == 4
    playback = KnownPlayback(Playback(saved.scenario, saved.seed, saved.steps), "blue")
    for position in (2, 4, 1, 3):
        playback.seek(position)
        assert fog_of(playback.game) == known[position - 1]


def test_a_zone_shows_as_far_as_it_has_been_seen():
    cast = (unit("Ann", "blue", "A2", sheet="x"), unit("Gus", "red", "I2", sheet="x"))
    cast = [each | {"sheet": next(iter(book_named("nanoha").roster))} for each in cast]
    kind = next(iter(book_named("nanoha").zone_kinds))
    table = Table("nanoha", *cast, grid=ROOMS, fog=True, zones=[{"kind": kind, "at": "D1, F1:G2"}])
    assert known_game(table.game, "blue").terrain.zones == {kind: {parse_cell("D1")}}


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        ("..=......", "the way to E1 is blocked"),
        (".........\n\nlocked door: B1 east", "the way to E1 is blocked"),
        ("..~......\n\ndoor: B1 east", "the way to E1 is blocked"),
        (".........\n\ndoor: B1 east", "an enemy is in sight"),
    ],
)
def test_a_move_stops_before_a_door_that_is_locked_or_shows_something(grid, reason):
    table = fogged(ann("A1", move=6), gus("I1"), grid=grid, sight=9 if "enemy" in reason else 2)
    table.do("Ann", "move", at="E1")
    assert where(table, "Ann") == "B1" and told(table)[-1] == f"Ann stops, as {reason}. It may move 5 more."


def test_a_thin_door_that_opens_out_of_sight_stays_shut_in_memory():
    table = fogged(ann("C1"), gus("I1", move=9), grid=".........\n\ndoor: D1 east\nwall: G1 south", sight=1)
    table.do("Ann", "move", at="A1")
    table.skip_to("Gus")
    table.do("Gus", "move", at="D1")
    walls = known_game(table.game, "blue").grid.walls
    assert table.game.grid.walls.between((3, 0), (4, 0)) == "'"
    assert walls.between((3, 0), (4, 0)) == "+" and walls.symbols == {"+"}


def test_a_flyer_charts_all_of_a_large_map_where_it_stops():
    table = fogged(ann("A1", flight=True), gus("CV1", hidden=True), grid=".T" + "." * 98)
    table.do("Ann", "move", at="C1^3")
    assert set(fog_of(known_game(table.game, "blue")).rows[0][3:]) == {"o"}


def test_a_wound_is_told_though_its_cause_is_out_of_sight():
    table = fogged(ann(), gus())
    game, victim, cause = table.game, table["Ann"], table["Gus"]
    game.begin_step()
    game.combat.hurt(victim, 3, f"{game.name(victim)} takes 3 from {game.name(cause)}'s fire.", cause)
    game.combat.put_down(victim, "dead", cause)
    heard = [(each.text, each.unit, each.amount) for each in known_events(game.events, "blue")]
    assert heard == [("Ann takes 3 from someone's fire.", 0, 3), ("Ann is dead.", 0, 0)]
    assert not known_events(game.events, "red")


def test_the_gm_reads_of_a_first_sighting_and_the_side_of_every_one():
    table = fogged(ann(), gus("H2", sight=1), grid=FIELD, sight=3)
    for cell in ("E2", "A2", "E2"):
        table.submit(edits.Move(unit="Ann", at=cell))

    def sighted(viewer):
        return [line for line in told(table, viewer) if "sighted" in line]

    assert sighted("blue") == ["Gus is sighted by blue at H2.", "Gus is sighted again at H2."]
    assert sighted(None) == ["Gus is sighted by blue at H2."]


def test_a_unit_that_joins_in_plain_view_is_told_of_once_and_one_in_the_dark_not_at_all():
    table = fogged(ann(), gus("T2"), grid=FIELD, sight=3)
    for name, cell in (("Imp", "C2"), ("Bat", "S2")):
        table.submit(edits.Add(spec={"name": name, "side": "red", "at": cell}))
    assert told(table) == ["Imp joins the battle at C2."]


def test_a_body_that_drops_behind_a_roof_falls_out_of_sight():
    table = fogged(ann(), gus("D2^5", flight=True), grid="..2...\n" * 3)
    table.submit(edits.SetHealth(unit="Gus", to=0))
    assert "Gus falls out of sight." in told(table) and not [line for line in told(table) if "lost" in line]


def test_aiming_out_of_range_does_not_tell_a_wall_in_the_dark_from_open_ground():
    def why(row):
        table = fogged(ann("A1", bombs=1), gus("J1"), grid=row, sight=2)
        with pytest.raises(Refused) as refused:
            table.do("Ann", "bomb", at="H1")
        return str(refused.value)

    assert why(".......#..") == why("..........") == "out of range: 7 cells away, and Bomb reaches 5"
