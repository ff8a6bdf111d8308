"""How near each side is to winning is always in view, and results are never crowded out of the log."""

import re

import pytest

from tactics.engine.battle import Battle
from tactics.engine.history.events import EventKind
from tactics.files.scenarios.reader import load_scenario
from tactics.ui.battle.hud.header import header
from tactics.ui.battle.view import View
from tests.support import Table, unit
from tests.ui import screens
from tests.ui.battle.seat import duel, seated

HOLD = {"type": "hold", "zone": "C2", "turns": 3, "side": "red"}
TIP = "Parries are few, so save one for the blow that would put you down, and let the small ones land. " * 2


def top(game, viewer, width=78):
    return "\n".join(line.plain for line in header(View(game, viewer), width))


def progress(table, viewer):
    told = (event.told_to(viewer) for step in table.battle.steps for event in step.events)
    return [event.text for event in told if event and event.kind is EventKind.PROGRESS]


def facing(*objectives, grunt=None, **fields):
    units = unit("Ash", "blue", "N6"), unit("Grunt", "red", "C2", **(grunt or {}))
    return Table("toy", *units, objectives=list(objectives), grid="\n".join(["." * 14] * 6), **fields)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("skyline-duel", ["● Hold P18:Q19 0/3", "▲ Hold P18:Q19 0/5"]),
        ("gallows-bridge", ["● Survive 0/", "▲ Hold"]),
        ("cinder-roost", ["● Defeat", "▲ Survive 0/"]),
        ("closing-time", ["● Protect", "● Survive 0/"]),
        ("lamps-out", ["● Defeat", "▲ Reach"]),
    ],
)
def test_every_side_is_in_the_header_at_80_columns(name, shown):
    battle = Battle(load_scenario(name), 1)
    battle.start()
    lines = top(battle.game, battle.game.scenario.sides[0])
    assert all(each in re.sub(r"(?<=[●▲] )\w+: ", "", lines) for each in shown), lines
    assert max(map(len, lines.splitlines())) <= 78


def test_no_goal_of_the_enemy_reads_as_the_players_own():
    assert "▲" not in top(facing().game, "blue") and "▲ red: Rout" in top(facing().game, None, 198)
    assert "▲ enemy: Hold C2" in top(facing({**HOLD, "side": "red"}).game, "blue", 49).replace("red:", "enemy:")


def test_each_turn_held_or_survived_is_counted_and_logged():
    table = facing(HOLD, {"type": "survive", "turns": 5})
    table.next_turn()
    table.next_turn()
    assert progress(table, "blue")[2:] == ["C2 is held by red: 2 of 3 turns.", "Survived by blue: 2 of 5 turns."]
    assert "Survive 2/5" in top(table.game, "blue") and "Hold C2 2/3" in top(table.game, "blue")


@pytest.mark.parametrize("unseen", [{"grunt": {"hidden": True}}, {"fog": True, "sight": 2}])
def test_an_unseen_holder_is_counted_but_not_named(unseen):
    table = facing(HOLD, **unseen)
    table.next_turn()
    assert progress(table, "blue") == ["C2 is held by red: 1 of 3 turns."]
    assert "1/3" in top(table.game, "blue")
    assert "foe" not in top(table.game, "blue") and "Rout the enemy (1 foe)" in top(table.game, None, 198)


async def test_objectives_too_long_for_one_line_take_more():
    goals = [{**HOLD, "zone": f"{column}4:{column}6"} for column in "DEFGHIJ"]
    async with seated(duel(objectives=goals), size=(80, 24)) as seat:
        assert all(f"Hold {goal['zone']} 0/3" in seat.text for goal in goals)
        assert "? help" in screens.lines(seat.app)[-1]


async def test_a_tip_that_would_push_a_result_out_of_the_log_goes_to_the_lower_panel():
    tip = {"when": {"unit": "Grunt", "below": 100}, "then": [{"do": "narrate", "text": TIP}]}
    tall = "\n".join(["." * 14] * 20)
    async with seated(duel({"speed": 9}, triggers=[tip], grid=tall), size=(80, 24)) as seat:
        while not any(event.kind is EventKind.NARRATION for step in seat.battle.steps for event in step.events):
            await seat.press("enter")
        events = [event for step in seat.battle.steps for event in step.events]
        result = next(event for event in reversed(events) if event.kind is EventKind.DAMAGE)
        assert seat.hud.preview()[0].plain == "Just now"
        log = seat.hud.battle_log.render().plain
        assert result.text[:30] in log and "Parries" not in log
        assert "Parries are few" in seat.text
        await seat.press("j")
        assert "Parries are few" not in seat.text
