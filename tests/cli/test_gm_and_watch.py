import pytest
from click.testing import CliRunner

from tactics.cli.main import main


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["gm", "skyline-dual"], 'did you mean "skyline-duel"'),
        (["gm", "broken.toml"], "broken.toml: not valid TOML"),
        (["gm", "bookless.toml"], "bookless.toml: rules: is missing"),
        (["watch", "nothing.tactics"], "nothing.tactics"),
        (["watch", "broken.toml"], "broken.toml"),
    ],
)
def test_bad_input_is_refused_before_the_screen_opens(arguments, why, tmp_path, monkeypatch):
    (tmp_path / "broken.toml").write_text("rules = ")
    (tmp_path / "bookless.toml").write_text('title = "A"')
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 2
    assert why in result.stderr
