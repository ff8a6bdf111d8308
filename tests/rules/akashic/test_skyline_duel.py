"""The first battle must reward position."""

from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tactics.ai.seats import Seats
from tactics.engine.battle import Battle
from tactics.engine.commands import execution
from tactics.engine.commands.actions import Command
from tactics.engine.knowledge import previews
from tactics.files.scenarios.reader import load_scenario

BATTLES = 20


def trade_blows(game, step):
    """The most telling attack in range, or else whatever closes in."""
    unit, foes = game.timeline.active, game.units.foes(game.timeline.active)
    commands = [Command(unit, action.id, (foe,)) for action in previews.attacks(game, unit) for foe in foes]

    def share(command):
        [foe] = command.targets
        return previews.forecast(game, command, foe).damage.mean / game.health(foe).now

    legal = [command for command in commands if not execution.refusal(game, command)]
    return max(legal, key=share) if legal else decide(game, Level.EASY, step).command


def mind_position(game, step):
    return decide(game, Level.NORMAL, step).command


def wins(player, seed):
    battle = Battle(load_scenario("skyline-duel"), seed, narrating=False)
    battle.answerer = lambda question: Seats().answer(battle, question)
    battle.start()
    game = battle.game
    while unit := game.timeline.active:
        battle.submit((player if game.side(unit) == "light" else mind_position)(game, len(battle.steps)))
    return game.outcome.winner == "light"


def test_a_side_that_only_trades_blows_wins_under_a_quarter_of_its_battles():
    assert sum(wins(trade_blows, seed) for seed in range(BATTLES)) < 0.25 * BATTLES


def test_a_side_that_minds_its_position_wins_over_seven_in_ten():
    assert sum(wins(mind_position, seed) for seed in range(BATTLES)) > 0.7 * BATTLES
