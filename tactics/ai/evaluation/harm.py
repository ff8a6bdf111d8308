"""Pricing an attack by its book's forecast."""

from tactics.ai.evaluation.prices import Harm, Prices
from tactics.engine.board.cells import Point
from tactics.engine.commands.actions import Action, Aim, Command, Forecast
from tactics.engine.commands.legality import with_defaults
from tactics.engine.game import Game


def reach_of(action: Action) -> int:
    """How near an enemy must be for the action to be at its best."""
    return action.best_range or (action.radius if action.aim is Aim.NOTHING else 0) or action.range


def harm_done(game: Game, prices: Prices, action: Action, command: Command, targets: list[int] | None = None) -> Harm:
    side = game.side(command.unit)
    priced = face_value = down = 0.0
    aimed = _with_defaults(action, command)
    for target in game.combat.affected(action, command) if targets is None else targets:
        harm, plain, down = prices.harm(
            target, game.health(target), game.book.play.forecast(game, action, aimed, target)
        )
        sign = -1 if game.side(target) == side else 1
        priced += sign * harm
        face_value += sign * plain
    return Harm(priced, face_value, down)


def harm_if_answered(game: Game, prices: Prices, action: Action, command: Command, target: int) -> float | None:
    """Against the target's best reaction. None if it has none better than its usual defense."""
    response = game.book.previews.best_response(game, action, _with_defaults(action, command), target)
    return prices.harm(target, game.health(target), response.forecast)[0] if response else None


def harm_at_best_range(
    game: Game, prices: Prices, action: Action, command: Command, goal: Point, targets: list[int] | None = None
) -> Harm:
    """The harm done once the unit has come as near to `goal` as the attack likes."""
    if not (action.best_range and (place := _at_best_range(game, action, command.unit, goal))):
        return harm_done(game, prices, action, command, targets)
    with game.supposing():
        game.world.set(command.unit, place)
        return harm_done(game, prices, action, command, targets)


def forecast_at_best_range(game: Game, action: Action, command: Command, target: int) -> Forecast:
    with game.supposing():
        if action.best_range and (place := _at_best_range(game, action, command.unit, game.at(target))):
            game.world.set(command.unit, place)
        return game.book.play.forecast(game, action, _with_defaults(action, command), target)


def _with_defaults(action: Action, command: Command) -> Command:
    return command.with_options(with_defaults(command.options, action.params)) if action.params else command


def _at_best_range(game: Game, action: Action, unit: int, goal: Point) -> Point | None:
    """Where the unit would have to come to; None if it is near enough."""
    here = game.at(unit)
    if game.grid.in_range(here, goal, action.best_range):
        return None
    cells = game.grid.cells_apart(here, goal)
    x, y, z = (there + int((at - there) * action.best_range / cells) for at, there in zip(here, goal, strict=True))
    return Point(x, y, z)
