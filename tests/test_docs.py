"""The manual's examples work, and its lists are whole."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out
from tactics.cli.main import main
from tactics.engine.battle import Battle
from tactics.engine.commands.edits import EDITS
from tactics.engine.forms.scenario import Goal, When
from tactics.engine.forms.sheet import Sheet
from tactics.files.scenarios.reader import ScenarioFile, read_scenario
from tactics.files.scenarios.units import UnitEntry
from tactics.files.toml import parse_toml

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def examples():
    """Whole scenarios, and the sheets on a rules page put in one."""
    for page in PAGES:
        for number, fields in enumerate(map(parse_toml, blocks(page, "toml")), 1):
            if page.parent.name == "rules" and "rules" not in fields:
                units = fields.pop("units", None) or [{"name": "Example", "side": "one", **fields}]
                company = [{"name": "Bram", "side": units[0]["side"]}, {"name": "Foe", "side": "other"}]
                fields = {"rules": page.stem, "turn_limit": 3, "units": units + company}
            if "rules" in fields and "encounters" not in fields:
                yield pytest.param(fields, id=f"{page.stem}-{number}")


@pytest.mark.parametrize("fields", list(examples()))
def test_an_example_scenario_plays_to_its_end(fields):
    battle = Battle(read_scenario(fields), seed=1, narrating=False)
    play_out(battle, Seats(Level.EASY))
    assert battle.game.outcome


@pytest.mark.parametrize("line", "".join(blocks(ROOT / "docs" / "commands.md", "sh")).splitlines())
def test_an_example_command_works(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    quick = line.replace("-n 200", "-n 2 --jobs 1").replace("=hard", "=easy")
    result = CliRunner().invoke(main, shlex.split(quick)[1:])
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)[^)]*\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_scenario_page_names_every_key():
    page = (ROOT / "docs" / "scenarios.md").read_text(encoding="utf-8")
    keys = [key for form in (ScenarioFile, UnitEntry, Sheet, When) for key in form.model_fields]
    assert [key for key in (*keys, *EDITS, *Goal) if not re.search(rf"[` ]{key}(`| =)", page)] == []


def test_ci_runs_the_readmes_test_command():
    [command] = [block for block in blocks(ROOT / "README.md", "sh") if "pytest" in block]
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_every_path_on_the_architecture_page_exists():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    paths = set(re.findall(r"`(\w+/[\w/.]*)`", page)) - {"tactics/"}
    assert len(paths) > 40
    assert [path for path in paths if not ((ROOT / "tactics" / path).exists() or (ROOT / path).exists())] == []
