"""The computer players, as the rest of the program meets them."""

from collections.abc import Callable
from typing import NamedTuple

from tactics.ai.chance import chance_at
from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.options import Candidate, weigh
from tactics.ai.evaluation.prices import Prices
from tactics.ai.goals.objectives import apply_objectives
from tactics.ai.goals.pursuit import apply_pursuit
from tactics.ai.goals.searching import foes_are_walled_off, has_way_to, searching_play
from tactics.ai.goals.stance import Stance
from tactics.ai.goals.temperaments import apply_temperament, fleeing_play, lies_in_wait
from tactics.ai.hints import in_words
from tactics.ai.levels import Level
from tactics.ai.motives import motive
from tactics.ai.navigation.doors import door_command
from tactics.ai.navigation.routes import Destination
from tactics.ai.players.easy import best_in_reach, greedy_play, proposals_in_reach, waypoint_play
from tactics.ai.players.first_thoughts import FirstThoughts
from tactics.ai.players.free_actions import free_play
from tactics.ai.players.hard import searched_play
from tactics.ai.players.normal import UtilityPlanner
from tactics.ai.players.random_player import random_command
from tactics.ai.players.reactions import face_value_choice, fitted_choice
from tactics.ai.weights import Weights, weights_for
from tactics.engine.board.doors import doors_beside
from tactics.engine.board.masks import bit
from tactics.engine.commands.actions import Command
from tactics.engine.commands.questions import Question
from tactics.engine.errors import Refused
from tactics.engine.game import Game
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.state.components import Hidden

# After so many turns of getting nowhere, even `easy` makes a plan.
_IDLE_TURNS_BEFORE_PLANNING = 2
_WORTH_A_HALT = 0.08
_PLAIN_PRICES = Prices()


class Decision(NamedTuple):
    command: Command
    why: str = ""
    """A sentence for a person, from what the unit's side knows. Empty unless it was asked for."""


class Variant(NamedTuple):
    """How a player differs from its level as shipped, while weights are fitted or judged."""

    weights: Weights | None = None
    pick: Callable[[UtilityPlanner], Candidate] | None = None


_AS_SHIPPED = Variant()


class _Request(NamedTuple):
    level: Level
    explain: bool
    variant: Variant


def decide(game: Game, level: Level, step: int, *, explain: bool = False, variant: Variant = _AS_SHIPPED) -> Decision:
    """A legal command for the active unit, from what its side knows. `step` is how many steps have been played."""
    unit = game.timeline.active
    if unit is None:
        raise Refused("no unit is to act")
    chance = chance_at(game.seed, step)
    with game.known_by(game.side(unit), dice_seed=chance.seed, stand_ins=True):
        game.narrating, game.coarse = False, True
        context = DecisionContext(game, unit)
        play = (
            Candidate(random_command(game, unit, chance))
            if level is Level.RANDOM
            else _play(context, _Request(level, explain, variant))
        )
        if level is not Level.RANDOM and context.routes:
            play = play._replace(command=context.routes.first_leg(play.command))
        return Decision(play.command, in_words(context, play) if explain else "")


def answer(question: Question, book: AnyBook, level: Level, seed: int = 0, step: int = 0) -> str:
    """The id of a choice."""
    if level is Level.RANDOM:
        return chance_at(seed + question.unit, step).choice(question.choices).id
    if level is Level.EASY:
        return face_value_choice(question)
    return fitted_choice(question, weights_for(book).at_level(level))


def _play(context: DecisionContext, request: _Request) -> Candidate:
    if escape := fleeing_play(context):
        return escape
    if lies_in_wait(context):
        return _strike_from_hiding(context) or Candidate(context.wait, motive="and stay hidden until it can strike")
    stance = _stance(context, request.level)
    if not (context.game.fog.on and stance.hunts):
        return _play_in_the_open(context, stance, request)
    grid = context.grid
    stance.waypoints = [each for each in stance.waypoints if has_way_to(context, bit(grid, each.destination.at.cell))]
    if not (context.foes or stance.waypoints):
        return _first_aid(context) or searching_play(context, stance)
    play = _play_in_the_open(context, stance, request)
    is_idle = not (play.option or stance.waypoints) and (grid.is_indoors or context.idle_turns)
    return searching_play(context, stance) if is_idle and foes_are_walled_off(context) else play


