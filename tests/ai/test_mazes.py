"""No battle is drawn while there is a way to an enemy or a zone."""

import pytest

from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tactics.engine.battle import Battle
from tactics.engine.commands.actions import Command
from tactics.engine.rulebook.registry import book_names
from tests.ai.duels import THINKING
from tests.support import scenario, unit

# The top row is cut off. Below it, one corridor winds from A3 to P11.
MAZE = """
................
################
................
###############.
................
.###############
................
###############.
................
.###############
................
"""

pytestmark = pytest.mark.parametrize("book", book_names())


def gets_there(book, level, start, *enemies, **fields):
    """Whether a unit attacks or wins before the battle is drawn, while its enemies only wait."""
    units = [unit("Ash", "blue", start), *(unit(f"Foe {at}", "red", at) for at in enemies)]
    battle = Battle(scenario(book, *units, grid=MAZE.strip(), turn_limit=200, **fields), 1, narrating=False)
    game, battle.answerer = battle.game, lambda question: question.choices[0].id
    battle.start()
    while active := game.timeline.active:
        command = decide(game, level, len(battle.steps)).command if active == 1 else Command(active, "pass")
        if game.actions(active)[command.action].attack:
            return True
        battle.submit(command)
    return game.outcome.winner == "blue"


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_an_enemy_that_is_walled_off_does_not_draw_a_unit_away_from_its_zone(book, level):
    assert gets_there(book, level, "A3", "E1", objectives=[{"type": "reach", "zone": "P11"}])


@pytest.mark.parametrize("level", THINKING)
def test_it_leaves_an_enemy_that_is_walled_off_for_one_at_the_end_of_the_maze(book, level):
    assert gets_there(book, level, "A3", "C1", "P11")


@pytest.mark.parametrize("level", THINKING)
def test_it_does_not_turn_back_at_each_bend_for_whichever_enemy_looks_nearer(book, level):
    assert gets_there(book, level, "I7", "P11", "A3")
