"""The `easy` level: the best option within reach, or else a move toward the nearest enemy or its post."""

from collections.abc import Container
from itertools import islice, product

from tactics.ai.evaluation.attack_profiles import moves_for_free
from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.harm import reach_of
from tactics.ai.evaluation.options import Candidate, Option, Proposal, is_legal, proposals
from tactics.ai.goals.stance import Waypoint
from tactics.ai.navigation.routes import Destination, Routes
from tactics.engine.board.cells import COMPASS, Point
from tactics.engine.board.grid import STEP
from tactics.engine.commands.actions import Command

# Out of range, an idea that harms no enemy must be worth this much to come before closing in.
_WORTH_A_DELAY = 0.08
# An attack with less than this share of the best one's value waits until the unit has closed in.
_LONG_SHOT = 0.25
_MOST_MOVES_TRIED = 3
_WIDEST_MARK = 10
_ESCAPING = "to get off the marked cells"
_CROWDED = 2 * STEP


def proposals_in_reach(context: DecisionContext, only: Container[str] | None = None) -> list[Proposal]:
    return proposals(context, context.routes.acting_length if context.routes else 0, only)


def greedy_play(context: DecisionContext, options: list[Option]) -> Candidate:
    options = [option for option in options if not option.free]
    best, routes = best_in_reach(context, options), context.routes
    if best and best.motive == _ESCAPING:
        return best
    if routes and not (best and _comes_before_closing_in(context, routes, best, options[0])):
        best = _close_in(context, routes) or best
    return best or Candidate(context.wait)


def waypoint_play(context: DecisionContext, options: list[Option], waypoints: list[Waypoint]) -> Candidate:
    """The first waypoint limits how far the unit may go to act. With nothing to do, it heads for the others."""
    options = [option for option in options if not option.free]
    grid, here, routes, leash = context.grid, context.here, context.routes, waypoints[0]
    best = best_in_reach(context, options)
    if best and (not routes or best.motive == _ESCAPING or leash.done_at(grid, best.command.via or here)):
        return best
    if leash.done_at(grid, here) and (action := _action_from(context, options, here)):
        return action
    waypoint = next((each for each in waypoints if not each.done_at(grid, here)), None)
    if routes and waypoint and (move := _move_toward(context, routes, waypoint.destination)) and move.at:
        return (_action_from(context, options, move.at) or Candidate(move))._replace(motive=waypoint.motive)
    return _action_from(context, options, here) or Candidate(context.wait)


def best_in_reach(context: DecisionContext, options: list[Option]) -> Candidate | None:
    """The best of `options` that one command can do, unless getting off marked cells comes first."""
    best = _best_action(context, options)
    escape = _escape_marks(context, context.routes, options, best) if context.routes and context.marks else None
    return escape or best


