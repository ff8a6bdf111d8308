"""How far a place is from the friends that a unit fights beside."""

from statistics import fmean

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.goals.temperaments import comes_along
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP

_IN_FORMATION = 2 * STEP
# A friend who is farther off than this belongs to another fight.
_IN_THE_SQUAD = 16 * STEP
# With no enemy this near, a squad is on the march.
_IN_CONTACT = 14 * STEP


class Formation:
    """It leaves out friends who will not come along, since they would tie the unit to the spot."""

    def __init__(self, context: DecisionContext) -> None:
        game, self._grid = context.game, context.grid
        marching = all(gap > _IN_CONTACT for gap in context.distances.values())
        self._squad: list[tuple[Point, int]] = []
        """Where each friend is, and how far it can still follow in this turn of a march."""
        for friend in () if context.enemy_is_far_off else context.friends[1:]:
            at, (actions, cells) = context.places[friend], game.book.presentation.pace(game, friend)
            is_near = self._grid.distance(context.here, at) <= _IN_THE_SQUAD
            if is_near and cells and comes_along(game, friend):
                follows = marching and bool(game.timeline.remaining(friend))
                self._squad.append((at, follows * actions * cells * STEP))

    def straying(self, place: Point) -> float:
        """In cells beyond its place in the squad."""
        gaps = [max(0, self._grid.distance(place, at) - slack) for at, slack in self._squad]
        return max(0.0, fmean(gaps or [0]) - _IN_FORMATION) / STEP
