import re
from pathlib import Path

import pytest

from tactics.engine.rulebook.registry import book_names
from tactics.files.scenarios.reader import load_scenario
from tactics.skirmish import balancing


@pytest.fixture(autouse=True)
def few_trials(monkeypatch):
    for name, value in {
        "_STEPS_TO_PICK_RIVALS": 0,
        "_STEPS_TO_BALANCE": 0,
        "_TRIALS_TO_JUDGE": 1,
        "_FEWEST_TRIALS": 1,
    }.items():
        monkeypatch.setattr(balancing, name, value)


def saved(text):
    Path("mine.toml").write_text(text, encoding="utf-8")
    return "mine.toml"


@pytest.mark.parametrize("book", book_names())
def test_a_starter_scenario_runs_as_it_is(tactics, book):
    assert tactics.json("run", saved(tactics("new", book)), "--ai", "easy")["winner"] in ("heroes", "rivals")


@pytest.mark.parametrize("book", book_names())
def test_a_starters_commented_out_fields_are_the_defaults(tactics, book):
    text = tactics("new", book)
    uncommented = re.sub(r"^# (\w+ = (?!\[$))", r"\1", text, flags=re.MULTILINE)
    assert uncommented != text
    assert load_scenario(saved(uncommented)) == load_scenario(saved(text))


@pytest.mark.parametrize("book", book_names())
def test_a_skirmish_has_two_squads_that_can_hurt_each_other(tactics, book):
    shown = tactics.json("show", saved(tactics("skirmish", book, "--seed", 1, "--size", 2)))
    assert {unit["side"] for unit in shown["units"]} == {"west", "east"}
    assert shown["warnings"] == []


def test_a_skirmish_depends_only_on_its_seed(tactics):
    first, again, other = (tactics("skirmish", "toy", "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other


def test_the_player_can_pick_her_squad_or_play_hot_seat(tactics):
    scenario = load_scenario(saved(tactics("skirmish", "toy", "--with", "Archer", "--with", "archer", "--hot-seat")))
    assert [unit.sheet["range"] for unit in scenario.units if unit.side == "west"] == [6, 6]
    assert {scenario.controller(side) for side in scenario.sides} == {"player"}


def test_the_largest_skirmish_fits_and_a_larger_one_is_refused(tactics):
    assert len(load_scenario(saved(tactics("skirmish", "toy", "--size", 100))).units) == 200
    assert "from 1 to 100" in tactics.refusal("skirmish", "toy", "--size", 101)
