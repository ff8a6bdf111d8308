"""A save is what, and where, the player thinks."""

import errno
import os
import shutil
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from tactics.files.home import saves_folder
from tactics.files.saves.catalog import delete_save, find_save, list_saves, rename_save, save_to_continue, typed_save
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.files.saves.takeover import take_over
from tests.files.saves.battles import play, position, record, skirmish


def is_whole(journal):
    return not journal.failure and position(read_save(journal.path).battle()) == position(journal.battle)


def continued():
    """Where Continue leads, once every file has the same date."""
    for save in list_saves():
        if not save.shipped:
            os.utime(save.path, (1e9, 1e9))
    save = save_to_continue(list_saves())
    return save and save.path


def played(moves, seed=1):
    with Journal.create(skirmish(seed)) as journal:
        play(journal.battle, moves)
    return journal.path


MISHAPS = {
    "deleted": lambda path, older: path.unlink(),
    "moved": lambda path, older: path.rename(path.with_stem("moved")),
    "emptied": lambda path, older: path.write_bytes(b""),
    "swapped for an older copy": lambda path, older: older.replace(path),
    "overwritten by an older copy": lambda path, older: shutil.copyfile(older, path),
    "folder removed": lambda path, older: shutil.rmtree(path.parent),
}


@pytest.mark.parametrize("moves_after", [0, 3])
@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_save_that_vanishes_is_written_again(mishap, moves_after, tmp_path):
    with Journal.create(skirmish()) as journal:
        path = journal.path
        play(journal.battle, 3)
        older = shutil.copyfile(path, tmp_path / "older")
        play(journal.battle, 3)
        MISHAPS[mishap](path, older)
        play(journal.battle, moves_after)
        assert not moves_after or is_whole(journal)
    assert is_whole(journal) and journal.path == path == continued()


def test_another_battle_in_the_saves_place_is_left_alone(tmp_path):
    other, told = record(tmp_path / "other", skirmish(2), moves=4), []
    with Journal.create(skirmish()) as journal:
        path, journal.on_notice = journal.path, told.append
        (tmp_path / "other").replace(path)
        play(journal.battle, 3)
    assert is_whole(journal) and continued() == journal.path
    assert position(read_save(path).battle()) == position(other)
    assert told == [f"Another file has taken the place of {path}. Play continues in {journal.path}"]


@pytest.mark.parametrize("cause", [errno.ENOLCK, errno.ENOTSUP])
def test_without_locks_two_programs_on_one_save_lose_nothing(monkeypatch, cause):
    def refuse(*_):
        raise OSError(cause, os.strerror(cause))

    monkeypatch.setattr(FileLock, "acquire", refuse)
    path = played(3)
    with Journal.resume(path) as first, Journal.resume(path) as second:
        for seed in range(6):
            play((first, second)[seed % 2].battle, 2, seed)
    assert is_whole(first) and is_whole(second)
    assert sorted(saves_folder().iterdir()) == [first.path, second.path]


@pytest.mark.parametrize("typed", ["week 3/4 boss", "./elsewhere/boss"])
def test_continue_follows_a_battle_to_its_new_name_and_never_goes_back(typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    earlier = played(2, seed=2)
    with Journal.create(skirmish()) as journal:
        journal.save_as(typed_save(typed))
        play(journal.battle, 5)
    assert continued() == journal.path.absolute() == find_save(journal.path.stem)
    renamed = rename_save(continued(), "last")
    assert continued() == renamed
    with Journal.resume(renamed) as journal:
        play(journal.battle)
    assert continued() == earlier


def test_saving_under_the_offered_name_changes_nothing():
    with Journal.create(skirmish()) as journal:
        journal.save_as(typed_save(journal.path.stem))
        play(journal.battle, 5)
    assert is_whole(journal) and list(saves_folder().iterdir()) == [journal.path]


@pytest.mark.parametrize("branch", [Journal.resume, lambda path: take_over(read_save(path), 2, "red")])
def test_continue_follows_a_copy_or_a_takeover(branch):
    path = played(8)
    path.write_bytes(path.read_bytes() + b"damage at the end")
    with branch(path) as journal:
        assert continued() == journal.path != path
        play(journal.battle)
    assert continued() is None


def test_continue_is_the_last_played_even_after_the_users_folder_moves(tactics_home, monkeypatch):
    paths = [played(2, seed) for seed in range(3)]
    Journal.resume(paths[1]).close()
    monkeypatch.setenv("TACTICS_HOME", str(tactics_home.rename(tactics_home.with_name("moved"))))
    assert continued() == saves_folder() / paths[1].name


@pytest.mark.parametrize("text", ["", "[1]", "7"])
def test_a_damaged_list_of_recent_saves_loses_no_save(tactics_home, text):
    path = played(2)
    (tactics_home / "recent-saves.json").write_text(text)
    assert continued() == path


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the open files in /proc")
def test_saves_need_no_open_file_to_be_moved_or_deleted_which_windows_refuses(monkeypatch):
    def as_on_windows(operation):
        def refusing(*paths, **options):
            held = {os.path.realpath(each) for each in Path("/proc/self/fd").iterdir()}
            if held & set(map(os.path.realpath, paths)):
                raise PermissionError(errno.EACCES, "The file is being used by another process")
            return operation(*paths, **options)

        return refusing

    for name in ("unlink", "rename", "replace"):
        monkeypatch.setattr(Path, name, as_on_windows(getattr(Path, name)))
    other = played(2, seed=2)
    with Journal.create(skirmish()) as journal:
        first = journal.path
        first.unlink()
        play(journal.battle, 2)
        journal.save_as(other, overwrite=True)
        play(journal.battle, 2)
    assert is_whole(journal)
    delete_save(rename_save(other, "renamed"))
    assert list(saves_folder().glob("*.tactics")) == [first]
