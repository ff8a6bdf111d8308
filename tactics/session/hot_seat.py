"""People who share one screen. It shows what the side that last had to decide knows."""

from tactics.engine.game import Game
from tactics.engine.knowledge.views import know_alike
from tactics.engine.state.components import PLAYER, Control


def peoples_sides(game: Game) -> list[str]:
    """An enemy whose mind a person controls does not make its side hers."""
    everyone = game.units.everyone()
    played = (each for unit, each in everyone.items() if game.world.get(unit, Control).by == PLAYER)
    return list(dict.fromkeys(each.home for each in played))


def side_at_keyboard(game: Game, decider: int | None, last: str | None = None) -> str | None:
    """The side of the unit that must decide, if a person plays it, or else `last`. None if no person plays at all."""
    if decider and game.units.controller(decider) == PLAYER:
        return game.side(decider)
    return last or next(iter(peoples_sides(game)), None)


def needs_curtain(game: Game, last: str | None, side: str | None) -> bool:
    """Whether the keyboard passes from the side `last` to one that knows other things."""
    return bool(last and side and last != side and not know_alike(game, last, side))
