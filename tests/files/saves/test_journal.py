import errno
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tactics import shipped
from tactics.engine.battle import Battle
from tactics.engine.commands import edits
from tactics.engine.commands.actions import Command
from tactics.engine.errors import InputError
from tactics.engine.forms.unit_spec import UnitSpec
from tactics.engine.history.events import Event, EventKind
from tactics.engine.history.steps import Rewind
from tactics.engine.state.components import AI, PLAYER
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import SaveReader, read_save
from tactics.files.saves.takeover import take_over
from tactics.files.saves.verify import first_mismatch
from tests.files.saves.battles import boundaries, play, position, record, skirmish
from tests.support import scenario, unit

ROOT = Path(__file__).parents[3]
PLAY_AND_TELL = """
import sys
from pathlib import Path
from tactics.engine.rulebook.registry import add_book
from tactics.files.saves.journal import Journal
from tests.files.saves.battles import play, skirmish
add_book("toy", "tests.toy.book:TOY")
battle = skirmish()
Journal.create(battle, Path(sys.argv[1]))
battle.listeners.append(lambda step: print(len(battle.steps), flush=True))
play(battle)
sys.stdin.read()
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "battle.tactics"


@contextmanager
def room_for(size):
    """A disk that fills up, in the middle of a write, when a file reaches this size."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def another_program(path, **environment):
    command = [sys.executable, "-c", PLAY_AND_TELL, str(path)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, cwd=ROOT, env=os.environ | environment, text=True, **pipes)


def test_a_killed_battle_resumes_at_its_last_finished_step(path):
    with another_program(path) as process:
        try:
            while int(process.stdout.readline()) < 20:
                pass
            with pytest.raises(InputError, match="in use"):
                Journal.resume(path)
        finally:
            process.kill()
        told = [20, *map(int, process.stdout.read().split())][-1]
    with Journal.resume(path) as journal:
        steps = journal.battle.steps
        assert told <= len(steps) <= told + 1
        assert steps == play(skirmish()).steps[: len(steps)]
        assert play(journal.battle).game.outcome
    assert journal.path == path
    assert position(read_save(path).battle()) == position(journal.battle)


def test_a_seed_gives_the_same_bytes_under_any_hash_seed(tmp_path):
    saves = {seed: tmp_path / f"{seed}.tactics" for seed in ("1", "4242")}
    for process in [another_program(path, PYTHONHASHSEED=seed) for seed, path in saves.items()]:
        process.communicate()
        assert process.returncode == 0
    assert saves["1"].read_bytes() == saves["4242"].read_bytes()
    assert read_save(saves["1"]).battle().game.outcome


def test_replays_follow_the_line_that_survived_a_rewind(path):
    with Journal.create(skirmish(), path) as journal:
        battle = play(journal.battle, 30)
        battle.rewind(10)
        play(battle, 15, seed=9)
    assert position(read_save(path).battle()) == position(battle)


def test_a_pause_is_saved_with_its_question_and_provisional_changes(path):
    battle = Battle(scenario("toy", unit("Ash", "blue", "A1"), unit("Bob", "red", "B1")), 1)
    battle.answerer = lambda question: None
    with Journal.create(battle, path):
        battle.start()
        battle.submit(edits.UseTableDice())
        active = battle.game.timeline.active
        attack = next(action for action in battle.game.actions(active).values() if action.attack)
        battle.submit(Command(active, attack.id, (3 - active,)))
    assert battle.question.sides
    with Journal.resume(path) as journal:
        assert position(journal.battle) == position(battle)
        journal.battle.answerer = battle.answerer
        assert journal.battle.answer("4") == battle.answer("4")


def test_the_gms_edits_come_back_and_verify(path):
    with Journal.create(skirmish(), path) as journal:
        battle = play(journal.battle, 0)
        battle.submit(edits.Narrate(text="Two\nlines, 星", secret=True))
        battle.submit(edits.Add(spec=UnitSpec(name="Imp", side="green", at="G1", sheet={"text_abilities": ["Fly"]})))
        battle.submit(edits.ChangeTerrain(at="A1:B1", to="~"))
        battle.submit(edits.ChangeSheet(unit="Ash", fields={"health": 30}))
        battle.submit(edits.Remove(unit="Bea"))
    saved = read_save(path)
    assert position(saved.battle()) == position(battle)
    assert first_mismatch(saved) is None


@pytest.mark.parametrize("amount", [2**64, -(2**63) - 1, 10**40])
def test_amounts_past_64_bits_are_kept(path, amount):
    battle = play(skirmish(), 0)
    battle.steps[0] = battle.steps[0]._replace(events=(Event(EventKind.DAMAGE, "Ouch.", amount=amount),))
    Journal.create(battle, path).close()
    assert read_save(path).steps[0].events[0].amount == amount


def test_notes_are_kept_and_later_ones_win(path):
    with Journal.create(skirmish(), path, notes={"ai": "easy", "scenario": "yard"}) as journal:
        journal.note(ai="hard")
    assert read_save(path).notes == {"ai": "hard", "scenario": "yard"}


