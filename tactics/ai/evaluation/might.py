"""How hard each unit hits and how hard it is to hurt, against the others in its battle."""

from collections import defaultdict
from collections.abc import Collection
from statistics import fmean
from typing import NamedTuple

from tactics.ai.evaluation.attack_profiles import Attacker, AttackProfile, attack_profiles, attacker_of, harm_of
from tactics.ai.evaluation.prices import Prices, capped
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import Grid
from tactics.engine.commands.actions import Forecast
from tactics.engine.game import Game
from tactics.engine.state.components import Health

_MOST_TARGETS = 5
_MOST_TIMES_THE_USUAL = 3.0
_LEAST_HARM = 0.01


class Might(NamedTuple):
    offense: float
    """How far above the usual it is, as a share of that. The same goes for `toughness`."""
    toughness: float
    attacker: Attacker
    attacks: list[AttackProfile]
    shares: dict[int, float]
    """What the first of those would take from each of a few enemies, of its full health."""

    def threat(self, grid: Grid, origin: Point, foe: int, goal: Point) -> float:
        """The share of its full health that an enemy there could lose to the unit in a turn."""
        best, attacker = 0.0, self.attacker
        for _, cells, harm in self.attacks:
            if harm * attacker.attacks > best:
                best = max(best, harm * attacker.strikes(grid, origin, goal, cells))
        return best and self.shares[foe] * best / self.attacks[0].harm


class _SharesOfFullHealth(Prices):
    def harm(self, target: int, health: Health, forecast: Forecast) -> tuple[float, float, float]:
        share = capped(forecast.damage, health.most)[0] / health.most
        return share, share, 0.0


def mights(game: Game, units: Collection[int]) -> dict[int, Might]:
    """Of standing units. One with no enemy among them is left out."""
    prices, dealt, taken, found = _SharesOfFullHealth(), {}, defaultdict(list), {}
    for unit in units:
        if foes := [other for other in units if game.side(other) != game.side(unit)][:_MOST_TARGETS]:
            tried = (attack_profiles(game, prices, unit, foe) for foe in foes)
            attacker, attacks = attacker_of(game, unit), next(filter(None, tried), [])
            shares = {foe: harm_of(game, prices, unit, attacks[0].action, foe) for foe in foes} if attacks else {}
            found[unit] = attacker, attacks, shares
            dealt[unit] = attacker.attacks * sum(shares.values()) / len(foes)
            for foe, share in shares.items():
                taken[foe].append(share)
    offense = against_the_usual(dealt)
    toughness = against_the_usual({unit: 1 / max(fmean(shares), _LEAST_HARM) for unit, shares in taken.items()})
    return {unit: Might(offense[unit], toughness.get(unit, 0.0), *each) for unit, each in found.items()}


def against_the_usual(amounts: dict[int, float]) -> dict[int, float]:
    usual = fmean(amounts.values()) if amounts else 0.0
    return {unit: min(amount / usual, _MOST_TIMES_THE_USUAL) - 1 if usual else 0.0 for unit, amount in amounts.items()}
