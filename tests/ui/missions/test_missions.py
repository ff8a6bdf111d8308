import pytest

from tactics.ai.seats import Seats, play_out
from tactics.engine.battle import Battle
from tactics.engine.commands.actions import Command
from tactics.engine.commands.edits import SetHealth
from tactics.files.home import scenarios_folder
from tactics.files.records import Win, keep_win, load_records, records_path
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.files.saves.takeover import take_over
from tactics.files.scenarios.catalog import list_missions
from tactics.files.scenarios.reader import load_scenario
from tactics.ui.menu.main import MainMenu
from tactics.ui.menu.scenarios import ScenarioPicker
from tactics.ui.menu.skirmish import SkirmishScreen
from tactics.ui.missions.opening import named_battle
from tactics.ui.missions.results import solo_side, win_of
from tests.ui.battle.conftest import quick_screen  # noqa: F401
from tests.ui.battle.seat import duel, seated

MISSION = """
title = "{title}"
rules = "toy"
mission = {number}
grid = "......"
units = [
    {{ name = "Ash", side = "blue", at = "A1", speed = 5, parries = 0, health = 500 }},
    {{ name = "Grunt", side = "red", at = "B1", parries = 0, health = 1 }},
]
"""


@pytest.fixture(autouse=True)
def campaign(tactics_home):
    scenarios_folder().mkdir(parents=True, exist_ok=True)
    for number, title in enumerate(("Yard", "Gate"), 1):
        (scenarios_folder() / f"{title}.toml").write_text(MISSION.format(title=title, number=number))


async def win(seat):
    while not seat.game.outcome:
        await seat.press("enter")


async def test_a_win_is_kept_shown_in_the_list_and_followed_by_the_next_mission():
    async with seated(ScenarioPicker) as seat:
        assert seat.app.screen.selected.name == "tutorial"
        await seat.press("end", "up", "enter")
        await win(seat)
        assert "First win on easy" in seat.text
        assert load_records() == {"yard": {"easy": Win(seat.game.timeline.turn, 0)}}
        await seat.click("Next mission: Gate")
        assert seat.screen.series.mission == "Gate"
        await win(seat)
        assert "Next lesson: The Hiring Yard (Aiogara)" in seat.text
        await seat.press("q")
        assert "Missions · 2 of" in seat.text
        assert "★·· Best on easy" in seat.text


async def test_the_menus_suggestion_follows_from_the_last_win():
    keep_win("yard", "easy", Win(1, 0))
    async with seated(MainMenu, (80, 24)) as seat:
        assert "Next mission    Gate" in seat.text
        await seat.press("down", "enter")
        await win(seat)
        await seat.press("n")
        assert seat.hud.addon.progress.lesson.title == "The triangle"
        await seat.press("q")
        assert "Next lesson     The Hiring Yard" in seat.text
        await seat.click("Learn to play")
        assert "Learn to play · 0 of 5 won" in seat.text and "Skyline Duel" not in seat.text


async def test_a_player_who_has_won_everything_is_offered_a_rematch_and_then_a_skirmish():
    for each in list_missions():
        keep_win(each.name, "easy" if each.name == "Gate" else "hard", Win(1, 0))
    async with seated(MainMenu) as seat:
        assert "Gate, on normal" in seat.text
        await seat.press("down")
        for level in ("normal", "hard"):
            await seat.press("enter" if level == "normal" else "n")
            assert seat.screen.session.level == level
            await win(seat)
        assert "Next battle: a skirmish" in seat.text
        await seat.pilot.press("n")
        assert isinstance(seat.app.screen, SkirmishScreen)


async def test_a_retry_counts_and_the_menu_stops_urging_the_tutorial():
    async with seated(lambda: named_battle("yard")) as seat:
        await win(seat)
        records_path().unlink()
        await seat.press("r")
        await win(seat)
    assert "yard" in load_records()
    async with seated(MainMenu, (80, 24)) as seat:
        assert "Learn to play" in seat.text
        assert "New here?" not in seat.text


async def test_a_win_counts_at_the_easiest_level_that_the_ai_played_at():
    async with seated(lambda: named_battle("yard")) as seat:
        seat.screen.set_level("normal")
        await seat.press("e")
        seat.screen.set_level("hard")
        await win(seat)
    assert list(load_records()["yard"]) == ["normal"]


async def test_a_newer_file_of_records_is_reported_in_the_summary():
    records_path().write_text("version = 3")
    async with seated(lambda: named_battle("yard")) as seat:
        await win(seat)
        assert "This win is not in your records" in seat.text


def test_a_defeat_a_hot_seat_battle_and_a_gms_edit_do_not_count():
    lost, shared, edited = (
        Battle(duel({"health": 1}, {"health": 500}), 1),
        Battle(duel(control={"blue": "player", "red": "player"}), 1),
        Battle(duel(), 1),
    )
    play_out(lost, Seats())
    play_out(shared, Seats())
    edited.start()
    edited.submit(SetHealth(unit="Grunt", to=0))
    assert (lost.game.outcome.winner, edited.game.outcome.winner) == ("red", "blue")
    assert [win_of(each) for each in (lost, shared, edited)] == [None] * 3


def test_a_battle_taken_over_from_a_replay_does_not_count():
    with Journal.create(Battle(load_scenario("yard"), 1)) as journal:
        journal.battle.start()
        journal.battle.submit(Command(1, "end"))
        assert solo_side(journal.battle) == "blue"
    for side in ("blue", "red"):
        with take_over(read_save(journal.path), 2, side) as branch:
            assert solo_side(branch.battle) is None
