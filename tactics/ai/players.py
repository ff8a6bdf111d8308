"""The computer players, as the rest of the program meets them."""

from typing import NamedTuple

from tactics.ai.aimless import random_command
from tactics.ai.chance import chance_at
from tactics.ai.free_actions import free_play
from tactics.ai.greedy import greedy_play, options_in_reach
from tactics.ai.hints import in_words
from tactics.ai.levels import Level
from tactics.ai.lines import best_choice
from tactics.ai.objectives import heed_objectives
from tactics.ai.options import Play
from tactics.ai.planner import Planner
from tactics.ai.prices import Prices
from tactics.ai.search import searched_play
from tactics.ai.stance import Stance, heed_fates
from tactics.ai.survey import Survey
from tactics.ai.temperaments import flight, heed_temperament, lies_in_wait
from tactics.engine.actions import Command
from tactics.engine.errors import Refused
from tactics.engine.game import Game
from tactics.engine.prompts import Question
from tactics.engine.sheet import Temperament

_GREEDY_BY_NATURE = (Temperament.STEADY, Temperament.CHARGE, Temperament.FLEE)
_PLAIN_PRICES = Prices()


class Decision(NamedTuple):
    command: Command
    why: str = ""
    """A sentence for a person, from what the unit's side knows. Empty unless it was asked for."""


def decide(game: Game, level: Level, step: int, *, explain: bool = False) -> Decision:
    """A legal command for the active unit, from what its side knows. `step` is how many steps have been played."""
    unit = game.timeline.active
    if unit is None:
        raise Refused("no unit is to act")
    chance = chance_at(game.seed, step)
    with game.known_by(game.side(unit), dice_seed=chance.seed):
        game.narrating, game.coarse = False, True
        survey = Survey(game, unit)
        play = Play(random_command(game, unit, chance)) if level is Level.RANDOM else _play(survey, level, explain)
        return Decision(play.command, in_words(survey, play) if explain else "")


def answer(question: Question, level: Level, seed: int = 0, step: int = 0) -> str:
    """The id of a choice. Its book has priced each from what the asked side knows."""
    if level is Level.RANDOM:
        return chance_at(seed + question.unit, step).choice(question.choices).id
    if level is Level.HARD:
        return max(question.choices, key=lambda choice: choice.worth + choice.later).id
    return best_choice(question)


def _play(survey: Survey, level: Level, explain: bool) -> Play:
    if escape := flight(survey):
        return escape
    if lies_in_wait(survey):
        strike = greedy_play(survey, [each for each in options_in_reach(survey, _PLAIN_PRICES) if each.hostile])
        return strike if strike.option else Play(survey.wait, motive="and stay hidden until it can strike")
    if level is Level.EASY and _is_straightforward(survey):
        options = options_in_reach(survey, _PLAIN_PRICES)
        return free_play(survey, options, _PLAIN_PRICES) or greedy_play(survey, options)
    planner = _planner(survey, level)
    if free := free_play(survey, planner.options, planner.prices):
        return free
    play = searched_play(planner) if level is Level.HARD and not survey.restless else planner.best_play()
    return play._replace(motive=planner.motive(play)) if explain else play


def _is_straightforward(survey: Survey) -> bool:
    """Whether there is nothing to think about but getting at the enemy."""
    return bool(survey.foes) and survey.sheet.temperament in _GREEDY_BY_NATURE and survey.idle_turns < 2


def _planner(survey: Survey, level: Level) -> Planner:
    stance = Stance(shrewd=False, caution=0.0) if level is Level.EASY else Stance(shrewd=True, caution=1.0)
    if stance.shrewd:
        heed_objectives(survey, stance)
    heed_temperament(survey, stance)
    survey.attend_to(stance.weights)
    if level is Level.HARD:
        heed_fates(survey, stance)
    return Planner(survey, stance)
