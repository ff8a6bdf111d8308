import pytest

from tactics.engine.board.cells import Point, parse_cell, point_name
from tactics.engine.errors import InputError
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.files.drafts import ground, shapes, units
from tactics.files.drafts.desk import Desk, WouldOverwrite
from tactics.files.drafts.document import Document
from tactics.files.drafts.draft import Draft
from tactics.files.drafts.revising import in_brief, in_full, rewritten
from tactics.files.rosters import drop_sheet, keep_sheets, personal_roster, personal_roster_path
from tactics.files.scenarios.catalog import find_scenario
from tactics.files.scenarios.reader import load_scenario
from tactics.files.scenarios.starter import starter_scenario

FORD = """\
rules = "toy"
Map = "ford"  # drawn last week
ambushed = "red"

[[objectives]]
type = "defeat"
unit = "grunt"

[[triggers]]
when = { falls = "Ash" }
then = { do = "narrate", text = "Ash" }

# The captain
[[units]]
name = "Ash"
Side = "blue"  # ours
at = "A1"

[[units]]
name = "Grunt"
side = "red"
at = "D2"
"""


@pytest.fixture
def desk(tmp_path):
    (tmp_path / "ford.map").write_text(".....\n.....\n..22.\n")
    (tmp_path / "ford.toml").write_text(FORD)
    return Desk.open(tmp_path / "ford.toml")


def places(draft):
    return {piece.name: point_name(piece.point) for piece in draft.pieces}


def test_a_painted_map_goes_into_the_scenario_and_its_file_stays_as_it_was(desk, tmp_path):
    desk.take(ground.painted(desk.draft, shapes.line((1, 0), (3, 0)), "~"), "a line")
    desk.save(desk.path)
    assert load_scenario(desk.path).rows == (".~~~.", ".....", "..22.")
    assert (tmp_path / "ford.map").read_text() == ".....\n.....\n..22.\n"
    assert "grid = '''\n.~~~.\n.....\n..22.\n'''  # drawn last week" in desk.path.read_text()


def test_a_copy_in_another_folder_takes_its_map_along(desk, tmp_path):
    desk.save(tmp_path / "elsewhere" / "copy.toml")
    assert load_scenario(desk.path).rows == desk.draft.rows


def test_paint_goes_round_a_unit_that_could_not_stay_and_lifts_one_onto_a_roof(desk):
    flooded = ground.painted(desk.draft, shapes.region(desk.draft.grid, (0, 0)), "~")
    assert flooded.rows == (".~~~~", "~~~.~", "~~22~")
    assert places(ground.painted(desk.draft, [(0, 0)], "3"))["Ash"] == "A1^3"
    with pytest.raises(InputError, match="Ash is at A1"):
        ground.painted(desk.draft, [(0, 0)], "#")


def test_a_building_is_raised_whole(desk):
    assert ground.raised(desk.draft, (2, 2), 1).rows[2] == "..33."


def test_shrinking_the_map_brings_its_units_in(desk):
    smaller = ground.resized(desk.draft, 2, 4)
    assert (smaller.rows, places(smaller), smaller.faults) == (("..",) * 4, {"Ash": "A1", "Grunt": "B2"}, [])


def test_an_invalid_edit_changes_nothing(desk):
    with pytest.raises(InputError, match="already at D2"):
        desk.take(units.moved(desk.draft, desk.draft.pieces[0], Point(3, 1)), "a move")
    assert (desk.draft.document.text, desk.unsaved) == (FORD, False)


def test_undo_and_redo_restore_the_text_exactly(desk):
    desk.take(units.copied(desk.draft, desk.draft.pieces[0], parse_cell("B2")), "copying Ash")
    copied = desk.draft.document.text
    assert places(desk.draft)["Ash 2"] == "B2"
    assert (desk.undo(), desk.draft.document.text, desk.unsaved) == ("copying Ash", FORD, False)
    assert (desk.redo(), desk.draft.document.text) == ("copying Ash", copied)


def test_a_new_name_is_followed_through_triggers_but_not_through_prose(desk):
    draft = units.amended(desk.draft, desk.draft.pieces[0], name="Elm")
    assert draft.document.text == FORD.replace('falls = "Ash"', 'falls = "Elm"').replace('name = "Ash"', 'name = "Elm"')


def test_removing_a_unit_takes_out_what_named_it_or_its_side(desk):
    draft = units.removed(desk.draft, desk.draft.pieces[1])
    assert (draft.faults, draft.get("objectives"), draft.get("ambushed")) == ([], None, None)
    assert len(draft.tables("triggers")) == 1


