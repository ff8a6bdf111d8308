"""Pricing an attack by its book's forecast."""

from tactics.ai.evaluation.prices import Harm, Prices
from tactics.engine.board.cells import Point
from tactics.engine.commands.actions import Action, Aim, Command
from tactics.engine.commands.legality import with_defaults
from tactics.engine.game import Game


def reach_of(action: Action) -> int:
    """How near an enemy must be for the action to be at its best."""
    return action.best_range or (action.radius if action.aim is Aim.NOTHING else 0) or action.range


def harm_done(game: Game, prices: Prices, action: Action, command: Command, targets: list[int] | None = None) -> Harm:
    side = game.side(command.unit)
    priced = face_value = down = 0.0
    aimed = command.with_options(with_defaults(command.options, action.params)) if action.params else command
    for target in game.combat.affected(action, command) if targets is None else targets:
        harm, plain, down = prices.harm(
            target, game.health(target), game.book.play.forecast(game, action, aimed, target)
        )
        sign = -1 if game.side(target) == side else 1
        priced += sign * harm
        face_value += sign * plain
    return Harm(priced, face_value, down)


def harm_at_best_range(
    game: Game, prices: Prices, action: Action, command: Command, goal: Point, targets: list[int] | None = None
) -> Harm:
    """The harm done once the unit has come as near to `goal` as the attack likes."""
    here = game.at(command.unit)
    if not action.best_range or game.grid.in_range(here, goal, action.best_range):
        return harm_done(game, prices, action, command, targets)
    cells = game.grid.cells_apart(here, goal)
    x, y, z = (there + int((at - there) * action.best_range / cells) for at, there in zip(here, goal, strict=True))
    with game.supposing():
        game.world.set(command.unit, Point(x, y, z))
        return harm_done(game, prices, action, command, targets)
