import csv
import itertools
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tactics.ai.sim import batch
from tactics.ai.sim.summary import interval
from tactics.cli.main import main

EASY = ("--ai", "easy")


def test_a_run_is_the_same_with_or_without_a_save(tactics, duel):
    result = tactics.json("run", duel, "--seed", 4)
    assert result["winner"] in ("=blue", "red") and result["steps"] > result["turns"] > 0
    assert tactics.json("run", duel, "--seed", 4, "--save", "duel.tactics") == result
    assert tactics.json("replay", "duel.tactics").items() >= result.items()
    assert f"Victory for {result['winner']}" in tactics("run", duel, "--seed", 4)


@pytest.mark.parametrize("command", [("run", "--save"), ("sim", "-n", 1, "--csv")])
def test_a_file_is_overwritten_only_when_asked(tactics, duel, command):
    Path("mine").write_text("precious")
    assert "already exists" in tactics.refusal(command[0], duel, *command[1:], "mine")
    assert Path("mine").read_text() == "precious"
    tactics(command[0], duel, *command[1:], "mine", "--force")
    assert Path("mine").read_bytes() != b"precious"


@pytest.mark.parametrize(("level", "message"), [("hardd", 'did you mean "hard"'), ("reed=easy", 'did you mean "red"')])
def test_an_unknown_level_or_side_is_refused(tactics, duel, level, message):
    assert message in tactics.refusal("run", duel, "--ai", level)


def test_a_level_can_be_given_for_one_side(tactics, duel):
    def red_wins(*levels):
        return tactics.json("sim", duel, "-n", 60, "--jobs", 1, *levels)["wins"]["red"]

    assert red_wins(*EASY, "--ai", "=blue=random") > red_wins(*EASY, "--ai", "RED=random")


def test_results_do_not_depend_on_the_number_of_jobs(tactics):
    one, two = (tactics.json("sim", "skyline-duel", "-n", 6, *EASY, "--jobs", jobs) | {"seconds": 0} for jobs in (1, 2))
    assert one == two and sum(one["wins"].values()) + one["draws"] == one["battles"] == 6


def test_run_reproduces_the_typical_battle_and_the_upset(tactics, duel):
    summary = tactics.json("sim", duel, "-n", 40, "--jobs", 1, *EASY)
    underdog, favorite = sorted(summary["wins"], key=summary["wins"].get)
    assert tactics.json("run", duel, "--seed", summary["typical_seed"], *EASY)["winner"] == favorite
    assert tactics.json("run", duel, "--seed", summary["upset_seed"], *EASY)["winner"] == underdog
    assert sum(summary["lengths"].values()) == 40


def test_the_csv_has_a_row_a_battle_and_no_formula(tactics, duel):
    printed = tactics("sim", duel, "-n", 20, "--seed", 5, "--jobs", 1, *EASY, "--csv", "out.csv")
    rows = list(csv.DictReader(Path("out.csv").read_text(encoding="utf-8").splitlines()))
    assert [int(row["seed"]) for row in rows] == list(range(5, 25))
    assert {row["winner"] for row in rows} == {"'=blue", "red"} and "taken: 星" in rows[0]
    assert "=blue wins" in printed and "a[/]" in printed


@pytest.mark.parametrize("finished", [0, 3])
def test_an_interrupted_batch_prints_what_has_finished(duel, monkeypatch, finished):
    play_one, calls = batch.play_one, itertools.count()

    def play_until_interrupted(*arguments):
        if next(calls) == finished:
            raise KeyboardInterrupt
        return play_one(*arguments)

    monkeypatch.setattr(batch, "play_one", play_until_interrupted)
    result = CliRunner().invoke(main, ["sim", str(duel), "--jobs", "1", "--json"])
    assert (result.exit_code, json.loads(result.stdout)["battles"]) == (130, finished)


def test_intervals_are_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