def test_a_faulty_file_opens_with_its_fault_named_and_can_be_mended(tmp_path):
    (tmp_path / "bad.toml").write_text(FORD.replace('Map = "ford"', "").replace('at = "D2"', 'at = "ZZ2"'))
    with pytest.raises(InputError):
        load_scenario(tmp_path / "bad.toml")
    desk = Desk.open(tmp_path / "bad.toml")
    assert "Grunt" in desk.draft.faults[0]
    desk.take(units.moved(desk.draft, desk.draft.pieces[1], Point(5, 5)), "a move")
    assert desk.draft.scenario().units[1].at == "F6"


def test_no_file_is_overwritten_unasked(desk, tmp_path):
    with pytest.raises(WouldOverwrite, match="already exists"):
        desk.save(tmp_path / "ford.map")
    desk.path.write_text(FORD + "# a later thought\n")
    with pytest.raises(WouldOverwrite, match="changed by another program"):
        desk.save(desk.path)
    assert desk.path.read_text().endswith("thought\n")


def test_a_shipped_scenario_is_only_ever_saved_as_a_copy():
    path = find_scenario("skyline-duel")
    desk = Desk.open(path)
    assert (desk.path, desk.fresh_name()) == (None, "skyline-duel-2")
    with pytest.raises(InputError, match="ship with Tactics"):
        desk.save(path, overwrite=True)


@pytest.mark.parametrize("name", book_names())
def test_any_roster_sheet_can_be_a_first_unit_and_be_turned_into_any_other(name):
    book = book_named(name)
    blank, form = Desk.new(book).draft, units.unit_form(book)
    names = list(book.roster)
    for sheet, other in zip([None, *names], [*names, names[0]], strict=True):
        draft = units.added(blank, sheet, "blue", (1, 1))
        assert draft.faults == [], sheet
        wanted = form.read({**book.roster[other], "name": "Changed", "side": "blue", "at": "B2"})
        after = units.edited(draft, draft.pieces[0], wanted)
        assert form.read(units.filled_in(book, after.tables("units")[0])) == wanted


def test_a_unit_edited_in_one_field_gains_one_line():
    draft = Desk.open(find_scenario("skyline-duel")).draft
    unit = units.unit_form(draft.book).read(units.filled_in(draft.book, draft.tables("units")[0]))
    after = units.edited(draft, draft.pieces[0], unit.changed({"health": 777}))
    assert after.document.text == draft.document.text.replace('"sky-lancer"\n', '"sky-lancer"\nhealth = 777\n', 1)


@pytest.mark.parametrize("name", book_names())
def test_a_sheet_written_in_brief_or_in_full_reads_back_the_same(name):
    book = book_named(name)
    for fields in book.roster.values():
        sheet = book.sheet_type.read(fields)
        assert sheet.read(in_full(sheet)) == sheet == sheet.read(in_brief(sheet))
        assert rewritten(fields, sheet, sheet.read) == fields


def test_the_personal_roster_keeps_its_comments_and_its_sheets_are_written_into_a_scenario():
    book = book_named("toy")
    path = personal_roster_path(book)
    path.parent.mkdir(parents=True)
    path.write_text("# My party\n[ash]\nspeed = 5  # quick\n\n[old]\n")
    keep_sheets(book, {"Ash": book.sheet_type.read({"speed": 6}), "Élan Vital": book.sheet_type.read({"injury": 2})})
    drop_sheet(book, "Old")
    assert path.read_text() == '# My party\n[ash]\nspeed = 6  # quick\n\n["Élan Vital"]\ninjury = 2\n'
    assert list(personal_roster(book)) == ["ash", "Élan Vital"]
    draft = units.added(Draft(Document('rules = "toy"')), "Élan Vital", "blue", (0, 0))
    assert draft.tables("units") == [{"name": "Élan Vital", "side": "blue", "at": "A1", "injury": 2}]


@pytest.mark.parametrize("name", book_names())
def test_every_comment_of_the_starter_scenario_outlives_a_round_of_edits(name):
    draft = Draft(Document(starter_scenario(book_named(name))))
    comments = [line for line in draft.document.text.splitlines() if line.startswith("#")]
    draft = units.copied(draft, draft.pieces[0], (0, 0))
    draft = units.removed(draft, draft.pieces[1])
    draft = ground.resized(units.amended(draft, draft.pieces[0], name="Elm", hidden=True), 20, 12)
    assert draft.faults == []
    assert [line for line in draft.document.text.splitlines() if line.startswith("#")] == comments


def test_a_new_name_is_followed_into_a_books_own_fields():
    draft = units.added(Desk.new(book_named("nanoha")).draft, "beast-caller", "blue", (0, 0))
    familiar = {"name": "Cat", "side": "blue", "at": "C3", "sheet": "lynx-familiar", "master": "Beast Caller"}
    draft = draft.changed(units=[*draft.tables("units"), familiar])
    after = units.amended(draft, draft.pieces[0], name="Pell")
    assert (draft.faults, after.faults, after.tables("units")[1]["master"]) == ([], [], "Pell")
