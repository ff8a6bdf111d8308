"""Playing for the scenario's objectives, and against the enemy's."""

from functools import partial

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.objective_features import key_units, subjects
from tactics.ai.goals.stance import Stance, Waypoint, way_into
from tactics.engine.board.cells import Point
from tactics.engine.forms.scenario import Goal, Objective
from tactics.engine.systems.terrain import zone_cells

_KEY_UNIT = 2.5
_IN_THE_WAY = 1.5
_VICTORY = 10.0
_COVERING_RANGE = 6
_TURNS_IN_HAND = 5


def apply_objectives(context: DecisionContext, stance: Stance) -> None:
    game = context.game
    for unit, part in key_units(game).items():
        stance.prioritize(unit, 1 + (_KEY_UNIT - 1) * part)
        if unit == context.unit:
            stance.role = "key unit"
    for index, objective in enumerate(game.scenario.objectives):
        ours = game.objectives.side_of(objective) == context.side
        match objective.type:
            case Goal.SURVIVE if ours and not _others_to_win(context):
                stance.role, stance.hunts = "survivor", False
            case Goal.SURVIVE if not ours:
                stance.role, stance.deadline = "pursuer", objective.turns
                # There is no outwaiting an enemy who wins by waiting.
                stance.eagerness, stance.grace = Stance.eagerness, Stance.grace
            case Goal.REACH:
                (_race if ours else _intercept)(context, stance, objective)
            case Goal.HOLD:
                _hold(context, stance, objective, (objective.turns or 1) - game.objectives.turns_held(index), ours)


def enemy_holds_a_zone(context: DecisionContext) -> bool:
    objectives = context.game.objectives
    return any(
        each.type is Goal.HOLD and any(unit in context.distances for unit in objectives.occupants(each))
        for each in context.game.scenario.objectives
        if objectives.side_of(each) != context.side
    )


def _others_to_win(context: DecisionContext) -> bool:
    """Whether an enemy has a place to take, so that merely staying alive is not enough."""
    side_of, objectives = context.game.objectives.side_of, context.game.scenario.objectives
    return any(each.type in (Goal.REACH, Goal.HOLD) and side_of(each) != context.side for each in objectives)


def _race(context: DecisionContext, stance: Stance, objective: Objective) -> None:
    runners, zone = subjects(context.game, objective), zone_cells(objective.zone or "")
    if len(runners) == 1:
        stance.prioritize(runners[0], _IN_THE_WAY)
    if context.unit in runners and (way := way_into(context, zone)):
        leads = _rank_by_distance(context, runners, way.at) == 0
        stance.role, motive = "runner", f"to reach {objective.zone}"
        stance.waypoints.append(Waypoint(way, 0.3 if leads else 0.05, motive, zone, purpose="reach"))
        stance.waypoints.append(Waypoint(way, 0.0, motive, zone, _VICTORY))


def _intercept(context: DecisionContext, stance: Stance, objective: Objective) -> None:
    goal = Point(*min(zone_cells(objective.zone or "")))
    if runners := subjects(context.game, objective):
        leader = min(runners, key=lambda unit: context.grid.distance(context.places[unit], goal))
        stance.prioritize(leader, _KEY_UNIT if len(runners) == 1 else _IN_THE_WAY)
        stance.role = "defender"
        if way := way_into(context, zone_cells(objective.zone or "")):
            stance.waypoints.append(Waypoint(way, 0.1, f"to guard {objective.zone}", purpose="guard the exit"))


def _hold(context: DecisionContext, stance: Stance, objective: Objective, turns_left: int, ours: bool) -> None:
    """One unit in the zone is enough to hold it or to deny it, so the nearest goes and the next stays close."""
    zone, occupants = zone_cells(objective.zone or ""), context.game.objectives.occupants(objective)
    intruders = [unit for unit in occupants if unit in context.distances]
    for unit in intruders:
        stance.prioritize(unit, _IN_THE_WAY)
    way = way_into(context, zone)
    if way is None:
        return
    holders = [unit for unit in occupants if unit not in intruders]
    side = context.game.units.of_side(context.side)
    # Where height pays, flyers leave the standing to those on foot, unless the enemy is there already.
    covering = context.game.flight.flyers() if context.game.book.advice.vantage(context.game) else frozenset()
    walkers = [] if intruders else [unit for unit in side if unit not in covering]
    if holders:
        first = min(holders, key=covering.__contains__) == context.unit
    else:
        first = context.unit in (walkers or side) and _rank_by_distance(context, walkers or side, way.at) == 0
    stance.role = stance.role or "holder"
    motive = f"to hold {objective.zone}" if ours else f"to deny {objective.zone} to the enemy"
    # A turn counts only for a holder who is alone there.
    at_stake = (0.3 if bool(intruders) == ours else 1.5) / max(1, turns_left)
    spare_turns = context.game.scenario.turn_limit - context.game.timeline.turn - turns_left
    waypoint = partial(Waypoint, motive=motive, can_wait=turns_left > 1 and spare_turns > _TURNS_IN_HAND)
    if first:
        stance.waypoints.append(waypoint(way, 0.1 + at_stake / 2, zone=zone, reward=at_stake, purpose="hold"))
        return
    stance.rally = way.at
    if context.unit in covering:
        stance.waypoints.append(waypoint(way._replace(range=_COVERING_RANGE), at_stake / 6, purpose="help to hold"))
    elif not holders:
        stance.waypoints.append(waypoint(way, at_stake / 6, zone=zone, reward=at_stake / 2, purpose="help to hold"))


def _rank_by_distance(context: DecisionContext, units: list[int], goal: Point) -> int:
    own = context.grid.distance(context.here, goal), context.unit
    return sum(
        (context.grid.distance(context.places[unit], goal), unit) < own for unit in units if unit != context.unit
    )
