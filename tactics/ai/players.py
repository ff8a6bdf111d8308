"""The computer players, as the rest of the program meets them."""

from tactics.ai.aimless import random_command
from tactics.ai.chance import Chance
from tactics.ai.decision import Decision
from tactics.ai.greedy import greedy_command
from tactics.ai.levels import Level
from tactics.engine.errors import Refused
from tactics.engine.game import Game
from tactics.engine.prompts import Question

__all__ = ["Decision", "answer", "decide"]


def decide(game: Game, level: Level, step: int, *, explain: bool = False) -> Decision:
    """A legal command for the active unit, from what its side knows. `step` is how many steps have been played."""
    unit = game.timeline.active
    if unit is None:
        raise Refused("no unit is to act")
    chance = Chance(game.seed, step)
    with game.supposing():
        game.narrating, game.coarse = False, True
        with game.known_by(game.side(unit), dice_seed=chance.seed):
            command = random_command(game, unit, chance) if level is Level.RANDOM else greedy_command(game, unit)
            return Decision(command, f"{game.actions(unit)[command.action].name}." if explain else "")


def answer(question: Question, level: Level, seed: int = 0, step: int = 0) -> str:
    """The id of a choice. Its book has priced each from what the asked side knows."""
    if level is Level.RANDOM:
        return Chance(seed + question.unit, step).pick(question.choices).id
    return max(question.choices, key=lambda choice: choice.worth).id
