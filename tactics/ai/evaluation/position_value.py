"""What a position is worth to a side, on the scale of `FocusedPrices`."""

from collections.abc import Mapping

from tactics.engine.game import Game
from tactics.engine.state.components import Down

_FRESH_UNIT = 1.85
# The share of that which a unit has by standing at all, however weak it is.
_FOR_STANDING = 0.3
# The share of a book's `strength` that usually follows health.
_FOR_HEALTH = 0.75
_VICTORY = 1.0


def is_out(game: Game, unit: int) -> bool:
    """It is down, or will be once it feels what it has been dealt."""
    return not game.units.stands(unit) or game.book.advice.damage_due(game, unit) >= max(1, game.health(unit).now)


class PositionValue:
    def __init__(self, game: Game, side: str, weights: Mapping[int, float]) -> None:
        self._game, self._side, self._weights = game, side, weights

    def now(self) -> float:
        game = self._game
        total = sum([self.stake(unit) * self._share_left(unit) for unit in game.units.on_board()])
        if game.outcome and game.outcome.winner:
            total += _VICTORY if game.outcome.winner == self._side else -_VICTORY
        return total

    def sign(self, unit: int) -> int:
        return 1 if self._game.units.everyone()[unit].home == self._side else -1

    def stake(self, unit: int) -> float:
        """What the unit would add if it were fresh; below 0 for an enemy."""
        return self.sign(unit) * _FRESH_UNIT * self._weights.get(unit, 1.0)

    def per_point(self, unit: int) -> float:
        """About what each point of its health adds."""
        return self.stake(unit) * (1 - _FOR_STANDING) * _FOR_HEALTH / self._game.health(unit).most

    def for_staying_up(self, unit: int) -> float:
        """About what it adds on its last point of health, against being down."""
        left = 1 - (1 - _FOR_STANDING) * _FOR_HEALTH
        return self.stake(unit) * max(0.0, left - self._game.book.advice.comeback(self._game, unit) / 2)

    def _share_left(self, unit: int) -> float:
        game = self._game
        down = game.world.find(unit, Down)
        if down and (game.outcome or not down.acts):
            return 0.0
        comeback = game.book.advice.comeback(game, unit)
        if is_out(game, unit):
            return comeback
        # A second life counts for half until it is needed.
        return _FOR_STANDING + (1 - _FOR_STANDING) * game.book.advice.strength(game, unit) + comeback / 2
