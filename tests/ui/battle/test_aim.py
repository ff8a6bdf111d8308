"""The cursor goes where the player means, and a key from habit costs no turn."""

import pytest

from tactics.engine.board.cells import parse_cell
from tactics.engine.commands.actions import Forecast
from tactics.engine.dice.odds import Odds
from tactics.ui.battle.planning.forecasts import odds_lines
from tests.support import scenario, unit
from tests.ui.battle.seat import duel, seated

GRID = "\n".join(["." * 14] * 6)
HEAL = {"name": "Mend", "range": 5, "effects": {"do": "heal", "amount": 3}}
FOCUS = {"name": "Focus", "actions": 0, "effects": {"do": "shield", "amount": 1}}


def field(ability, *others):
    ash = unit("Ash", "blue", "B2", abilities=[ability])
    first = {"when": {"turn": 1}, "then": {"do": "reorder", "units": "Ash"}}
    return scenario("magitech", ash, *others, grid=GRID, triggers=[first])


@pytest.mark.parametrize("reach", [{}, {"target": "anyone"}, {"radius": 1}])
async def test_help_is_aimed_at_the_friend_who_needs_it_most(reach):
    friends = unit("Bea", "blue", "B3", injury=1), unit("Cy", "blue", "B6", injury=5)
    async with seated(field(HEAL | reach, *friends, unit("Grunt", "red", "C2", injury=7))) as seat:
        seat.hud.mode.picker.pick(seat.planner.actions["ability:mend"])
        assert seat.hud.cursor == parse_cell("B6")
        seat.hud.move_cursor(parse_cell("B3"))
        seat.hud.mode.picker.pick(seat.planner.actions["ability:mend"])
        assert seat.hud.cursor == parse_cell("B3")


async def test_the_cursor_comes_back_to_its_enemy_after_a_free_action():
    async with seated(field(FOCUS, unit("Boss", "red", "C2", health=90), unit("Mook", "red", "B3", health=1))) as seat:
        assert seat.hud.cursor == parse_cell("B3")
        seat.hud.move_cursor(parse_cell("C2"))
        seat.hud.mode.picker.pick(seat.planner.actions["ability:focus"])
        await seat.press("enter")
        assert seat.battle.steps[-1].cause.action == "ability:focus" and seat.hud.cursor == parse_cell("C2")


async def test_a_key_to_end_a_turn_that_has_just_ended_does_not_end_the_next(monkeypatch):
    monkeypatch.setattr("tactics.ui.battle.modes.habit.HABIT_SECONDS", 60)
    others = unit("Bea", "blue", "B4", speed=8), unit("Grunt", "red", "C2", health=90, parries=0)
    async with seated(scenario("toy", unit("Ash", "blue", "B2", speed=9), *others, grid=GRID)) as seat:
        await seat.press("enter", "enter")
        played = len(seat.battle.steps)
        await seat.press("e")
        assert len(seat.battle.steps) == played and "Ash was done already. Press it again for Bea." in seat.text
        await seat.press("e")
        assert len(seat.battle.steps) > played


@pytest.mark.parametrize(("die", "goes"), [(2, True), (12, False)])
async def test_a_slot_does_not_open_on_an_objective_that_would_cost_most_of_its_health(die, goes):
    ours, theirs = {"at": "D2", "health": 10}, {"at": "M2", "die": die}
    hold = [{"type": "hold", "side": "blue", "zone": "H2", "turns": 3}]
    async with seated(duel(ours, theirs, objectives=hold)) as seat:
        assert (seat.hud.cursor == parse_cell("H2")) == goes
        seat.hud.move_cursor(parse_cell("H2"))
        assert "Likely fatal" not in seat.text


def test_an_attack_that_deals_nothing_shows_only_its_chance():
    odds = Forecast(Odds({0: 1}), down=0, hit=0.55)
    assert [line.plain for line in odds_lines(odds, None, 40)] == ["hit 55%  no damage"]
