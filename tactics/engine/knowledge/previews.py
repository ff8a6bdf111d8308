"""What a player may see before committing. Call these inside `Game.known_by`."""

import math
from collections.abc import Iterator

from tactics.engine.board.cells import COMPASS, Cell, Point
from tactics.engine.board.grid import STEP
from tactics.engine.board.routes import fly_reach, walk_reach
from tactics.engine.commands.actions import Action, Command, Forecast, Stride
from tactics.engine.commands.execution import suppose_move
from tactics.engine.commands.legality import action_of, reach_refusal, with_defaults
from tactics.engine.game import Game

_MOST_TIERS_FLOODED = 6


def attacks(game: Game, unit: int) -> list[Action]:
    """The unit's attacks, available or not, the basic one first."""
    return [action for action in game.actions(unit).values() if action.attack]


def forecast(game: Game, command: Command, target: int) -> Forecast:
    """The exact odds of an attack on one of its targets, from `command.via` if it has one. Range is not checked."""
    if command.via is not None:
        action_of(game, command)
        with game.supposing():
            suppose_move(game, command.unit, command.via)
            return forecast(game, command._replace(via=None), target)
    action = action_of(game, command)
    params = (*action.params, *game.book.play.defense_params(game, target))
    if params or command.options:
        command = command.with_options(with_defaults(command.options, params))
    return game.book.play.forecast(game, action, command, target)


def reach(game: Game, unit: int, action: Action, altitude: int | None = None) -> dict[Cell, int]:
    """The cells where a move can end, each with the tier of its price: at `altitude`, or on foot there (None)."""
    grid, start, blocked = game.grid, game.at(unit), game.movement.blocked(unit)
    strides, tiers = action.strides, dict[Cell, int]()
    if strides[-1].walk and not grid.is_aloft(start) and altitude in (None, start.z):
        for cell, cost in walk_reach(grid, start, blocked, strides[-1].walk).items():
            tiers[cell] = next(tier for tier, stride in enumerate(strides) if cost <= stride.walk)
    # A unit with very many actions has its dearer prices shown as one.
    for tier in sorted({*range(min(len(strides), _MOST_TIERS_FLOODED)), len(strides) - 1}):
        if strides[tier].fly:
            air = fly_reach(grid, start, blocked, strides[tier].fly)
            for z in range(grid.ceiling + 1) if altitude is None else (altitude,):
                for cell in air.cells_at(z):
                    if altitude is not None or grid.surface(cell) == z:
                        tiers[cell] = min(tier, tiers.get(cell, tier))
    if strides[0].one_step:
        tiers |= _single_steps(game, unit, action, altitude)
    return {cell: tier for cell, tier in tiers.items() if game.movement.can_stop(unit, Point(*cell))}


def vantage(game: Game, unit: int, action: Action, goal: Point) -> Point | None:
    """A near place that the unit can move to and still use `action` on `goal`: the `via` of a move-and-attack."""
    if action.best_range and (
        near := vantage(game, unit, action._replace(range=action.best_range, best_range=0), goal)
    ):
        return near
    stride = game.movement.stride_before_acting(unit)
    grid, start = game.grid, game.at(unit)
    if stride is None or grid.distance(start, goal) > max(stride.walk, stride.fly) + (action.range + 1) * STEP:
        return None
    places = (
        (cost, grid.distance(point, goal), math.dist(start, point), point)
        for point, cost in _places(game, unit, stride, goal, action.range)
        if point != start and grid.in_range(point, goal, action.range)
    )
    for *_, point in sorted(places):
        if game.movement.can_stop(unit, point) and not reach_refusal(game, action, point, goal):
            return point
    return None


def _single_steps(game: Game, unit: int, action: Action, altitude: int | None) -> dict[Cell, int]:
    x, y, _ = game.at(unit)
    levels = {
        (x + dx, y + dy): game.grid.surface((x + dx, y + dy)) if altitude is None else altitude for dx, dy in COMPASS
    }
    plans = {cell: game.movement.plan(unit, action, Point(*cell, z)) for cell, z in levels.items() if z is not None}
    return {cell: plan.tier for cell, plan in plans.items() if plan}


def _places(game: Game, unit: int, stride: Stride, goal: Point, radius: int) -> Iterator[tuple[Point, int]]:
    """Where one stride can end, with a cost that prefers the unit's present altitude."""
    grid, start, blocked = game.grid, game.at(unit), game.movement.blocked(unit)
    if stride.walk and not grid.is_aloft(start):
        for (x, y), cost in walk_reach(grid, start, blocked, stride.walk).items():
            yield Point(x, y, start.z), cost
    if stride.fly:
        air = fly_reach(grid, start, blocked, stride.fly)
        for z in range(max(0, goal.z - radius), min(grid.ceiling, goal.z + radius) + 1):
            for x, y in air.cells_at(z):
                if abs(x - goal.x) <= radius and abs(y - goal.y) <= radius:
                    yield Point(x, y, z), grid.distance(start, Point(x, y, z)) + 1 + abs(z - start.z)