def _first_aid(context: DecisionContext) -> Candidate | None:
    """Between fights, a unit heals or raises a friend before it goes on."""
    game = context.game
    own = (game.health(unit) for unit in game.units.on_board() if game.side(unit) == context.side)
    if all(health.now >= health.most for health in own):
        return None
    options = weigh(context, _PLAIN_PRICES, proposals_in_reach(context))
    aid = [each for each in options if each.rate >= _WORTH_A_HALT and _is_for_the_hurt(game, each.idea.command)]
    return best_in_reach(context, aid) if aid else None


def _is_for_the_hurt(game: Game, command: Command) -> bool:
    return any(game.health(unit).now < game.health(unit).most for unit in command.targets)


def _play_in_the_open(context: DecisionContext, stance: Stance, request: _Request) -> Candidate:
    """With an enemy in sight, or a place to be."""
    level, explain, variant = request
    if context.grid.has_doors and doors_beside(context.grid, context.here) and (door := _door_play(context, stance)):
        return door
    if level is Level.EASY and not stance.caution and context.idle_turns < _IDLE_TURNS_BEFORE_PLANNING:
        return _easy_play(context, stance)
    weights = variant.weights or weights_for(context.game.book)
    planner = UtilityPlanner(context, stance, weights.at_level(level))
    if free := free_play(context, planner.prices, planner.proposals):
        return free
    usual = searched_play if level is Level.HARD else UtilityPlanner.best_play
    play = (variant.pick or usual)(planner)
    return play._replace(motive=motive(planner, play)) if explain else play


def _door_play(context: DecisionContext, stance: Stance) -> Candidate | None:
    """A unit that has someone to attack leaves locks for later."""
    foes = [context.places[foe] for foe in context.foes]
    goals = [each.destination.at for each in stance.waypoints if not each.done_at(context.grid, context.here)]
    longest = max((action.range for action in context.usable_actions if action.attack), default=0)
    if any(Destination(foe, longest).reached_from(context.grid, context.here) for foe in foes):
        goals = []
    elif stance.hunts:
        goals += foes
    command = door_command(context.game, context.unit, context.routes, foes, goals)
    return command and Candidate(command)


def _strike_from_hiding(context: DecisionContext) -> Candidate | None:
    """A move into sight may cost the unit its best attack, so each is tried in turn."""
    options = [option for option in weigh(context, _PLAIN_PRICES, proposals_in_reach(context)) if option.hostile]
    while options:
        if (strike := greedy_play(context, options)).option:
            return strike
        options = [option for option in options if option.action != options[0].action]
    return None


def _easy_play(context: DecisionContext, stance: Stance) -> Candidate:
    prices = Prices(stance.importance)
    thoughts = FirstThoughts(context, prices)
    if thoughts.free and (free := free_play(context, prices, thoughts.free)):
        return free
    options = thoughts.options
    return waypoint_play(context, options, stance.waypoints) if stance.waypoints else greedy_play(context, options)


def _stance(context: DecisionContext, level: Level) -> Stance:
    match level:
        case Level.EASY:
            stance = Stance(tactical=False, caution=0.0)
        case Level.HARD if context.enemy_is_far_off:
            stance = Stance(tactical=True, caution=1.0, eagerness=0.5, minds_walls=True)
        case Level.HARD:
            # It outwaits `normal`, and so gets the first strike.
            stance = Stance(tactical=True, caution=1.0, eagerness=0.08, grace=2, minds_walls=True)
        case _:
            stance = Stance(tactical=True, caution=1.0)
    if stance.tactical:
        apply_objectives(context, stance)
        if (hidden := context.game.world.each(Hidden).get(context.unit)) and hidden.invisible:
            stance.caution = 0.0
    apply_temperament(context, stance)
    context.include_foes(stance.importance)
    if stance.hunts:
        apply_pursuit(context, stance)
        if not context.game.units.friends(context.unit):
            # The last of a side cannot outrun a squad, and trying only drags the battle out.
            stance.caution /= max(1, len(context.foes)) ** 2
    return stance
