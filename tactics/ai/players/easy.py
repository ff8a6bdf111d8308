"""The `easy` level: the best thing within reach, or else a move toward the nearest enemy or its post."""

from collections.abc import Container
from itertools import islice, product

from tactics.ai.evaluation.attack_profiles import moves_for_free
from tactics.ai.evaluation.harm import reach_of
from tactics.ai.evaluation.options import Option, Play, Proposal, is_legal, proposals
from tactics.ai.evaluation.survey import Survey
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


def proposals_in_reach(survey: Survey, only: Container[str] | None = None) -> list[Proposal]:
    routes = survey.routes
    return proposals(survey, routes.lengths[routes.acting_tier] if routes and routes.acting_tier >= 0 else 0, only)


def greedy_play(survey: Survey, options: list[Option]) -> Play:
    options = [option for option in options if not option.free]
    best, routes = best_in_reach(survey, options), survey.routes
    if best and best.motive == _ESCAPING:
        return best
    if routes and not (best and _comes_before_closing_in(survey, routes, best, options[0])):
        best = _close_in(survey, routes) or best
    return best or Play(survey.wait)


def dutiful_play(survey: Survey, options: list[Option], waypoints: list[Waypoint]) -> Play:
    """The first waypoint is a leash, which no deed may take the unit past. With nothing to do, it sees to the rest."""
    options = [option for option in options if not option.free]
    grid, here, routes, leash = survey.grid, survey.here, survey.routes, waypoints[0]
    best = best_in_reach(survey, options)
    if best and (not routes or best.motive == _ESCAPING or leash.done_at(grid, best.command.via or here)):
        return best
    if leash.done_at(grid, here) and (deed := _deed_from(survey, options, here)):
        return deed
    waypoint = next((each for each in waypoints if not each.done_at(grid, here)), None)
    if routes and waypoint and (move := _move_toward(survey, routes, waypoint.destination)) and move.at:
        return (_deed_from(survey, options, move.at) or Play(move))._replace(motive=waypoint.motive)
    return _deed_from(survey, options, here) or Play(survey.wait)


def best_in_reach(survey: Survey, options: list[Option]) -> Play | None:
    """The best of `options` that one command can do, unless getting off marked cells comes first."""
    best = _best_deed(survey, options)
    escape = _off_the_marks(survey, survey.routes, options, best) if survey.routes and survey.marks else None
    return escape or best


