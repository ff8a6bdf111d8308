"""The caution, priorities and waypoints with which a unit plans. Its level, temperament and objectives set them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.navigation.routes import Destination
from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import Grid

DUTY = "duty"
"""The feature for what a unit wants for its own sake, such as its post or a fight. It is never fitted."""

_TURNS_OF_PATIENCE = 3


class Waypoint(NamedTuple):
    """A place that a temperament or an objective draws the unit to."""

    destination: Destination
    pull: float
    """What one move's length toward it is worth."""
    motive: str
    zone: frozenset[Cell] = frozenset()
    """If given, it is done only on the ground in one of these cells."""
    reward: float = 0.0
    purpose: str = DUTY
    """The feature that progress toward it counts as."""
    can_wait: bool = False
    """Nothing is decided there in this turn, so progress also counts as an "early" feature."""

    @property
    def features(self) -> tuple[str, ...]:
        return (self.purpose, f"early {self.purpose}") if self.can_wait else (self.purpose,)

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
    role: str = ""
    """Its part in the objectives, if it has one. Each has weights of its own for danger and company."""
    eagerness: float = 0.17
    """What a move toward an enemy counts for, against an attack on it."""
    grace: int = 0
    """The turns of getting nowhere that it takes no notice of."""
    minds_walls: bool = False
    """It measures the way round walls when it judges who can strike whom."""
    deadline: int | None = None
    """The turn at whose end the enemy wins by having survived."""
    hunts: bool = True
    """It goes looking for a fight."""
    pursued: list[int] | None = None
    """The only enemies that it heads for, if not just any."""
    importance: dict[int, float] = field(default_factory=dict)
    """The units, of either side, that matter more than most."""
    waypoints: list[Waypoint] = field(default_factory=list)
    rally: Point | None = None
    """A place that a friend is to hold, and may need help at."""

    def prioritize(self, unit: int, importance: float) -> None:
        self.importance[unit] = max(importance, self.importance.get(unit, 1.0))


def restless_turns(context: DecisionContext, stance: Stance) -> int:
    """The turns of getting nowhere that the unit has noticed. Grace gives way to a short `stall_limit`."""
    spare = max(0, context.game.scenario.stall_limit // 2 - _TURNS_OF_PATIENCE)
    return max(0, context.idle_turns - min(stance.grace, spare))


def patience(context: DecisionContext, stance: Stance) -> float:
    """From 1 down to 0 as a battle gets nowhere or runs long, so that two careful sides still come to blows."""
    turns_left = 1 - context.game.timeline.turn / (stance.deadline or context.game.scenario.turn_limit)
    return max(0.0, min(1 - restless_turns(context, stance) / _TURNS_OF_PATIENCE, 3 * turns_left - 1))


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
