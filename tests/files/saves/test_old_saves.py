"""A save needs no other file, and replays the same whatever has changed since."""

import json
import shutil
from pathlib import Path

import pytest

from tactics import shipped
from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out
from tactics.engine.battle import Battle
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.files.exports.formats import document
from tactics.files.exports.markup import as_text
from tactics.files.saves.frames import VERSION
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.files.saves.verify import first_mismatch
from tactics.files.scenarios.reader import load_scenario
from tests.files.frozen.record import FROZEN, shown
from tests.files.saves.battles import play, record
from tests.toy.book import TOY

SCENARIO = """
rules = "toy"
map = "yard.txt"
units = [
    { name = "Ash", side = "blue", at = "A1", sheet = "soldier" },
    { name = "Bob", side = "red", at = "C2", sheet = "archer" },
]
"""


@pytest.mark.parametrize(
    "path", sorted(FROZEN.glob("v*/*.tactics")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_a_frozen_save_shows_what_it_always_did(path):
    saved = read_save(path)
    assert not saved.warning
    assert shown(saved) == json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    assert as_text(document(saved, None))


@pytest.mark.parametrize("path", sorted(FROZEN.glob("paused-0.1/*.tactics")), ids=lambda path: path.stem)
def test_a_battle_that_was_saved_at_a_question_takes_its_answer_and_plays_on(path, tmp_path):
    """Tactics 0.1 saved these after rewinds and a GM's edits, at a reaction or at a typed roll."""
    with Journal.resume(Path(shutil.copy(path, tmp_path))) as journal:
        battle = journal.battle
        question, paused = battle.question, battle.pending
        assert bool(question.sides) == path.stem.endswith("roll")
        choice = "1" if question.sides else question.choices[0].id
        assert (question.unit, question.topic, choice) == battle.answer(choice).answers[len(paused.answers)]
        play_out(battle, Seats(Level.EASY))
    assert battle.game.outcome and read_save(journal.path).steps == battle.steps


def test_every_book_has_a_frozen_save_in_this_format():
    assert {path.stem for path in FROZEN.glob(f"v{VERSION}/*.tactics")} >= set(book_names())


def test_every_book_ships_a_whole_battle():
    saves = [read_save(path) for path in shipped.SAVES.glob("*.tactics")]
    assert all(saved.battle().game.outcome and not saved.warning for saved in saves)
    assert {saved.scenario.rules for saved in saves} == set(book_names()) - {TOY.name}


@pytest.fixture
def save(tmp_path):
    (tmp_path / "yard.txt").write_text("..T.\n....\n")
    (tmp_path / "duel.toml").write_text(SCENARIO)
    record(tmp_path / "duel.tactics", Battle(load_scenario(str(tmp_path / "duel.toml")), 1))
    return tmp_path / "duel.tactics"


def test_a_save_plays_the_same_after_its_scenario_map_and_roster_change_or_vanish(save, monkeypatch):
    before, continued = shown(read_save(save)), play(read_save(save).battle(3)).steps
    save.with_name("duel.toml").unlink()
    save.with_name("yard.txt").write_text("####\n")
    monkeypatch.setattr(book_named("toy"), "roster", {})
    assert shown(read_save(save)) == before
    assert first_mismatch(read_save(save)) is None
    assert play(read_save(save).battle(3)).steps == continued


def test_a_save_replays_the_same_after_the_rules_change_and_only_verifying_notices(save, monkeypatch):
    before = as_text(document(read_save(save), None))
    monkeypatch.setattr(TOY.play, "max_health", lambda *_: 99)
    for rule in ("perform", "forecast", "pay_for_move", "actions"):
        monkeypatch.setattr(TOY.play, rule, None)
    assert as_text(document(read_save(save), None)) == before
    assert first_mismatch(read_save(save)).step == 1
