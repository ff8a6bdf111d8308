"""The `easy` level: the best thing within reach, or else a move toward the nearest enemy or its post."""

from collections.abc import Container
from itertools import islice, product

from tactics.ai.fighters import moves_for_free
from tactics.ai.harm import reach_of
from tactics.ai.legs import Legs, Quarry
from tactics.ai.options import Option, Play, Proposal, is_legal, proposals
from tactics.ai.stance import Errand
from tactics.ai.survey import Survey
from tactics.engine.actions import Command
from tactics.engine.board.cells import COMPASS, Point
from tactics.engine.board.grid import STEP

# Out of range, an idea that harms no enemy must be worth this much to come before closing in.
_WORTH_A_DELAY = 0.08
# An attack with less than this share of the best one's value waits until the unit has closed in.
_LONG_SHOT = 0.25
_MOST_MOVES_TRIED = 3
_WIDEST_MARK = 10
_ESCAPING = "to get off the marked cells"
_CROWDED = 2 * STEP


def proposals_in_reach(survey: Survey, only: Container[str] | None = None) -> list[Proposal]:
    legs = survey.legs
    return proposals(survey, legs.lengths[legs.acting_tier] if legs and legs.acting_tier >= 0 else 0, only)


def greedy_play(survey: Survey, options: list[Option]) -> Play:
    options = [option for option in options if not option.free]
    best, legs = best_in_reach(survey, options), survey.legs
    if best and best.motive == _ESCAPING:
        return best
    if legs and not (best and _comes_before_closing_in(survey, legs, best, options[0])):
        best = _close_in(survey, legs) or best
    return best or Play(survey.wait)


def dutiful_play(survey: Survey, options: list[Option], errands: list[Errand]) -> Play:
    """The first errand is a leash, which no deed may take the unit past. With nothing to do, it sees to the rest."""
    options = [option for option in options if not option.free]
    grid, here, legs, leash = survey.grid, survey.here, survey.legs, errands[0]
    best = best_in_reach(survey, options)
    if best and (not legs or best.motive == _ESCAPING or leash.done_at(grid, best.command.via or here)):
        return best
    if leash.done_at(grid, here) and (deed := _deed_from(survey, options, here)):
        return deed
    errand = next((each for each in errands if not each.done_at(grid, here)), None)
    if legs and errand and (move := _move_toward(survey, legs, errand.quarry)) and move.at:
        return (_deed_from(survey, options, move.at) or Play(move))._replace(motive=errand.motive)
    return _deed_from(survey, options, here) or Play(survey.wait)


def best_in_reach(survey: Survey, options: list[Option]) -> Play | None:
    """The best of `options` that one command can do, unless getting off marked cells comes first."""
    best = _best_deed(survey, options)
    escape = _off_the_marks(survey, survey.legs, options, best) if survey.legs and survey.marks else None
    return escape or best


