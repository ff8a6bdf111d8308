"""The attacks that a unit could make later, if it got in range."""

from collections.abc import Iterator
from typing import NamedTuple

from tactics.ai.evaluation.attack_profiles import Attacker, attack_profiles
from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.options import Option
from tactics.ai.evaluation.prices import Prices
from tactics.ai.goals.stance import Stance, Waypoint, restless_turns
from tactics.ai.navigation.routes import ABOVE_MELEE, Destination
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP

_MOST = 3


class FutureAttack(NamedTuple):
    destination: Destination
    rate: float


class FutureAttacks:
    def __init__(
        self, context: DecisionContext, stance: Stance, prices: Prices, attacker: Attacker, options: list[Option]
    ) -> None:
        self._context, self._stance, self._attacker = context, stance, attacker
        self._pursued = context.foes if stance.pursued is None else stance.pursued
        found = [each for each in self._find(prices, options) if self._can_get_at(each.destination)]
        self.best = sorted(found, key=self._appeal, reverse=True)[:_MOST]
        self.keeps_range = bool(self.best) and self.best[0].destination.range > ABOVE_MELEE

    def harm_from(self, place: Point) -> float:
        """The most that it could do in a turn that begins there."""
        grid, strikes, best = self._context.grid, self._attacker.strikes, 0.0
        for (at, cells, _), rate in self.best:
            if rate * self._attacker.attacks > best:
                best = max(best, rate * strikes(grid, place, at, cells))
        return best

    def approach(self) -> Iterator[Waypoint]:
        """Toward the best of them. A unit that has no attack stays with its friends."""
        context = self._context
        if self.best:
            destination, rate = self.best[0]
        elif context.foes and not any(action.attack for action in context.actions.values()):
            destination, rate = Destination(context.places[context.friends[-1]], 2), 0.1
        elif self._pursued:
            destination, rate = Destination(context.places[self._pursued[0]], 1), 0.02
        else:
            return
        foe = context.game.units.in_column(destination.at.cell)
        pull = self._stance.eagerness * max(rate, 0.02) * (1 + restless_turns(context, self._stance) ** 2)
        yield Waypoint(destination, pull, f"to close on {context.game.name(foe) if foe else 'the enemy'}")

    def _find(self, prices: Prices, options: list[Option]) -> list[FutureAttack]:
        context = self._context
        found = [
            FutureAttack(each.destinations[0], each.rate)
            for each in options
            if each.action.attack and each.destinations
        ]
        if self._stance.pursued is not None:
            found = [each for each in found if context.game.units.in_column(each.destination.at.cell) in self._pursued]
        return found or [
            FutureAttack(Destination(context.places[foe], max(1, cells)), harm)
            for foe in self._pursued[:_MOST]
            for _, cells, harm in attack_profiles(context.game, prices, context.unit, foe)
        ]

    def _can_get_at(self, destination: Destination) -> bool:
        return self._attacker.flies or abs(destination.at.z - self._context.here.z) <= destination.range

    def _appeal(self, attack: FutureAttack) -> float:
        """A far one is marked down for the time that it takes to get there."""
        (at, cells, _), own = attack.destination, self._attacker
        short = max(0, self._context.grid.distance(self._context.here, at) - cells * STEP)
        return attack.rate / (1 + short / max(own.stride * own.attacks, STEP))
