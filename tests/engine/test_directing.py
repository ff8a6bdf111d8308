import pytest

from tactics.engine.board.cells import parse_point
from tactics.engine.commands import edits
from tactics.engine.errors import InputError
from tactics.engine.forms.unit_spec import UnitSpec
from tests.support import Table, unit


@pytest.fixture
def table():
    units = unit("Ash", "blue", "A1", speed=3), unit("Imp", "red", "E3", count=2), unit("Rook", "red", "E1", speed=2)
    return Table("toy", *units, grid=".....\n..#..\n.....")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (edits.Move(unit="Ash", at="C2"), "C2 is in a wall"),
        (edits.Move(unit="Ash", at="E1"), "Rook is already at E1"),
        (edits.Move(unit="Ash", at="A2^2"), "cannot fly"),
        (edits.Move(unit="Ask", at="A2"), 'did you mean "Ash"'),
        (edits.SetHealth(unit="Ash", to=11), "at most 10 health"),
        (edits.ChangeSheet(unit="red", fields={"helth": 3}), 'did you mean "health"'),
        (edits.SetStatus(unit="Ash", status="dazd"), 'did you mean "dazed"'),
        (edits.ChangeTerrain(at="E3:F3", to="forest"), "F3 is off the map"),
        (edits.Spawn(unit="Rook"), "not in reserve"),
        (edits.Fire(trigger="bang"), "unknown trigger"),
    ],
)
def test_an_invalid_edit_says_why_and_changes_nothing(table, edit, cause):
    before = list(table.game.world.contents())
    with pytest.raises(InputError, match=cause):
        table.submit(edit)
    assert list(table.game.world.contents()) == before


def test_an_edit_is_a_step_that_can_be_undone(table):
    table.submit(edits.Move(unit="Ash", at="B3"))
    assert table.game.at(table["Ash"]) == parse_point("B3")
    table.battle.rewind(len(table.battle.steps) - 1)
    assert table.game.at(table["Ash"]) == parse_point("A1")


def test_a_group_is_edited_as_one_and_keeps_its_damage_under_a_new_maximum(table):
    table.submit(edits.SetHealth(unit="Imp 1", to=6))
    table.submit(edits.ChangeSheet(unit="imp", fields={"Health": 20}))
    assert (table.health("Imp 1"), table.health("Imp 2"), table.health("Rook")) == (16, 20, 10)


def test_removing_the_active_unit_passes_the_slot_on():
    table = Table(
        "toy", unit("Ash", "blue", "A1", speed=3), unit("Bea", "blue", "A2"), unit("Rook", "red", "E1", speed=2)
    )
    table.submit(edits.Remove(unit="Ash"))
    assert table.order() == ["Rook", "Bea"]


def test_the_turn_can_be_reordered_and_a_unit_delayed(table):
    table.submit(edits.Reorder(units=["Imp 2", "Imp 1"]))
    assert table.order() == ["Ash", "Imp 2", "Imp 1", "Rook"]
    table.submit(edits.Delay(unit="Imp 2"))
    assert table.order() == ["Ash", "Imp 1", "Rook", "Imp 2"]


def test_an_added_unit_joins_its_side_under_a_name_of_its_own(table):
    table.submit(edits.Add(spec=UnitSpec(name="Rook", side="RED", at="B3")))
    assert table.game.side(table["Rook 2"]) == "red" and "Rook 2" in table.order()


def test_a_unit_buried_by_new_terrain_is_thrown_clear(table):
    table.submit(edits.ChangeTerrain(at="A1", to="wall 2"))
    assert not table.game.grid.is_solid(table.game.at(table["Ash"])) and table.health("Ash") == 10


def test_a_secret_line_of_narration_is_for_the_gm_alone(table):
    [event] = table.submit(edits.Narrate(text="The butler did it.", secret=True)).events
    assert event.shown_to(None) and not event.shown_to("blue")
