"""What harm to a unit is worth, on the scale of `Idea.worth`."""

from collections.abc import Mapping
from functools import lru_cache
from math import sqrt

from tactics.engine.commands.actions import Forecast
from tactics.engine.dice.odds import Odds
from tactics.engine.state.components import Health

_KNOCKOUT_BONUS = 0.2


class Prices:
    """The greedy view: every share of health counts alike, and a little more if it is the last."""

    for_help = 1.0
    """What the worth of an idea that is aimed at no enemy counts for."""
    for_later = 0.0
    """The same for `Idea.later`."""
    _for_standing = _KNOCKOUT_BONUS

    def __init__(self, weights: Mapping[int, float] | None = None) -> None:
        self._weights = weights or {}

    def weight(self, unit: int) -> float:
        """How much the unit matters, against 1 for an ordinary one."""
        return self._weights.get(unit, 1.0)

    def standing(self, unit: int, share: float) -> float:
        """The worth of a unit that stands with this share of its health."""
        return self.weight(unit) * (self._for_standing + self._curve(share))

    def harm(self, target: int, health: Health, forecast: Forecast) -> tuple[float, float, float]:
        """What an attack is worth at these prices and at face value, and its chance to put the target down."""
        damage, finishes = capped(forecast.damage, health.now)
        down = finishes if forecast.down is None else forecast.down.numerator / forecast.down.denominator
        share, lost = health.now / health.most, damage / health.most
        priced = self._curve(share) - self._curve(max(0.0, share - lost)) + self._for_standing * down
        return self.weight(target) * priced, lost + _KNOCKOUT_BONUS * down, down

    def _curve(self, share: float) -> float:
        return share


class FocusedPrices(Prices):
    """A wounded enemy hits as hard as a fresh one, so the same damage is worth more the nearer it is to falling."""

    for_help = 0.7
    _for_standing = 0.45

    def _curve(self, share: float) -> float:
        return 1.4 * sqrt(share)


class FarsightedPrices(FocusedPrices):
    for_later = 1.0


@lru_cache(maxsize=1 << 12)
def capped(damage: Odds[int], health: int) -> tuple[float, float]:
    """The mean damage with none wasted past `health`, and the chance of taking it all."""
    dealt = lethal = 0
    for amount, weight in damage.weights.items():
        if amount >= health:
            lethal += weight
        else:
            dealt += amount * weight
    return (dealt + lethal * health) / damage.total, lethal / damage.total if health else 0.0
