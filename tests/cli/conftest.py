import json

import pytest
from click.testing import CliRunner

from tactics.cli.main import main


class Tactics:
    """The `tactics` command, run in this process."""

    def __call__(self, *arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def refusal(self, *arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert (result.exit_code, result.stdout) == (2, "")
        return result.stderr


@pytest.fixture
def tactics(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Tactics()


@pytest.fixture
def duel(tmp_path):
    """A scenario whose names would break markup and spreadsheets."""
    path = tmp_path / "duel.toml"
    path.write_text(
        """
        title = "[bold]Duel :smile:"
        rules = "toy"
        grid = "......#."
        units = [
            { name = "a[/]", side = "=blue", at = "A1", speed = 2, bombs = 1, health = 14 },
            { name = "星", side = "red", at = "B1", armor = 2, health = 4, actions = 2 },
            { name = "Far", side = "red", at = "E1", health = 3 },
        ]
        """,
        encoding="utf-8",
    )
    return path