def _off_the_marks(survey: Survey, routes: Routes, options: list[Option], best: Play | None) -> Play | None:
    """The shortest straight step out of marked cells, if staying costs more than the deed that it may give up."""
    game, grid, (x, y, z) = survey.game, survey.grid, survey.here
    hazard = survey.hazard(survey.here)
    if hazard <= 0 or (best and best.command.via):
        return None
    if best and hazard <= best.score and not moves_for_free(game, survey.unit, routes.move):
        return None
    steps = range(1, min(routes.lengths[0] // STEP, _WIDEST_MARK) + 1)
    around = (Point(x + dx * cells, y + dy * cells, z) for cells in steps for dx, dy in COMPASS)
    safe = (at for at in around if survey.hazard(at) <= 0 and routes.likely_tier(at) == 0 and routes.reaches(at, 0))
    places = list(islice(safe, _MOST_MOVES_TRIED))
    for option, place in product(options if routes.acting_tier >= 0 else (), places):
        command = option.idea.command._replace(via=place)
        if option.works_after_moving(grid, place) and is_legal(game, command):
            return Play(command, option, option.rate, _ESCAPING)
    move = routes.to(places[0]) if places and (best is None or best.score < hazard) else None
    return Play(move, motive=_ESCAPING) if move else None


def _deed_from(survey: Survey, options: list[Option], place: Point) -> Play | None:
    """The best that can be done there, with the move in the same command."""
    via = None if place == survey.here else place
    for option in options:
        if (option.works_after_moving if via else option.works_from)(survey.grid, place):
            command = option.idea.command._replace(via=via)
            if is_legal(survey.game, command):
                return Play(command, option, option.rate)
    return None


def _comes_before_closing_in(survey: Survey, routes: Routes, play: Play, ideal: Option) -> bool:
    if play.option and play.option.action.attack:
        return play.command.via is not None or play.score >= _LONG_SHOT * ideal.rate
    if play.score < _WORTH_A_DELAY:
        return False
    return bool(play.option and play.option.destinations) or not moves_for_free(survey.game, survey.unit, routes.move)


def _best_deed(survey: Survey, options: list[Option]) -> Play | None:
    game, grid, routes = survey.game, survey.grid, survey.routes
    routes = routes if routes and routes.acting_tier >= 0 else None
    free = routes is not None and bool(options) and moves_for_free(game, survey.unit, routes.move)
    best: Play | None = None
    places: dict[Destination, Play | None] = {}
    for option in options:
        command = option.idea.command
        if best and best.score >= option.rate:
            break
        if option.works_from(grid, survey.here):
            if routes and free and (stepping_back := _keep_range(survey, routes, option)):
                return stepping_back
            if is_legal(game, command):
                return Play(command, option, option.rate)
        elif routes and not best and option.destinations[0] not in places and len(places) < _MOST_MOVES_TRIED:
            best = places[option.destinations[0]] = _move_and_act(survey, routes, option, 1 if free else 0.5)
    return best


def _move_and_act(survey: Survey, routes: Routes, option: Option, share: float) -> Play | None:
    destination = option.destinations[0]
    if not destination.is_near(survey.grid, survey.here, routes.lengths[routes.acting_tier]):
        return None
    stops, arrives = routes.toward(destination, routes.acting_tier)
    if arrives and option.works_after_moving(survey.grid, stops[-1]) and survey.hazard(stops[-1]) < option.rate:
        command = option.idea.command._replace(via=stops[-1])
        if is_legal(survey.game, command):
            return Play(command, option, option.rate * share, "to get in range")
    return None


def _keep_range(survey: Survey, routes: Routes, option: Option) -> Play | None:
    """With an enemy at its elbow, a shooter steps back first."""
    if not (option.hostile and option.destinations and survey.foes and option.action.range > 2):
        return None
    nearest = survey.foes[0]
    place = routes.at_range(option.destinations[0], routes.acting_tier) if survey.gaps[nearest] <= _CROWDED else None
    if (
        place
        and survey.grid.distance(place, survey.places[nearest]) > survey.gaps[nearest]
        and survey.hazard(place) <= 0
    ):
        command = option.idea.command._replace(via=place)
        if option.works_after_moving(survey.grid, place) and is_legal(survey.game, command):
            return Play(command, option, option.rate, "to keep its range")
    return None


def _close_in(survey: Survey, routes: Routes) -> Play | None:
    """Head for the nearest enemy that it can get at, as far as the longest attack that does not reach yet."""
    grid, here = survey.grid, survey.here
    attacks = [action for action in survey.actions.values() if action.attack]
    ready = [action for action in attacks if not action.refusal]
    ranges = sorted({max(1, reach_of(action)) for action in ready or attacks} or {1}, reverse=True)
    for foe in survey.foes:
        at = survey.places[foe]
        destinations = [Destination(at, cells) for cells in ranges if routes.flies or abs(at.z - here.z) <= cells]
        for destination in destinations:
            if not destination.reached_from(grid, here):
                if command := _move_toward(survey, routes, destination):
                    return Play(command, motive=f"to close on {survey.game.name(foe)}")
                break
            if not ready:
                return None
        else:
            if destinations:
                return None
    return None


def _move_toward(survey: Survey, routes: Routes, destination: Destination) -> Command | None:
    stops = [at for at in routes.toward(destination, routes.last_tier).stops if survey.hazard(at) < _WORTH_A_DELAY]
    return routes.to(stops[-1]) if stops else None
