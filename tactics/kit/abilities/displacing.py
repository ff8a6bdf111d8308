"""Effects that move a unit: pushes, pulls, teleports and sealed flight."""

from tactics.engine.board.cells import Point, point_name
from tactics.engine.board.sight import direction, sees
from tactics.engine.history.events import EventKind
from tactics.kit.abilities import lingering
from tactics.kit.abilities.effects import Ground, Pull, Push
from tactics.kit.abilities.use import Use


def displace(use: Use, effect: Push | Pull | Ground, unit: int) -> None:
    """An area pushes from its centre, and pulls toward it."""
    game = use.game
    in_area = use.held.ability.radius is not None and use.centre.cell != game.at(unit).cell
    origin = use.centre if in_area else game.world.find(use.user, Point)
    if isinstance(effect, Ground):
        flew = game.flight.can_fly(unit)
        lingering.begin(game, unit, lingering.LingeringEffect(lingering.FLIGHT_SEALED, 0, use.user, True), effect.turns)
        if flew:
            game.log(f"{game.name(unit)}'s flight is sealed.", use.user, unit)
    elif origin and isinstance(effect, Push):
        game.movement.push(unit, origin, effect.cells * use.held.scale)
    elif origin:
        game.movement.pull(unit, origin, effect.cells * use.held.scale if effect.cells else game.grid.span)


def in_order(use: Use, effect: Push | Pull | Ground, units: list[int]) -> list[int]:
    """So that each makes way for the next."""
    farthest_first = use.game.movement.farthest_first(units, use.centre)
    return farthest_first[::-1] if isinstance(effect, Pull) else farthest_first


def landing(use: Use) -> Point | None:
    """Where a teleport ends: at its cell, or on the far side of its target, or as near as there is room."""
    game, here = use.game, use.game.at(use.user)
    wish = use.at
    if wish is None and use.named and (there := game.world.find(use.named[0], Point)):
        dx, dy = direction(here, there)
        behind = Point(there.x + dx, there.y + dy, there.z)
        clear = not game.grid.is_solid(behind) and sees(game.grid, there, behind)
        wish = behind if clear and game.movement.free_place_near(use.user, behind) == behind else there
    return game.movement.free_place_near(use.user, wish) if wish else None


def teleport(use: Use) -> None:
    game, user, start = use.game, use.user, use.game.at(use.user)
    if (place := landing(use)) and place != start:
        game.movement.place(user, place)
        game.log(f"{game.name(user)} appears at {point_name(place)}.", user, kind=EventKind.MOVE, points=(start, place))
        game.visibility.moved(user)