def _escape_marks(
    context: DecisionContext, routes: Routes, options: list[Option], best: Candidate | None
) -> Candidate | None:
    """The shortest straight step out of marked cells, if staying costs more than the action that it may give up."""
    game, grid, (x, y, z) = context.game, context.grid, context.here
    hazard = context.hazard(context.here)
    if hazard <= 0 or (best and best.command.via):
        return None
    if best and hazard <= best.score and not moves_for_free(game, context.unit, routes.move):
        return None
    steps = range(1, min(routes.lengths[0] // STEP, _WIDEST_MARK) + 1)
    around = (Point(x + dx * cells, y + dy * cells, z) for cells in steps for dx, dy in COMPASS)
    safe = (at for at in around if context.hazard(at) <= 0 and routes.likely_tier(at) == 0 and routes.reaches(at, 0))
    places = list(islice(safe, _MOST_MOVES_TRIED))
    for option, place in product(options if routes.acting_tier >= 0 else (), places):
        command = option.idea.command.with_via(place)
        if option.works_after_moving(grid, place) and is_legal(game, command):
            return Candidate(command, option, option.rate, _ESCAPING)
    move = routes.to(places[0]) if places and (best is None or best.score < hazard) else None
    return Candidate(move, motive=_ESCAPING) if move else None


def _action_from(context: DecisionContext, options: list[Option], place: Point) -> Candidate | None:
    """The best that can be done there, with the move in the same command."""
    via = None if place == context.here else place
    for option in options:
        if (option.works_after_moving if via else option.works_from)(context.grid, place):
            command = option.idea.command.with_via(via)
            if is_legal(context.game, command):
                return Candidate(command, option, option.rate)
    return None


def _comes_before_closing_in(context: DecisionContext, routes: Routes, play: Candidate, ideal: Option) -> bool:
    if play.option and play.option.action.attack:
        return play.command.via is not None or play.score >= _LONG_SHOT * ideal.rate
    if play.score < _WORTH_A_DELAY:
        return False
    return bool(play.option and play.option.destinations) or not moves_for_free(context.game, context.unit, routes.move)


def _best_action(context: DecisionContext, options: list[Option]) -> Candidate | None:
    game, grid, routes = context.game, context.grid, context.routes
    routes = routes if routes and routes.acting_tier >= 0 else None
    free = routes is not None and bool(options) and moves_for_free(game, context.unit, routes.move)
    best: Candidate | None = None
    places: dict[Destination, Candidate | None] = {}
    for option in options:
        command = option.idea.command
        if best and best.score >= option.rate:
            break
        if option.works_from(grid, context.here):
            if routes and free and (stepping_back := _keep_range(context, routes, option)):
                return stepping_back
            if is_legal(game, command):
                return Candidate(command, option, option.rate)
        elif routes and not best and option.destinations[0] not in places and len(places) < _MOST_MOVES_TRIED:
            best = places[option.destinations[0]] = _move_and_act(context, routes, option, 1 if free else 0.5)
    return best


def _move_and_act(context: DecisionContext, routes: Routes, option: Option, share: float) -> Candidate | None:
    destination = option.destinations[0]
    if not destination.is_near(context.grid, context.here, routes.acting_length):
        return None
    stops, arrives = routes.toward(destination, routes.acting_tier)
    if arrives and option.works_after_moving(context.grid, stops[-1]) and context.hazard(stops[-1]) < option.rate:
        command = option.idea.command.with_via(stops[-1])
        if is_legal(context.game, command):
            return Candidate(command, option, option.rate * share, "to get in range")
    return None


def _keep_range(context: DecisionContext, routes: Routes, option: Option) -> Candidate | None:
    """With an enemy close by, a shooter steps back first."""
    if not (option.hostile and option.destinations and context.foes and option.action.range > 2):
        return None
    nearest = context.foes[0]
    place = (
        routes.at_range(option.destinations[0], routes.acting_tier) if context.distances[nearest] <= _CROWDED else None
    )
    if (
        place
        and context.grid.distance(place, context.places[nearest]) > context.distances[nearest]
        and context.hazard(place) <= 0
    ):
        command = option.idea.command.with_via(place)
        if option.works_after_moving(context.grid, place) and is_legal(context.game, command):
            return Candidate(command, option, option.rate, "to keep its range")
    return None


def _close_in(context: DecisionContext, routes: Routes) -> Candidate | None:
    """Head for the nearest enemy that it can get at, as far as the longest attack that does not reach yet."""
    grid, here = context.grid, context.here
    attacks = [action for action in context.actions.values() if action.attack]
    ready = [action for action in attacks if not action.refusal]
    ranges = sorted({max(1, reach_of(action)) for action in ready or attacks} or {1}, reverse=True)
    for foe in context.foes:
        at = context.places[foe]
        destinations = [Destination(at, cells) for cells in ranges if routes.flies or abs(at.z - here.z) <= cells]
        for destination in destinations:
            if not destination.reached_from(grid, here):
                if command := _move_toward(context, routes, destination):
                    return Candidate(command, motive=f"to close on {context.game.name(foe)}")
                break
            if not ready:
                return None
        else:
            if destinations:
                return None
    return None


def _move_toward(context: DecisionContext, routes: Routes, destination: Destination) -> Command | None:
    stops = [at for at in routes.toward(destination, routes.last_tier).stops if context.hazard(at) < _WORTH_A_DELAY]
    return routes.to(stops[-1]) if stops else None
