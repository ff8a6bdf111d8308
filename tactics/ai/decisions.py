"""The computer players, as the rest of the program meets them."""

from typing import NamedTuple

from tactics.ai.chance import chance_at
from tactics.ai.evaluation.options import Play, weigh
from tactics.ai.evaluation.prices import Prices
from tactics.ai.evaluation.survey import Survey
from tactics.ai.goals.objectives import heed_objectives
from tactics.ai.goals.stance import Stance, heed_fates
from tactics.ai.goals.temperaments import flight, heed_temperament, lies_in_wait
from tactics.ai.hints import in_words
from tactics.ai.levels import Level
from tactics.ai.players.easy import dutiful_play, greedy_play, proposals_in_reach
from tactics.ai.players.free_actions import free_play
from tactics.ai.players.hard import searched_play
from tactics.ai.players.lookahead import best_choice, wisest_choice
from tactics.ai.players.normal import Planner
from tactics.ai.players.random_player import random_command
from tactics.engine.commands.actions import Command
from tactics.engine.commands.questions import Question
from tactics.engine.errors import Refused
from tactics.engine.game import Game

# After so many turns of getting nowhere, even `easy` makes a plan.
_TURNS_OF_GREED = 2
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
        return wisest_choice(question)
    return best_choice(question)


def _play(survey: Survey, level: Level, explain: bool) -> Play:
    if escape := flight(survey):
        return escape
    if lies_in_wait(survey):
        return _strike_from_hiding(survey) or Play(survey.wait, motive="and stay hidden until it can strike")
    stance = _stance(survey, level)
    if level is Level.EASY and not stance.caution and survey.idle_turns < _TURNS_OF_GREED:
        return _easy_play(survey, stance)
    planner = Planner(survey, stance)
    if free := free_play(survey, planner.prices, planner.proposals):
        return free
    play = searched_play(planner) if level is Level.HARD and not survey.restless else planner.best_play()
    return play._replace(motive=planner.motive(play)) if explain else play


def _strike_from_hiding(survey: Survey) -> Play | None:
    """A move into sight may cost the unit its best attack, so each is tried in turn."""
    options = [option for option in weigh(survey, _PLAIN_PRICES, proposals_in_reach(survey)) if option.hostile]
    while options:
        if (strike := greedy_play(survey, options)).option:
            return strike
        options = [option for option in options if option.action != options[0].action]
    return None


def _easy_play(survey: Survey, stance: Stance) -> Play:
    prices, proposed = Prices(stance.weights), proposals_in_reach(survey)
    if free := free_play(survey, prices, proposed):
        return free
    options = weigh(survey, prices, proposed)
    return dutiful_play(survey, options, stance.waypoints) if stance.waypoints else greedy_play(survey, options)


def _stance(survey: Survey, level: Level) -> Stance:
    match level:
        case Level.EASY:
            stance = Stance(shrewd=False, caution=0.0)
        case Level.HARD:
            # It outwaits `normal`, and so gets the first strike.
            stance = Stance(shrewd=True, caution=1.0, farsighted=True, company=0.06, eagerness=0.08, patience=4)
        case _:
            stance = Stance(shrewd=True, caution=1.0)
    if stance.shrewd:
        heed_objectives(survey, stance)
    heed_temperament(survey, stance)
    survey.attend_to(stance.weights)
    if stance.farsighted:
        heed_fates(survey, stance)
    return stance
