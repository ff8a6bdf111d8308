import os

import pytest

from tactics import shipped
from tactics.engine.errors import InputError
from tactics.files.saves.catalog import delete_save, find_save, is_save, list_saves, rename_save, save_or_none
from tactics.files.saves.journal import Journal
from tests.files.saves.battles import play, record, skirmish
from tests.support import TOY_SKIRMISH


@pytest.fixture
def folder(tactics_home, tmp_path, monkeypatch):
    record(tmp_path / "shipped" / "example.tactics", moves=2)
    monkeypatch.setattr(shipped, "SAVES", tmp_path / "shipped")
    return tactics_home / "saves"


def test_saves_are_listed_newest_first_with_title_book_turn_and_result(folder):
    won = record(folder / "won.tactics")
    os.utime(folder / "won.tactics", (1e9, 1e9))
    with Journal.create(skirmish(), folder / "undone.tactics") as journal:
        play(journal.battle).rewind(1)
    (folder / "junk.tactics").write_text("junk")
    os.utime(folder / "junk.tactics", (1e8, 1e8))
    listed = [(each.name, each.title, each.rules, *each.progress[:1], each.progress.result) for each in list_saves()]
    assert listed == [
        ("undone", "Toy skirmish", "toy", 1, "unfinished"),
        ("won", "Toy skirmish", "toy", won.game.timeline.turn, f"{won.game.outcome.winner} won"),
        ("junk", "junk", "", 0, "unfinished"),
        ("example", "Toy skirmish", "toy", 1, "unfinished"),
    ]
    assert [each.fault for each in list_saves()] == ["", "", "unreadable", ""]


def test_a_save_is_found_by_path_or_by_name(folder):
    path = folder / "Last Stand.tactics"
    record(path, moves=1)
    assert find_save(str(path)) == find_save("last-stand") == find_save("Last Stand.tactics") == path
    assert find_save("example") == shipped.SAVES / "example.tactics"
    with pytest.raises(InputError, match='did you mean "example"'):
        find_save("exampel")


def test_a_save_is_told_from_a_scenario_by_its_content(folder, tmp_path):
    record(tmp_path / "odd.toml", moves=1)
    assert save_or_none(str(tmp_path / "odd.toml")) == tmp_path / "odd.toml"
    assert save_or_none("example") == shipped.SAVES / "example.tactics"
    assert save_or_none(str(TOY_SKIRMISH)) is save_or_none("nothing") is None
    assert not is_save(tmp_path)


def test_renaming_overwrites_nothing_and_stays_in_the_folder(folder):
    for name in ("one", "two"):
        record(folder / f"{name}.tactics", moves=1)
    for name in ("two", "", "..", "a\x1b"):
        with pytest.raises(InputError):
            rename_save(folder / "one.tactics", name)
    assert rename_save(folder / "one.tactics", "../up") == folder / "up.tactics"
    assert rename_save(folder / "up.tactics", " 星 v1.2 ") == folder / "星 v1.2.tactics"
    delete_save(folder / "two.tactics")
    assert [path.name for path in folder.iterdir()] == ["星 v1.2.tactics"]


def test_a_save_that_is_shipped_or_in_use_is_neither_renamed_nor_deleted(folder):
    with Journal.create(skirmish()) as journal:
        for path, cause in ((journal.path, "in use"), (find_save("example"), "ships with")):
            with pytest.raises(InputError, match=cause):
                rename_save(path, "other")
            with pytest.raises(InputError, match=cause):
                delete_save(path)
            assert path.exists()
