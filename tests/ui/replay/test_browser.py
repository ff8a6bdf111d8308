import pytest

from tactics import shipped
from tactics.engine.battle import Battle
from tactics.ui.app import TacticsApp
from tactics.ui.battle.screen import BattleScreen
from tactics.ui.replay.browser import SavesScreen
from tactics.ui.replay.theatre import TheatreScreen
from tests.files.saves.battles import record
from tests.support import scenario, unit
from tests.ui.screens import text


@pytest.fixture
def folder(tactics_home, tmp_path, monkeypatch):
    monkeypatch.setattr(shipped, "SAVES", tmp_path / "shipped")
    duel = scenario("toy", unit("Ash", "blue", "A1", speed=3), unit("Bob", "red", "F1"), title="a[/] 星")
    record(tactics_home / "saves" / "duel.tactics", Battle(duel, 1), moves=0)
    return tactics_home / "saves"


async def test_a_save_is_listed_replayed_and_continued(folder):
    async with TacticsApp(SavesScreen).run_test() as pilot:
        await pilot.pause()
        row = next(line for line in text(pilot.app).splitlines() if "a[/] 星" in line)
        assert {"duel", "toy", "1", "unfinished"} <= set(row.split())
        await pilot.press("enter")
        assert isinstance(pilot.app.screen, TheatreScreen)
        await pilot.press("q", "c")
        assert isinstance(pilot.app.screen, BattleScreen)
        assert pilot.app.screen.session.journal.path == folder / "duel.tactics"


async def test_a_save_is_renamed_and_deleted_only_once_confirmed(folder):
    async with TacticsApp(SavesScreen).run_test() as pilot:
        await pilot.press("r", "x", "enter")
        assert [path.name for path in folder.iterdir()] == ["x.tactics"]
        await pilot.press("d", "enter")
        assert [path.name for path in folder.iterdir()] == ["x.tactics"]
        await pilot.press("d", "down", "enter")
        assert not list(folder.iterdir())
        await pilot.press("enter", "c", "r", "d")
        assert "no saves yet" in text(pilot.app)


async def test_a_file_that_is_no_save_says_so_when_opened(folder):
    (folder / "duel.tactics").write_text("junk")
    async with TacticsApp(SavesScreen).run_test(notifications=True) as pilot:
        await pilot.press("enter")
        await pilot.pause()
        assert "unreadable" in text(pilot.app)
        assert any("not a Tactics save" in note.message for note in pilot.app._notifications)