def _off_the_marks(survey: Survey, legs: Legs, options: list[Option], best: Play | None) -> Play | None:
    """The shortest straight step out of marked cells, if staying costs more than the deed that it may give up."""
    game, grid, (x, y, z) = survey.game, survey.grid, survey.here
    hazard = survey.hazard(survey.here)
    if hazard <= 0 or (best and best.command.via):
        return None
    if best and hazard <= best.score and not moves_for_free(game, survey.unit, legs.move):
        return None
    steps = range(1, min(legs.lengths[0] // STEP, _WIDEST_MARK) + 1)
    around = (Point(x + dx * cells, y + dy * cells, z) for cells in steps for dx, dy in COMPASS)
    safe = (at for at in around if survey.hazard(at) <= 0 and legs.likely_tier(at) == 0 and legs.reaches(at, 0))
    places = list(islice(safe, _MOST_MOVES_TRIED))
    for option, place in product(options if legs.acting_tier >= 0 else (), places):
        command = option.idea.command._replace(via=place)
        if option.works_after_moving(grid, place) and is_legal(game, command):
            return Play(command, option, option.rate, _ESCAPING)
    move = legs.to(places[0]) if places and (best is None or best.score < hazard) else None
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


def _comes_before_closing_in(survey: Survey, legs: Legs, play: Play, ideal: Option) -> bool:
    if play.option and play.option.action.attack:
        return play.command.via is not None or play.score >= _LONG_SHOT * ideal.rate
    if play.score < _WORTH_A_DELAY:
        return False
    return bool(play.option and play.option.quarries) or not moves_for_free(survey.game, survey.unit, legs.move)


def _best_deed(survey: Survey, options: list[Option]) -> Play | None:
    game, grid, legs = survey.game, survey.grid, survey.legs
    legs = legs if legs and legs.acting_tier >= 0 else None
    free = legs is not None and bool(options) and moves_for_free(game, survey.unit, legs.move)
    best: Play | None = None
    places: dict[Quarry, Play | None] = {}
    for option in options:
        command = option.idea.command
        if best and best.score >= option.rate:
            break
        if option.works_from(grid, survey.here):
            if legs and free and (stepping_back := _keep_range(survey, legs, option)):
                return stepping_back
            if is_legal(game, command):
                return Play(command, option, option.rate)
        elif legs and not best and option.quarries[0] not in places and len(places) < _MOST_MOVES_TRIED:
            best = places[option.quarries[0]] = _move_and_act(survey, legs, option, 1 if free else 0.5)
    return best


def _move_and_act(survey: Survey, legs: Legs, option: Option, share: float) -> Play | None:
    quarry = option.quarries[0]
    if not quarry.is_near(survey.grid, survey.here, legs.lengths[legs.acting_tier]):
        return None
    stops, arrives = legs.toward(quarry, legs.acting_tier)
    if arrives and option.works_after_moving(survey.grid, stops[-1]) and survey.hazard(stops[-1]) < option.rate:
        command = option.idea.command._replace(via=stops[-1])
        if is_legal(survey.game, command):
            return Play(command, option, option.rate * share, "to get in range")
    return None


def _keep_range(survey: Survey, legs: Legs, option: Option) -> Play | None:
    """With an enemy at its elbow, a shooter steps back first."""
    if not (option.hostile and option.quarries and survey.foes and option.action.range > 2):
        return None
    nearest = survey.foes[0]
    place = legs.at_range(option.quarries[0], legs.acting_tier) if survey.gaps[nearest] <= _CROWDED else None
    if (
        place
        and survey.grid.distance(place, survey.places[nearest]) > survey.gaps[nearest]
        and survey.hazard(place) <= 0
    ):
        command = option.idea.command._replace(via=place)
        if option.works_after_moving(survey.grid, place) and is_legal(survey.game, command):
            return Play(command, option, option.rate, "to keep its range")
    return None


def _close_in(survey: Survey, legs: Legs) -> Play | None:
    """Head for the nearest enemy that it can get at, as far as the longest attack that does not reach yet."""
    grid, here = survey.grid, survey.here
    attacks = [action for action in survey.actions.values() if action.attack]
    ready = [action for action in attacks if not action.refusal]
    ranges = sorted({max(1, reach_of(action)) for action in ready or attacks} or {1}, reverse=True)
    for foe in survey.foes:
        at = survey.places[foe]
        quarries = [Quarry(at, cells) for cells in ranges if legs.flies or abs(at.z - here.z) <= cells]
        for quarry in quarries:
            if not quarry.reached_from(grid, here):
                if command := _move_toward(survey, legs, quarry):
                    return Play(command, motive=f"to close on {survey.game.name(foe)}")
                break
            if not ready:
                return None
        else:
            if quarries:
                return None
    return None


def _move_toward(survey: Survey, legs: Legs, quarry: Quarry) -> Command | None:
    stops = [at for at in legs.toward(quarry, legs.last_tier).stops if survey.hazard(at) < _WORTH_A_DELAY]
    return legs.to(stops[-1]) if stops else None
