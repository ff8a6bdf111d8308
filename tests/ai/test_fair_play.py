"""The AI knows only what a player would, and a seed always gives the same battle."""

import os
import subprocess
import sys
from functools import partial

import pytest

from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tactics.ai.players import hard, lookahead
from tactics.ai.seats import Seats, play_out
from tactics.conformance.random_play import melee
from tactics.engine.battle import Battle
from tactics.engine.commands import execution
from tactics.engine.game import DiceState
from tactics.engine.rulebook.registry import book_names
from tactics.engine.state.world import BATTLE
from tests.ai.duels import THINKING, choice, foe, friend, own, table
from tests.toy.book import TOY, ToySheet

every_level = pytest.mark.parametrize("level", list(Level))
every_book = pytest.mark.parametrize("book", book_names())


def started(book, seed, seats, narrating=False):
    battle = Battle(melee(book, seed), seed, narrating=narrating)
    battle.answerer = partial(seats.answer, battle)
    battle.start()
    return battle


def commands(battle):
    return [step.cause for step in battle.steps]


@every_level
def test_where_a_hidden_enemy_is_changes_nothing(level):
    def with_lurker(at):
        return choice(table(own("A6"), foe("Grunt", "H6"), foe("Lurker", at, die=20) | {"hidden": True}), level)

    assert with_lurker("D6") == with_lurker("E5") == with_lurker("T1")


@every_level
def test_a_concealed_stat_changes_nothing(level, monkeypatch):
    def hide_armor(game, side):
        for unit in game.units.of_side("red"):
            game.world.set(unit, game.world.get(unit, ToySheet).changed({"armor": 0}))

    def with_armor(near, far):
        return choice(
            table(own("J6", range=6, move=0), foe("Near", "L6", armor=near), foe("Far", "M6", armor=far)), level
        )

    assert level is Level.RANDOM or with_armor(50, 0) != with_armor(0, 50)
    monkeypatch.setattr(TOY.presentation, "conceal", hide_armor)
    assert with_armor(50, 0) == with_armor(0, 50)


def test_lookahead_never_rolls_the_battles_own_dice(monkeypatch):
    t, seeds = table(own("J6"), friend("Bea", "J8"), foe("Grunt", "L6"), foe("Goon", "L7"), seed=7), []
    monkeypatch.setattr("tactics.engine.game.seeded_face", lambda seed, count, sides: seeds.append(seed) or 1)
    choice(t, Level.HARD)
    assert seeds and 7 not in seeds


@every_book
def test_the_dice_to_come_change_nothing(book):
    game = started(book, 1, Seats()).game
    chosen = decide(game, Level.HARD, 1)
    game.world.set(BATTLE, DiceState(1000))
    assert decide(game, Level.HARD, 1) == chosen


@every_book
@every_level
def test_every_decision_is_legal_explained_and_leaves_no_trace(book, level):
    battle = started(book, 2 + list(Level).index(level), Seats(level), narrating=True)
    game = battle.game
    while game.timeline.active and len(battle.steps) < (10 if level is Level.HARD else 30):
        before, rolls = list(game.world.contents()), list(game.rolls)
        command, why = decide(game, level, len(battle.steps), explain=True)
        assert (list(game.world.contents()), game.rolls, game.narrating) == (before, rolls, True)
        assert why.startswith(game.name(command.unit)) and not why.endswith("..")
        battle.submit(command)


@every_book
def test_a_battle_is_the_same_narrated_or_not_and_resumed_or_not(book):
    seats = Seats(Level.EASY, {"blue": Level.NORMAL})
    quiet, told = started(book, 5, seats), started(book, 5, seats, narrating=True)
    play_out(quiet, seats)
    play_out(told, seats)
    resumed = Battle.restored(told.game.scenario, 5, told.steps[: len(told.steps) * 2 // 3])
    play_out(resumed, seats)
    assert commands(quiet) == commands(told) == commands(resumed)


def test_a_battle_is_the_same_whatever_the_hash_seed():
    script = f"import {__name__} as tests; print(tests.openings())"
    runs = [
        subprocess.Popen(
            [sys.executable, "-c", f"import tests.conftest; {script}"],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)},
            stdout=subprocess.PIPE,
            text=True,
        )
        for seed in "12"
    ]
    first, second = (run.communicate()[0] for run in runs)
    assert "Command" in first and first == second


def openings():
    seats = Seats(Level.NORMAL, {"blue": Level.HARD})
    battles = [started(book, 0, seats) for book in book_names()]
    for battle in battles:
        while (unit := battle.game.timeline.active) and len(battle.steps) < 9:
            battle.submit(decide(battle.game, seats.level(battle.game, unit), len(battle.steps)).command)
    return [commands(battle) for battle in battles]


def test_the_work_of_a_decision_is_bounded_with_two_hundred_units(monkeypatch):
    cells = [f"{column}{row}" for column in "ABCDEFGHIJKLMNOPQRST" for row in range(1, 11)]
    blue = [friend(f"Blue {index}", at, range=3) for index, at in enumerate(cells[:100]) if at != "J5"]
    t = table(own("J5", range=3), *blue, *(foe(f"Red {index}", at, range=3) for index, at in enumerate(cells[100:])))
    played, forecasts, play, forecast = [], [], execution.play, TOY.play.forecast
    monkeypatch.setattr(execution, "play", lambda *given: played.append(1) or play(*given))
    monkeypatch.setattr(TOY.play, "forecast", lambda *given: forecasts.append(1) or forecast(*given))
    for level in THINKING:
        assert choice(t, level).targets
    assert 0 < len(played) <= hard.POSITIONS + 2 * hard.MOST_LINES * (lookahead.LONGEST_LINE + 2)
    assert len(forecasts) < 100 + 4 * len(played)


def test_huge_dice_are_cut_to_a_few_faces(monkeypatch):
    t, sizes, forecast = (
        table(own("A1", die=100_000), foe("Grunt", "B1", die=100_000, health=10**6)),
        [],
        TOY.play.forecast,
    )

    def measured(*given):
        sizes.append(len((result := forecast(*given)).damage.weights))
        return result

    monkeypatch.setattr(TOY.play, "forecast", measured)
    choice(t, Level.HARD)
    assert 0 < max(sizes) <= 12
