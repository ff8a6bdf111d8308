"""What every book's missions have in common."""

import pytest
import tomli

from tactics import shipped
from tactics.engine.battle import as_written
from tactics.engine.forms.scenario import Goal
from tactics.engine.rulebook.registry import book_names
from tactics.files.scenarios.catalog import list_scenarios
from tactics.files.scenarios.reader import load_scenario
from tactics.files.scenarios.warnings import scenario_warnings

BOOKS = [book for book in book_names() if book != "toy"]
PATHS = sorted(path for book in BOOKS for path in (shipped.MAPS / book).glob("*.toml"))


def map_of(path):
    return (path.parent / tomli.loads(path.read_text(encoding="utf-8"))["map"]).with_suffix(".map")


@pytest.mark.parametrize("book", BOOKS)
def test_a_book_has_four_missions_numbered_in_order(book):
    assert [each.mission for each in list_scenarios() if each.rules == book and each.path in PATHS] == [1, 2, 3, 4]


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_a_mission_has_a_briefing_and_draws_no_warning(path):
    scenario = load_scenario(str(path))
    assert scenario.briefing.strip()
    assert scenario_warnings(as_written(scenario)) == []


def test_every_mission_has_a_map_file_of_its_own():
    assert len({map_of(path).read_text(encoding="utf-8") for path in PATHS}) == len(PATHS) == 4 * len(BOOKS)


def test_every_type_of_objective_appears():
    assert {objective.type for path in PATHS for objective in load_scenario(str(path)).objectives} == set(Goal)