def test_new_saves_take_fresh_names_in_the_users_folder(tactics_home):
    with Journal.create(skirmish()) as first, Journal.create(skirmish()) as second:
        assert first.path == tactics_home / "saves" / "toy-skirmish-1.tactics"
        assert second.path == tactics_home / "saves" / "toy-skirmish-2.tactics"


def test_a_file_is_overwritten_only_when_told_and_never_while_in_use(path):
    path.write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        Journal.create(skirmish(), path)
    assert path.read_text() == "mine"
    with Journal.create(skirmish(1), path, overwrite=True) as journal:
        with pytest.raises(InputError, match="in use"):
            Journal.create(skirmish(2), path, overwrite=True)
        play(journal.battle, 5)
    assert position(read_save(path).battle()) == position(journal.battle)


def test_a_failed_overwrite_leaves_the_old_file(path):
    path.write_text("mine")
    with room_for(100), pytest.raises(InputError, match="cannot write the save"):
        Journal.create(skirmish(), path, overwrite=True)
    assert [(each, each.read_text()) for each in path.parent.iterdir()] == [(path, "mine")]


def test_a_full_disk_is_reported_once_and_the_save_catches_up_when_there_is_room(path):
    told = []
    with Journal.create(skirmish(), path) as journal:
        journal.on_failure = told.append
        kept = len(play(journal.battle, 5).steps)
        with room_for(path.stat().st_size + 10):
            play(journal.battle, 6)
        assert len(read_save(path).steps) == kept
        assert told == [journal.failure] == [f"{path}: cannot write the save: {os.strerror(errno.EFBIG)}"]
        play(journal.battle, 1)
        assert not journal.failure
    assert position(read_save(path).battle()) == position(journal.battle)


def test_a_battle_whose_folder_cannot_be_written_is_played_and_saved_elsewhere(path, tactics_home):
    tactics_home.write_text("a file, where the folder should be")
    with Journal.create(skirmish()) as journal:
        assert "cannot write the save" in journal.failure
        play(journal.battle, 10)
        journal.save_as(path)
        assert not journal.failure
        play(journal.battle, 10)
    assert position(read_save(path).battle()) == position(journal.battle)


def test_a_torn_tail_is_cut_only_when_play_goes_on(path):
    record(path, moves=10)
    torn = path.read_bytes()[:-3]
    path.write_bytes(torn)
    with Journal.resume(path) as journal:
        assert "cut off" in journal.notice
        assert path.read_bytes() == torn
        play(journal.battle, 3)
    saved = read_save(path)
    assert not saved.warning
    assert position(saved.battle()) == position(journal.battle)


@pytest.mark.parametrize("byte", [0, 2, 5, 12], ids=["huge length", "longer length", "its check", "body"])
def test_after_damage_play_continues_in_a_copy(path, byte):
    record(path, moves=10)
    content = bytearray(path.read_bytes())
    content[boundaries(bytes(content))[5] + byte] ^= 0x40
    path.write_bytes(content)
    with Journal.resume(path) as journal:
        assert "damaged" in journal.notice and str(journal.path) in journal.notice
        play(journal.battle, 3)
    assert path.read_bytes() == content
    assert position(read_save(journal.path).battle()) == position(journal.battle)


def test_a_shipped_save_is_never_written(path, monkeypatch):
    record(path, moves=5)
    before = path.read_bytes()
    monkeypatch.setattr(shipped, "SAVES", path.parent)
    with Journal.resume(path) as journal:
        play(journal.battle, 3)
        with pytest.raises(InputError, match="ships with Tactics"):
            journal.save_as(path, overwrite=True)
    assert path.read_bytes() == before


def test_a_reader_follows_a_growing_save_and_one_that_replaces_it(path):
    with Journal.create(skirmish(), path) as journal:
        reader, heard = SaveReader(path), []
        journal.battle.listeners.append(heard.append)
        play(journal.battle, 8).rewind(4)
        assert reader.poll() == heard
        assert reader.poll() == []
        assert position(reader.saved.battle()) == position(journal.battle)
    path.unlink()
    other = record(path, skirmish(7), moves=20)
    assert reader.poll()[: len(other.steps) + 1] == [Rewind(0), *other.steps]


def test_a_reader_waits_for_the_rest_of_a_half_written_record(path):
    battle = record(path, moves=5)
    content = path.read_bytes()
    path.write_bytes(content[:-9])
    reader = SaveReader(path)
    assert reader.poll() == []
    path.write_bytes(content)
    assert reader.poll() == [battle.pending or battle.steps[-1]]
    assert not reader.saved.warning


def test_taking_over_plays_on_as_either_side_and_leaves_the_original(path):
    battle = record(path)
    before = path.read_bytes()
    with take_over(read_save(path), 12, "red") as journal:
        game = journal.battle.game
        controllers = {(game.side(each), game.units.controller(each)) for each in game.units.everyone()}
        assert controllers == {("red", PLAYER), ("blue", AI)}
        assert game.units.on_board() == read_save(path).battle(12).game.units.on_board()
        assert not any(step.by_person for step in journal.battle.record)
        play(journal.battle, 10)
    assert first_mismatch(read_save(journal.path)) is None
    assert path.read_bytes() == before
    with pytest.raises(InputError, match="over"):
        take_over(read_save(path), len(battle.steps), "red")
