"""Measuring the luck of the attacks in an imagined line, so that it can be taken back out."""

from tactics.ai.evaluation.position_value import PositionValue, is_out
from tactics.ai.evaluation.prices import capped
from tactics.engine.commands.actions import Forecast
from tactics.engine.game import Game
from tactics.engine.history.events import Impact


class LuckMeter:
    """A `Witness`. Its total is about 0 on average, so taking it off a line's result only narrows the spread."""

    def __init__(self, game: Game, value: PositionValue) -> None:
        self._game, self._value = game, value
        self._announced: dict[int, tuple[Forecast, bool]] = {}
        """By target: the odds, and whether a choice has since changed the attack."""
        self._may_fall: dict[int, float] = {}
        self._total = 0.0

    def announced(self, target: int, forecast: Forecast) -> None:
        self._settle(target)
        self._announced[target] = forecast, False

    def struck(self, unit: int, cells: int, cause: Impact) -> None:
        """No odds are announced for an impact, so it holds no luck."""

    def answered(self) -> None:
        """Someone has not taken the default, which the odds so far announced assume."""
        self._announced = {target: (forecast, True) for target, (forecast, _) in self._announced.items()}

    def hurt(self, target: int, amount: int, rolled: int | None) -> None:
        if target not in self._announced:
            return
        forecast, changed = self._announced.pop(target)
        if (changed and rolled is None) or is_out(self._game, target):
            return
        health, by_dice = self._game.health(target).now, amount if rolled is None else rolled
        expected, lethal = capped(forecast.damage, health)
        self._total -= (min(by_dice, health) - expected) * self._value.per_point(target)
        fall = self._value.for_staying_up(target)
        if rolled is None and forecast.down is not None:
            # The book may have more to say about whether it falls.
            self._total += fall * float(forecast.down)
            self._may_fall[target] = fall
        else:
            self._total -= fall * ((by_dice >= health > 0) - lethal)

    def take(self) -> float:
        """The luck of the side that is thinking, since this was last asked."""
        for target in list(self._may_fall):
            self._settle(target)
        total, self._total = self._total, 0.0
        self._announced.clear()
        return total

    def _settle(self, target: int) -> None:
        self._total -= self._may_fall.pop(target, 0.0) * is_out(self._game, target)
