"""What a unit cares about besides trading blows, which its temperament and the objectives both shape."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from tactics.ai.evaluation.position_value import is_out
from tactics.ai.evaluation.survey import Survey
from tactics.ai.navigation.routes import Destination
from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import Grid

_WEIGHT_IF_DOOMED = 0.2


class Waypoint(NamedTuple):
    """Somewhere to be."""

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
    shrewd: bool
    """It singles out the dangerous and the wounded."""
    caution: float
    """How much harm to itself counts, against the usual."""
    farsighted: bool = False
    """It counts what may follow from a deed."""
    company: float = 0.0
    """What it is worth to have a friend close by, for each of the first few."""
    eagerness: float = 0.17
    """What a move toward an enemy counts for, against a blow at it."""
    patience: int = 3
    """The turns of getting nowhere over which its caution fades."""
    hunts: bool = True
    """It goes looking for a fight."""
    weights: dict[int, float] = field(default_factory=dict)
    """The units, of either side, that matter more than most."""
    fates: dict[int, float] = field(default_factory=dict)
    """How much harm to a unit counts, against the usual, for what will become of it anyway."""
    waypoints: list[Waypoint] = field(default_factory=list)

    def stress(self, unit: int, weight: float) -> None:
        self.weights[unit] = max(weight, self.weights.get(unit, 1.0))


def combined(weights: Mapping[int, float], more: Mapping[int, float]) -> dict[int, float]:
    return {**weights, **{unit: weight * weights.get(unit, 1.0) for unit, weight in more.items()}}


def heed_fates(survey: Survey, stance: Stance) -> None:
    """Harm matters less to a unit that could get up again, and hardly at all to one that is about to fall anyway."""
    game, book = survey.game, survey.game.book
    at_stake = {unit: 1 - book.advice.comeback(game, unit) for unit in (*survey.friends, *survey.foes)}
    usual = fmean(at_stake.values())
    for unit, share in at_stake.items():
        doomed = game.units.stands(unit) and is_out(game, unit)
        stance.fates[unit] = _WEIGHT_IF_DOOMED if doomed else share / usual


def patience(survey: Survey, stance: Stance) -> float:
    """From 1 down to 0 as a battle gets nowhere or runs long, so that two careful sides still come to blows."""
    turns_left = 1 - survey.game.timeline.turn / survey.game.scenario.turn_limit
    return max(0.0, min(1 - survey.idle_turns / stance.patience, 3 * turns_left - 1))


def way_into(survey: Survey, zone: frozenset[Cell]) -> Destination | None:
    """The nearest free place to stand in a zone."""
    grid, here, in_column = survey.grid, survey.here, survey.game.units.in_column
    for _, cell in sorted(((x - here.x) ** 2 + (y - here.y) ** 2, (x, y)) for x, y in zone):
        height = grid.surface(cell)
        if height is None or in_column(cell) not in (None, survey.unit):
            continue
        if height == here.z or (survey.routes and survey.routes.flies):
            return Destination(Point(*cell, height), 0, needs_sight=False)
    return None
