"""Small toy battles for the AI's tests."""

from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out
from tactics.engine.battle import Battle
from tests.support import Table, scenario, unit

THINKING = (Level.EASY, Level.NORMAL, Level.HARD)
YARD = "\n".join(["." * 20] * 11)


def own(at, name="Ash", **sheet):
    """The unit that is to decide: it goes first."""
    return unit(name, "blue", at, **{"speed": 9, "parries": 0, **sheet})


def friend(name, at, **sheet):
    return unit(name, "blue", at, **{"parries": 0, **sheet})


def foe(name, at, **sheet):
    return unit(name, "red", at, **{"parries": 0, **sheet})


def table(*units, grid=YARD, **fields):
    return Table("toy", *units, grid=grid, **fields)


def choice(table, level):
    return decide(table.game, level, len(table.battle.steps)).command


def play_slot(table, level):
    """Let the AI play the active unit's slot, and return its commands."""
    timeline, commands = table.game.timeline, []
    slot = timeline.turn, timeline.current
    while timeline.active and (timeline.turn, timeline.current) == slot:
        commands.append(choice(table, level))
        table.submit(commands[-1])
        assert len(commands) < 10
    return commands


def play_turns(table, level, turns, name="Ash"):
    """The AI plays one unit, and the others pass."""
    while table.active and table.game.timeline.turn <= turns:
        if table.active == name:
            play_slot(table, level)
        else:
            table.do(table.active, "pass")


def apart(table, one, other):
    return table.game.grid.cells_apart(table.game.at(table[one]), table.game.at(table[other]))


def fought(level, *units, seed=1, grid=YARD, **fields):
    battle = Battle(scenario("toy", *units, grid=grid, **fields), seed, narrating=False)
    play_out(battle, Seats(level))
    return battle.game
