"""Choosing whom to head for by the way there, once straight lines have got a unit nowhere."""

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.harm import reach_of
from tactics.ai.goals.stance import Stance
from tactics.engine.board.routes import SKY, walk_field
from tactics.engine.knowledge import previews

# Measuring is slow, and by then every level has run out of patience.
_IDLE_TURNS_BEFORE_MEASURING = 5


def apply_pursuit(context: DecisionContext, stance: Stance) -> None:
    """The enemy that looks nearest may be walled off, or may be a different one at every bend of a maze."""
    game, routes, here = context.game, context.routes, context.here
    if routes is None or context.idle_turns < min(_IDLE_TURNS_BEFORE_MEASURING, game.scenario.stall_limit // 2):
        return
    lengths = walk_field(context.grid, frozenset([here.cell]), SKY if routes.flies else here.z)
    longest = max(map(reach_of, previews.attacks(game, context.unit)), default=0)
    ways = [
        (lengths[at.cell], foe)
        for foe in context.distances
        if (at := context.places[foe]).cell in lengths and (routes.flies or abs(at.z - here.z) <= max(1, longest))
    ]
    if ways:
        stance.pursued = [min(ways)[1]]
        context.include_foes(stance.pursued)
    elif any(waypoint.destination.at.cell in lengths for waypoint in stance.waypoints):
        stance.pursued = []
