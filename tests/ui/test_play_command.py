from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from tactics.cli.main import main
from tactics.files.saves.catalog import list_saves
from tactics.ui.app import TacticsApp
from tests.support import TOY_SKIRMISH


@pytest.fixture
def opened(monkeypatch):
    """Each app that a command would run, with its first screen."""
    apps = []

    def run(app):
        screen = app._first()
        screen.session.close()
        apps.append((app, screen.session))

    monkeypatch.setattr(TacticsApp, "run", run)
    # The runner's standard input is no terminal.
    terminal = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr("tactics.cli.screens.sys", SimpleNamespace(stdin=terminal, stderr=terminal))
    return apps


def play(*arguments):
    return CliRunner().invoke(main, ["play", *map(str, arguments)])


def test_a_scenario_starts_with_its_options_and_its_save_resumes(opened):
    assert play(TOY_SKIRMISH, "--seed", 7, "--ai", "HARD", "--ascii").exit_code == 0
    assert play(list_saves()[0].name).exit_code == 0
    (app, first), (_, resumed) = opened
    assert (first.battle.game.seed, first.seats.default, app.settings.ascii) == (7, "hard", True)
    assert resumed.battle.steps == first.battle.steps


def test_bad_input_is_refused_before_any_screen_opens(opened):
    result = play("skyline-dule")
    assert result.exit_code == 2 and 'did you mean "skyline-duel"' in result.stderr
    assert not opened
