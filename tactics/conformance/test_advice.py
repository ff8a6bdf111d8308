"""What screens and the AI ask of the book."""

import random
from math import isfinite

import pytest

from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out
from tactics.conformance.random_play import SEEDS, contents, melee, positions, started
from tactics.engine.battle import Battle
from tactics.engine.history.events import EventKind
from tactics.engine.knowledge import previews

seeds = pytest.mark.parametrize("seed", SEEDS)


@seeds
def test_showing_and_advising_work_for_anyone_at_any_time_and_change_nothing(book, seed):
    battle, chance = started(book, seed), random.Random(seed)
    for game in positions(battle, chance):
        if chance.random() < 0.8:
            continue
        before = contents(battle)
        with game.known_by(chance.choice([None, "blue", "red", ""])):
            mark = game.world.mark()
            list(game.book.presentation.marks(game))
            for unit in game.units.everyone():
                assert list(game.book.presentation.gauges(game, unit)) and list(
                    game.book.presentation.describe(game, unit)
                )
                list(game.book.presentation.badges(game, unit)), list(game.book.presentation.aftermath(game, unit))
            for unit in game.units.standing():
                check_advice(game, unit)
            assert game.world.mark() == mark
        assert contents(battle) == before


def check_advice(game, unit):
    assert {id_: game.book.play.action(game, unit, id_) for id_ in game.actions(unit)} == game.actions(unit)
    assert game.book.play.action(game, unit, "no such action") is None
    moves = (each for each in game.actions(unit).values() if each.strides and not each.refusal)
    assert game.book.play.move(game, unit) == next(moves, None)
    foes, friends = game.units.foes(unit), [unit, *game.units.friends(unit)]
    assert all(name and isfinite(amount) for name, amount in game.book.advice.assets(game, unit))
    for action in game.actions(unit).values():
        if action.refusal or action.strides or action.kind not in game.book.action_kinds:
            continue
        for idea in list(game.book.advice.ideas(game, unit, action, foes, friends))[:3]:
            assert idea.command.action == action.id
            for target in game.combat.affected(action, idea.command) if action.attack else ():
                forecast = previews.forecast(game, idea.command, target)
                assert sum(forecast.damage.chances().values()) == 1
                assert min(forecast.damage.weights) >= 0 and 0 <= (forecast.down or 0) <= 1


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_the_ai_plays_to_the_end_and_deals_damage(book, level):
    battle = Battle(melee(book, 1), 1)
    play_out(battle, Seats(level))
    assert battle.game.outcome
    assert any(event.kind is EventKind.DAMAGE and event.amount for step in battle.steps for event in step.events)
