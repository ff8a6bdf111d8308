"""How a sheet's temperament, hiding, and having no enemy in sight change what a unit does."""

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.options import Candidate, is_legal
from tactics.ai.goals.objectives import enemy_holds_a_zone
from tactics.ai.goals.stance import Stance, Waypoint, way_into
from tactics.ai.navigation.routes import Destination
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP
from tactics.engine.board.routes import walk_field
from tactics.engine.commands.actions import FLEE, Command
from tactics.engine.dice.rolls import seeded_face
from tactics.engine.errors import Refused
from tactics.engine.forms.sheet import Temperament
from tactics.engine.game import Game
from tactics.engine.state.components import Hidden
from tactics.engine.systems.terrain import zone_cells
from tactics.engine.systems.units import Origin

_FLEES_BELOW = 0.35
_LEASH = 2
_PLACES_TRIED_IN_A_SEARCH = 20


def apply_temperament(context: DecisionContext, stance: Stance) -> None:
    match context.sheet.temperament:
        case Temperament.CHARGE:
            stance.caution = 0.0
        case Temperament.KEEP_AWAY:
            stance.caution = 3 * max(stance.caution, 1.0)
        case Temperament.GUARD if not (context.draw_is_near or _must_go_looking(context)):
            _guard(context, stance)
        case Temperament.PROTECT if not (context.draw_is_near or _must_go_looking(context)):
            _protect(context, stance)
    if not context.foes and stance.hunts and not stance.waypoints and not context.game.fog.on:
        stance.waypoints.append(Waypoint(Destination(_place_to_search(context), 1), 0.1, "to look for the enemy"))


def lies_in_wait(context: DecisionContext) -> bool:
    """A hidden unit keeps still until it can strike, unless waiting would draw or lose the battle."""
    if not _is_in_hiding(context.game, context.unit):
        return False
    return not (context.draw_is_near or enemy_holds_a_zone(context) or _must_go_looking(context))


def holds_back(game: Game, unit: int) -> bool:
    """Whether the unit leaves looking for the enemy to others."""
    temperament = game.world.get(unit, game.book.sheet_type).temperament
    return temperament in (Temperament.GUARD, Temperament.PROTECT) or _is_in_hiding(game, unit)


def comes_along(game: Game, unit: int) -> bool:
    """Whether the unit goes where its friends go, as far as it can."""
    return not (game.sleep.is_asleep(unit) or holds_back(game, unit))


def _is_in_hiding(game: Game, unit: int) -> bool:
    """An invisible unit is not, since moving does not give it away."""
    hidden = game.world.each(Hidden).get(unit)
    return hidden is not None and not hidden.invisible


def _must_go_looking(context: DecisionContext) -> bool:
    """In fog, two sides that both held back would never meet. With nothing else to win by, the first side goes."""
    game = context.game
    if not game.fog.on or context.foes or game.scenario.objectives or context.side != game.scenario.sides[0]:
        return False
    return all(holds_back(game, unit) for unit in game.units.of_side(context.side))


def fleeing_play(context: DecisionContext) -> Candidate | None:
    """A timid unit that is badly hurt makes for the edge of the map. Cornered, it fights on."""
    game, grid, routes = context.game, context.grid, context.routes
    if routes is None or context.sheet.temperament is not Temperament.FLEE:
        return None
    health = game.health(context.unit)
    if health.now > _FLEES_BELOW * health.most:
        return None
    if is_legal(game, leave := Command(context.unit, FLEE.id)):
        return Candidate(leave, motive="as it is badly hurt")
    rows, columns = range(grid.height), range(grid.width)
    edge = [(x, y) for x in columns for y in (0, rows[-1])] + [(x, y) for y in rows for x in (0, columns[-1])]
    way = way_into(context, frozenset(edge))
    stops = routes.trail(way, routes.last_tier).stops if way else []
    if stops and (run := routes.to(stops[-1])):
        return Candidate(run, motive="to escape, as it is badly hurt")
    return None


def _guard(context: DecisionContext, stance: Stance) -> None:
    game, post = context.game, context.sheet.post
    way = way_into(context, zone_cells(post)) if post else None
    at = way.at if way else game.world.get(context.unit, Origin).at
    # Once it has been hurt it goes farther, or it could be shot down at leisure.
    leash = _LEASH + (
        game.book.presentation.pace(game, context.unit)[1] if game.combat.tally(context.unit).taken else 0
    )
    stance.hunts, stance.caution = False, stance.caution * 0.3
    stance.waypoints.append(Waypoint(Destination(at, leash, needs_sight=False), 1.0, "to keep its post", reward=0.1))
    stance.waypoints.append(Waypoint(Destination(at, 0, needs_sight=False), 0.02, "to keep its post"))


def _protect(context: DecisionContext, stance: Stance) -> None:
    game = context.game
    try:
        wards = game.units.named(context.sheet.protects) if context.sheet.protects else context.friends
    except Refused:
        return
    ward = next((unit for unit in wards if unit in context.places and unit != context.unit), None)
    if ward is None:
        return
    at = context.places[ward]
    stance.hunts, stance.caution = False, stance.caution * 0.3
    stance.waypoints.append(Waypoint(Destination(at, _LEASH), 0.5, f"to stay by {game.name(ward)}", reward=0.1))
    if context.foes:
        stance.prioritize(min(context.foes, key=lambda foe: context.grid.distance(context.places[foe], at)), 2.0)


def _place_to_search(context: DecisionContext) -> Point:
    """Across the map from where the unit began, and after that somewhere new each time it could have got there."""
    game, grid = context.game, context.grid
    pace = max(1, context.routes.lengths[0] // STEP if context.routes else 1)
    leg = (game.timeline.turn - 1) // (max(grid.width, grid.height) * 2 // 3 // pace + 1)
    start = game.world.get(context.unit, Origin).at
    cells = [(grid.width - 1 - start.x, grid.height - 1 - start.y)] if leg == 0 else []
    rank = game.units.rank(context.unit)
    cells += [
        (seeded_face(rank, count, grid.width) - 1, seeded_face(-rank, count, grid.height) - 1)
        for count in range(leg * _PLACES_TRIED_IN_A_SEARCH, (leg + 1) * _PLACES_TRIED_IN_A_SEARCH)
    ]
    connected = walk_field(grid, frozenset([start.cell]))
    return Point(*next((cell for cell in cells if cell in connected), cells[0]))
