"""A user's folder as version 0.1 left it. Neither its files nor `contents.json`, which 0.1 wrote, may ever change."""

import json
import shutil
from pathlib import Path

import pytest

from tactics.engine.battle import Battle
from tactics.engine.rulebook.registry import book_named
from tactics.files.records import Win, load_records
from tactics.files.rosters import personal_roster
from tactics.files.scenarios.reader import load_scenario
from tactics.files.settings import load_settings

HOME = Path(__file__).parent / "frozen" / "home-0.1"
CONTENTS = json.loads((HOME / "contents.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def old_home(tactics_home):
    shutil.copytree(HOME, tactics_home)


def cut_to(old, new):
    """`new` without the keys that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


@pytest.mark.parametrize("name", CONTENTS["scenarios"])
def test_a_scenario_opens_whole_and_starts(name):
    old, scenario = CONTENTS["scenarios"][name], load_scenario(name)
    assert cut_to(old, scenario.plain()) == old
    assert Battle(scenario, 1).start().events


@pytest.mark.parametrize("rules", CONTENTS["rosters"])
def test_survivors_keep_their_sheets(rules):
    old, book = CONTENTS["rosters"][rules], book_named(rules)
    sheets = {name: book.sheet_type.read(fields).plain() for name, fields in personal_roster(book).items()}
    assert cut_to(old, sheets) == old
    assert {unit.name: unit.sheet for unit in load_scenario(f"{rules}-veterans").units} == sheets


@pytest.mark.parametrize("rules", CONTENTS["sheet names"])
def test_a_book_keeps_the_sheets_that_scenarios_name(rules):
    assert set(CONTENTS["sheet names"][rules]) <= set(book_named(rules).roster)


def test_settings_and_records_are_kept():
    settings = load_settings()
    assert (settings.animation, settings.theme, settings.ascii, settings.ai) == ("fast", "light", True, "hard")
    assert settings.orders == {"dodge": "always"}
    assert load_records() == {
        "skyline_duel": {"hard": Win(4, 1), "easy": Win(3, 0)},
        "cargo_hold": {"normal": Win(7, 2)},
    }
