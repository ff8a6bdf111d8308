import pytest

from tactics.files.saves.reading import read_save

TOO_LONG = "a" * 300


@pytest.mark.parametrize(
    "line",
    ["run {}", "show {}.toml", "gm {}", "play {}.tactics", "sim duel.toml --csv {}", "run duel.toml --save {}"],
)
def test_a_path_that_the_system_refuses_is_bad_input(tactics, duel, line):
    assert TOO_LONG in tactics.refusal(*line.format(TOO_LONG).split())


def test_a_list_keeps_no_break_spaces_and_joiners_and_escapes_controls(tactics, tactics_home):
    (folder := tactics_home / "scenarios").mkdir(parents=True)
    (folder / "act.toml").write_text('title = "Acte\u00a0I 👩\u200d🚀"', encoding="utf-8")
    (folder / "bell.toml").write_text(r'title = "Ding\u0007"')
    titles = {each["name"]: each["title"] for each in tactics.json("list")}
    assert (titles["act"], titles["bell"]) == ("Acte\u00a0I 👩\u200d🚀", r"Ding\x07")


def test_a_save_does_not_say_where_its_scenario_was_kept(tactics, duel, tmp_path):
    tactics("run", duel, "--save", "by-path.tactics")
    tactics("run", duel.name, "--save", "by-name.tactics")
    assert not read_save(tmp_path / "by-path.tactics").notes
    assert (tmp_path / "by-path.tactics").read_bytes() == (tmp_path / "by-name.tactics").read_bytes()
