"""Heavy hits, which turn walls to rubble."""

from collections.abc import Iterable
from statistics import median_low

from tactics.authoring import COMPASS, ROUGH, Cell, Game, Point, cell_name
from tactics.rules.akashic.house import House
from tactics.rules.akashic.sheet import Character


def toughness(game: Game) -> int:
    """Unless it is set, it follows the sheets. Hidden units do not count, or a wall would give them away."""
    house = game.house(House)
    if house.wall_toughness is not None:
        return house.wall_toughness
    hidden, sheets = game.visibility.hidden(), game.world.each(Character)
    blows = [sheet.base_damage + sheet.magic_modifier for unit, sheet in sheets.items() if unit not in hidden]
    armed = [blow for blow in blows if blow] or [house.starter_blow]
    # The middle blow lets a giant break walls. The floor keeps a starter among weaklings from doing so.
    return max(median_low(armed), min(max(armed), house.starter_blow)) * house.wall_scale // 100


def shatter_around(game: Game, point: Point, damage: int) -> None:
    shatter(game, ((point.x + dx, point.y + dy) for dx, dy in COMPASS), point.z, damage)


def shatter(game: Game, cells: Iterable[Cell], altitude: int, damage: int) -> None:
    """Turn to rubble those of `cells` that are walls at this altitude, if the hit is past their toughness."""
    limit, grid = toughness(game), game.grid
    if damage <= limit:
        return
    if walls := [cell for cell in cells if grid.contains(cell) and grid.is_solid(Point(*cell, altitude))]:
        game.terrain.change(walls, ROUGH)
        game.log(f"{damage} is past a wall's toughness of {limit}: rubble at {', '.join(map(cell_name, walls))}.")
