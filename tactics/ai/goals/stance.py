"""The weights and waypoints with which a unit plans. Its level, temperament and objectives set them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.position_value import is_out
from tactics.ai.navigation.routes import Destination
from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import Grid

_WEIGHT_IF_DOOMED = 0.2


class Waypoint(NamedTuple):
    """A place that a temperament or an objective draws the unit to."""

    destination: Destination
    pull: float
    """What one move's length toward it is worth."""
    motive: str
    zone: frozenset[Cell] = frozenset()
    """If given, it is done only on the ground in one of these cells."""
    reward: float = 0.0

    def done_at(self, grid: Grid, point: Point) -> bool:
        if self.zone:
            return point[:2] in self.zone and not grid.is_aloft(point)
        return self.destination.reached_from(grid, point)


@dataclass
class Stance:
    tactical: bool
    """It plays for objectives, and singles out the dangerous and the wounded."""
    caution: float
    """How much harm to itself counts, against the usual."""
    farsighted: bool = False
    """It counts an idea's `later` worth, such as the answer that an attack invites."""
    cohesion: float = 0.0
    """What it is worth to have a friend close by, for each of the first few."""
    eagerness: float = 0.17
    """What a move toward an enemy counts for, against an attack on it."""
    patience: int = 3
    """The turns of getting nowhere over which its caution fades."""
    hunts: bool = True
    """It goes looking for a fight."""
    pursued: list[int] | None = None
    """The only enemies that it heads for, if not just any."""
    weights: dict[int, float] = field(default_factory=dict)
    """The units, of either side, that matter more than most."""
    harm_weights: dict[int, float] = field(default_factory=dict)
    """How much harm to a unit counts, against the usual, if it can get up again or is about to fall anyway."""
    waypoints: list[Waypoint] = field(default_factory=list)

    def prioritize(self, unit: int, weight: float) -> None:
        self.weights[unit] = max(weight, self.weights.get(unit, 1.0))


def combined(weights: Mapping[int, float], more: Mapping[int, float]) -> dict[int, float]:
    return {**weights, **{unit: weight * weights.get(unit, 1.0) for unit, weight in more.items()}}


def discount_harm(context: DecisionContext, stance: Stance) -> None:
    """Harm matters less to a unit that could get up again, and hardly at all to one that is about to fall anyway."""
    game, book = context.game, context.game.book
    at_stake = {unit: 1 - book.advice.comeback(game, unit) for unit in (*context.friends, *context.foes)}
    usual = fmean(at_stake.values())
    for unit, share in at_stake.items():
        doomed = game.units.stands(unit) and is_out(game, unit)
        stance.harm_weights[unit] = _WEIGHT_IF_DOOMED if doomed else share / usual


def patience(context: DecisionContext, stance: Stance) -> float:
    """From 1 down to 0 as a battle gets nowhere or runs long, so that two careful sides still come to blows."""
    turns_left = 1 - context.game.timeline.turn / context.game.scenario.turn_limit
    return max(0.0, min(1 - context.idle_turns / stance.patience, 3 * turns_left - 1))


def way_into(context: DecisionContext, zone: frozenset[Cell]) -> Destination | None:
    """The nearest free place to stand in a zone."""
    grid, here, in_column = context.grid, context.here, context.game.units.in_column
    for _, cell in sorted(((x - here.x) ** 2 + (y - here.y) ** 2, (x, y)) for x, y in zone):
        height = grid.surface(cell)
        if height is None or in_column(cell) not in (None, context.unit):
            continue
        if height == here.z or (context.routes and context.routes.flies):
            return Destination(Point(*cell, height), 0, needs_sight=False)
    return None
