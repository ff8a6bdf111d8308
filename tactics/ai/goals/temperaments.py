"""How a sheet's temperament, hiding, and having no enemy in sight change what a unit does."""

from tactics.ai.evaluation.options import Play, is_legal
from tactics.ai.evaluation.survey import Survey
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
from tactics.engine.systems.terrain import zone_cells
from tactics.engine.systems.units import Origin

_FLEES_BELOW = 0.35
_LEASH = 2
_PLACES_TRIED_IN_A_SEARCH = 20


def heed_temperament(survey: Survey, stance: Stance) -> None:
    match survey.sheet.temperament:
        case Temperament.CHARGE:
            stance.caution = 0.0
        case Temperament.KEEP_AWAY:
            stance.caution = 3 * max(stance.caution, 1.0)
        case Temperament.GUARD if not survey.restless:
            _guard(survey, stance)
        case Temperament.PROTECT if not survey.restless:
            _protect(survey, stance)
    if not survey.foes and stance.hunts and not stance.waypoints:
        stance.waypoints.append(Waypoint(Destination(_place_to_search(survey), 1), 0.1, "to look for the enemy"))


def lies_in_wait(survey: Survey) -> bool:
    """A hidden unit keeps still until it can strike, unless waiting would draw or lose the battle."""
    return survey.game.visibility.is_hidden(survey.unit) and not survey.restless and not enemy_holds_a_zone(survey)


def flight(survey: Survey) -> Play | None:
    """A timid unit that is badly hurt makes for the edge of the map. Cornered, it fights on."""
    game, grid, routes = survey.game, survey.grid, survey.routes
    health = game.health(survey.unit)
    if survey.sheet.temperament is not Temperament.FLEE or health.now > _FLEES_BELOW * health.most or routes is None:
        return None
    if is_legal(game, leave := Command(survey.unit, FLEE.id)):
        return Play(leave, motive="as it is badly hurt")
    rows, columns = range(grid.height), range(grid.width)
    edge = [(x, y) for x in columns for y in (0, rows[-1])] + [(x, y) for y in rows for x in (0, columns[-1])]
    way = way_into(survey, frozenset(edge))
    stops = routes.trail(way, routes.last_tier).stops if way else []
    if stops and (run := routes.to(stops[-1])):
        return Play(run, motive="to escape, as it is badly hurt")
    return None


def _guard(survey: Survey, stance: Stance) -> None:
    game, post = survey.game, survey.sheet.post
    way = way_into(survey, zone_cells(post)) if post else None
    at = way.at if way else game.world.get(survey.unit, Origin).at
    # Once it has been hurt it goes farther, or it could be shot down at leisure.
    leash = _LEASH + (game.book.presentation.pace(game, survey.unit)[1] if game.combat.tally(survey.unit).taken else 0)
    stance.hunts, stance.caution = False, stance.caution * 0.3
    stance.waypoints.append(Waypoint(Destination(at, leash, needs_sight=False), 1.0, "to keep its post", reward=0.1))
    stance.waypoints.append(Waypoint(Destination(at, 0, needs_sight=False), 0.02, "to keep its post"))


def _protect(survey: Survey, stance: Stance) -> None:
    game = survey.game
    try:
        wards = game.units.named(survey.sheet.protects) if survey.sheet.protects else survey.friends
    except Refused:
        return
    ward = next((unit for unit in wards if unit in survey.places and unit != survey.unit), None)
    if ward is None:
        return
    at = survey.places[ward]
    stance.hunts, stance.caution = False, stance.caution * 0.3
    stance.waypoints.append(Waypoint(Destination(at, _LEASH), 0.5, f"to stay by {game.name(ward)}", reward=0.1))
    if survey.foes:
        stance.stress(min(survey.foes, key=lambda foe: survey.grid.distance(survey.places[foe], at)), 2.0)


def _place_to_search(survey: Survey) -> Point:
    """Across the map from where the unit began, and after that somewhere new each time it could have got there."""
    game, grid = survey.game, survey.grid
    pace = max(1, survey.routes.lengths[0] // STEP if survey.routes else 1)
    leg = (game.timeline.turn - 1) // (max(grid.width, grid.height) * 2 // 3 // pace + 1)
    start = game.world.get(survey.unit, Origin).at
    cells = [(grid.width - 1 - start.x, grid.height - 1 - start.y)] if leg == 0 else []
    rank = game.units.rank(survey.unit)
    cells += [
        (seeded_face(rank, count, grid.width) - 1, seeded_face(-rank, count, grid.height) - 1)
        for count in range(leg * _PLACES_TRIED_IN_A_SEARCH, (leg + 1) * _PLACES_TRIED_IN_A_SEARCH)
    ]
    connected = walk_field(grid, frozenset([start.cell]))
    return Point(*next((cell for cell in cells if cell in connected), cells[0]))
