"""What a unit does in fog while its side sees no enemy that it can get at."""

from collections.abc import Iterator

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.harm import reach_of
from tactics.ai.evaluation.options import Candidate
from tactics.ai.goals.stance import Stance
from tactics.ai.goals.temperaments import comes_along
from tactics.engine.board.cells import Cell
from tactics.engine.board.masks import Mask, bit, mask_of
from tactics.engine.board.routes import SKY
from tactics.engine.board.routes.flood import flood_from
from tactics.engine.commands.actions import Command
from tactics.engine.commands.door_actions import door_actions
from tactics.engine.forms.scenario import Goal
from tactics.engine.knowledge import previews
from tactics.engine.knowledge.marching import March
from tactics.engine.knowledge.searching import (
    Lead,
    Purpose,
    Search,
    next_search,
    unexplored,
    unlocked,
    unsearched_walls,
    unvisited,
)
from tactics.engine.state.components import PLAYER
from tactics.engine.systems.fog.sight import sight_radius
from tactics.engine.systems.terrain import zone_cells
from tactics.engine.systems.units import Origin

# A sighting that is older than this can wait until the objective has been seen.
_WARM_TRAIL = 2
_ABOVE_OBSTACLES = 2
_TOGETHER = (Purpose.EXPLORE, Purpose.OBJECTIVE)


def searching_play(context: DecisionContext, stance: Stance) -> Candidate:
    game, unit, routes = context.game, context.unit, context.routes
    if routes is None:
        return Candidate(context.wait)
    if companion := _companion(context):
        march = March(game, game.grid, {unit: _level(context)}, game.at(companion).cell)
        return Candidate(march.next_move(unit, routes.move, context.here.z) or context.wait)
    group = _group(context) if stance.tactical else [unit]
    search = _search(context, stance, group[0])
    if search is None or search.lead.purpose not in _TOGETHER:
        search, group = search if group[0] == unit else _search(context, stance, unit), [unit]
    if search is None:
        return Candidate(context.wait)
    lead, levels = search.lead, dict.fromkeys(group, _level(context))
    march = March(game, search.grid, levels, search.goal, lead.cells if lead.deep else 0)
    if search.grid is not game.grid and (lock := march.lock_ahead(unit)):
        for action, door in door_actions(game, unit):
            if door == lock and not action.refusal:
                return Candidate(Command(unit, action.id), motive="as there is no other way on")
    if move := march.next_move(unit, routes.move, _altitude(context, lead.purpose)):
        return Candidate(move, motive=lead.purpose)
    return Candidate(context.wait, motive="and let the others catch up" if not march.has_arrived(unit) else "")


def has_way_to(context: DecisionContext, cells: Mask) -> bool:
    """On its side's map, where the unknown is open ground."""
    return flood_from(unlocked(context.game), _level(context), context.here.cell).steps_to(cells) is not None


def foes_are_walled_off(context: DecisionContext) -> bool:
    """Whether the unit cannot get within range of any enemy in sight, as when it sees them through a window."""
    grid, places = context.grid, [context.places[foe] for foe in context.distances]
    if context.routes is None or has_way_to(context, sum(bit(grid, at.cell) for at in places)):
        return False
    longest = min(grid.span, max(map(reach_of, previews.attacks(context.game, context.unit)), default=0))
    around = range(-longest, longest + 1) if longest > 1 else ()
    return not has_way_to(
        context, mask_of(grid, ((x + dx, y + dy) for x, y, _ in places for dx in around for dy in around))
    )


def _search(context: DecisionContext, stance: Stance, leader: int) -> Search | None:
    return next_search(context.game, context.places[leader].cell, _level(context), _leads(context, stance, leader))


def _leads(context: DecisionContext, stance: Stance, leader: int) -> Iterator[Lead]:
    """The most promising first."""
    game, grid, side = context.game, context.grid, context.side
    explored, turn = game.exploration.explored(side), game.timeline.turn
    sightings = [each for each in game.fog.sightings(side).values() if not each.fallen]
    for oldest in (turn - _WARM_TRAIL, 0):
        yield Lead(Purpose.HUNT, _mask(context, {each.at.cell for each in sightings if each.turn >= oldest}))
        for objective in game.scenario.objectives if oldest else ():
            zone = _mask(context, zone_cells(objective.zone)) if objective.zone else 0
            ours = game.objectives.side_of(objective) == side and objective.type in (Goal.REACH, Goal.HOLD)
            yield Lead(Purpose.OBJECTIVE, zone if stance.tactical and ours else zone & ~explored)
    if not grid.is_indoors:
        x, y, _ = game.world.get(leader, Origin).at
        yield Lead(Purpose.EXPLORE, bit(grid, (grid.width - 1 - x, grid.height - 1 - y)) & ~explored)
    yield from unexplored(game, side)
    yield from unsearched_walls(game, side)
    yield from unvisited(game, side, _level(context))


def _mask(context: DecisionContext, cells: set[Cell] | frozenset[Cell]) -> Mask:
    return sum([bit(context.grid, cell) for cell in cells])


def _level(context: DecisionContext) -> int:
    return SKY if context.routes and context.routes.flies else context.here.z


def _group(context: DecisionContext) -> list[int]:
    """Those that explore with the unit, their leader first: all that are free to, and can go where it goes."""
    game, can_fly = context.game, context.game.flight.can_fly
    return [
        other
        for other in game.units.of_side(context.side)
        if other == context.unit
        or (
            comes_along(game, other)
            and can_fly(other) == can_fly(context.unit)
            and game.movement.move_action(other)
            and flood_from(context.grid, _level(context), context.here.cell).steps_to(
                bit(context.grid, context.places[other].cell)
            )
        )
    ]


def _companion(context: DecisionContext) -> int | None:
    """The AI's unit on a person's side stays with her party."""
    controller = context.game.units.controller
    played = (friend for friend in context.friends[1:] if controller(friend) == PLAYER)
    return None if controller(context.unit) == PLAYER else next(played, None)


def _altitude(context: DecisionContext, purpose: Purpose) -> int:
    """High enough to see over what it knows of, and low enough to see the ground in the dark."""
    grid = context.grid
    if not grid.tallest_obstacle or purpose is Purpose.SECRET_DOORS:
        return min(context.here.z, sight_radius(context.game, context.unit) // 2)
    return min(
        grid.ceiling, grid.tallest_obstacle + _ABOVE_OBSTACLES, sight_radius(context.game, context.unit) * 2 // 3
    )
