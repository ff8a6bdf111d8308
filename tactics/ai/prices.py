"""What harm to a unit is worth, on the scale of `Idea.worth`."""

from collections.abc import Mapping
from functools import lru_cache
from math import sqrt

from tactics.engine.actions import Forecast
from tactics.engine.game import Game
from tactics.engine.odds import Odds


class Prices:
    """The greedy view: every share of health counts alike, and a little more if it is the last."""

    _FOR_STANDING = 0.2

    def __init__(self, weights: Mapping[int, float] | None = None) -> None:
        self._weights = weights or {}

    def weight(self, unit: int) -> float:
        """How much the unit matters, against 1 for an ordinary one."""
        return self._weights.get(unit, 1.0)

    def standing(self, unit: int, share: float) -> float:
        """The worth of a unit that stands with this share of its health."""
        return self.weight(unit) * (self._FOR_STANDING + self._curve(share))

    def harm(self, game: Game, target: int, forecast: Forecast) -> float:
        health = game.health(target)
        damage, finishes = _capped(forecast.damage, health.now)
        down = finishes if forecast.down is None else forecast.down.numerator / forecast.down.denominator
        lost = self._curve(health.now / health.most) - self._curve(max(0.0, health.now - damage) / health.most)
        return self._weights.get(target, 1.0) * (lost + self._FOR_STANDING * down)

    def _curve(self, share: float) -> float:
        return share


class FocusedPrices(Prices):
    """A wounded enemy hits as hard as a fresh one, so the same damage is worth more the nearer it is to falling."""

    def _curve(self, share: float) -> float:
        return 1.4 * sqrt(share)


@lru_cache(maxsize=1 << 12)
def _capped(damage: Odds[int], health: int) -> tuple[float, float]:
    """The mean damage with none wasted past `health`, and the chance of taking it all."""
    dealt = lethal = 0
    for amount, weight in damage.weights.items():
        if amount >= health:
            lethal += weight
        else:
            dealt += amount * weight
    return (dealt + lethal * health) / damage.total, lethal / damage.total if health else 0.0
