import json
import re
from types import SimpleNamespace

import pytest

from tactics.engine.battle import Battle
from tactics.engine.commands.edits import EDITS
from tactics.engine.forms.scenario import Area, Objective, ScenarioOptions, Trigger, When
from tactics.engine.forms.unit_spec import UnitSpec
from tactics.engine.rulebook.registry import book_named
from tactics.files.rosters import personal_roster
from tactics.ui.gm.editor.launch import launch_form, launched
from tests.support import scenario, unit
from tests.ui.gm.chair import chaired


def duel(book="toy", **more):
    return scenario(book, unit("Ash", "heroes", "A1"), unit("Orc", "rivals", "B1"), **more)


@pytest.mark.parametrize("form", [ScenarioOptions, Objective, Trigger, When, Area, UnitSpec, *EDITS.values()])
def test_every_field_of_a_scenario_has_help(form):
    assert [key for key, field in form.model_fields.items() if not field.description] == []


@pytest.mark.parametrize(
    ("choices", "audience"),
    [
        ({}, "heroes"),
        ({"rivals side": "player"}, "heroes"),
        ({"heroes side": "ai", "rivals side": "player"}, "heroes"),
        ({"players' screen": "rivals"}, "rivals"),
        ({"players' screen": "no side's secrets"}, ""),
    ],
)
def test_taking_over_the_monsters_does_not_put_their_secrets_on_the_players_screen(choices, audience):
    assert launched(duel(), launch_form(duel()).read(choices)).audience == audience


@pytest.mark.parametrize("book", ["overcharge", "nanoha", "magitech"])
def test_a_die_to_be_typed_says_what_it_is_for(book):
    battle = Battle(duel(book).model_copy(update={"table_dice": True}), 1)
    battle.start()
    assert battle.question.text == f"Ash rolls d{battle.question.sides}: initiative"


async def test_tab_completes_a_map_to_import_and_the_cursor_lands_on_its_floor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "caves").mkdir()
    cells = [[2 * (x > 27 and y > 27) for x in range(30)] for y in range(30)]
    for name in ("deep-one", "deep-two"):
        (tmp_path / "caves" / f"{name}.json").write_text(json.dumps({"cells": cells}))
    async with chaired("akashic") as gm:
        await gm.press("M", "down", "down", "enter", "c", "a", "tab", "tab")
        assert "deep-one.json  deep-two.json" in gm.text
        await gm.press("t", "tab", "enter")
        assert gm.draft.grid.width == 30
        assert gm.draft.grid.surface(gm.editor.work.cursor) == 0


async def test_a_generated_map_does_not_leave_the_cursor_on_a_roof(monkeypatch):
    town = SimpleNamespace(name="roofs", rows=[".444", ".444"])
    monkeypatch.setattr("tactics.ui.gm.editor.tools.maps.battlefield", lambda size, chance: town)
    async with chaired("aiogara") as gm:
        await gm.press("M", "enter", "a", "enter")
        assert [piece.point.z for piece in gm.draft.pieces] == [0]


async def test_units_added_from_one_sheet_go_by_their_numbers_on_the_board():
    async with chaired("aiogara") as gm:
        await gm.press(*["a", "enter"] * 3)
        assert [piece.glyph for piece in gm.draft.pieces] == ["S", "2", "3"]


async def test_survivors_whose_names_clash_with_the_roster_are_all_kept_with_their_own_wounds():
    cast = [unit("Marine", "heroes", "A1", injury=1), unit("Marine 2", "heroes", "A2", injury=2)]
    async with chaired(scenario("magitech", *cast, unit("Foe", "rivals", "Z9"), control=["heroes", "rivals"])) as gm:
        await gm.press("y", "enter", "enter")
    kept = personal_roster(book_named("magitech"))
    assert {name: sheet["injury"] for name, sheet in kept.items()} == {"Marine 3": 1, "Marine 2": 2}


async def test_the_list_of_who_may_play_a_side_says_who_does():
    async with chaired(duel(control=["heroes", "rivals"])) as gm:
        await gm.press("Y")
        assert re.findall(r"(\w+: [\w ]+?) +now", gm.text) == ["heroes: you", "rivals: you"]
