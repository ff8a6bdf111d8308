import asyncio

import pytest

from tactics.engine.errors import InputError
from tactics.files.home import rosters_folder
from tactics.files.scenarios.reader import read_scenario
from tactics.skirmish.spec import SkirmishSpec
from tactics.ui.battle.screen import BattleScreen
from tactics.ui.menu import skirmish
from tactics.ui.menu.skirmish import SkirmishScreen
from tests.ui.battle.conftest import quick_screen  # noqa: F401
from tests.ui.battle.seat import seated

ROSTER = """
["[b]Ōka"]
about = "Keeps [red]bees."
health = 123

[broken]
helth = 3
"""


@pytest.fixture(autouse=True)
def mirrored(monkeypatch):
    """The squad's mirror image, with no wait and no trials."""

    async def generated(order):
        return read_scenario(order.tables(order.squad))

    monkeypatch.setattr(skirmish, "generated", generated)
    monkeypatch.setattr(skirmish, "_PAUSE", 0)


async def test_the_choices_make_the_battle():
    async with seated(SkirmishScreen, (80, 24)) as seat:
        await seat.press("down", "right", "down", "left", "down", "enter", "x", "enter")
        assert "type a whole number" in seat.text
        await seat.press("backspace", "7", "enter", "down", "down", "right", "right", "p")
        order, scenario = SkirmishSpec("magitech", 7, 3), seat.game.scenario
        assert (scenario.rules, scenario.rows, len(scenario.units)) == ("magitech", order.field.rows, 6)
        assert seat.screen.session.seats.default == "hard"


async def test_a_personal_sheet_can_be_read_picked_and_played_hot_seat():
    rosters_folder().mkdir(parents=True)
    (rosters_folder() / "akashic.toml").write_text(ROSTER, encoding="utf-8")
    async with seated(SkirmishScreen, (80, 24)) as seat:
        await seat.click("drawn…")
        assert "Keeps [red]bees." in seat.text
        await seat.press("enter", "right", "right", "left", "down", "enter")
        assert "cannot be played" in seat.text
        assert "2 picked; 2 will be drawn" in seat.text
        await seat.press("escape")
        await seat.click("◂ easy")
        await seat.click("◂ random")
        await seat.click("Play")
        scenario = seat.game.scenario
        assert [(unit.name, unit.sheet["health"]) for unit in scenario.units[:2]] == [
            ("[b]Ōka 1", 123),
            ("[b]Ōka 2", 123),
        ]
        assert {scenario.controller(side) for side in scenario.sides} == {"player"}


async def test_the_screen_answers_while_it_generates_and_play_waits_for_the_result(monkeypatch):
    ready, mirror = asyncio.Event(), skirmish.generated

    async def slow(order):
        await ready.wait()
        return await mirror(order)

    async with seated(SkirmishScreen) as seat:
        monkeypatch.setattr(skirmish, "generated", slow)
        await seat.pilot.press("n", "p")
        assert "in a moment" in seat.text
        ready.set()
        await seat.settle()
        assert isinstance(seat.app.screen, BattleScreen)


async def test_a_failure_is_shown_and_nothing_starts(monkeypatch):
    async def failing(order):
        raise InputError("no room")

    monkeypatch.setattr(skirmish, "generated", failing)
    async with seated(SkirmishScreen) as seat:
        await seat.press("p")
        assert "no room" in seat.text
