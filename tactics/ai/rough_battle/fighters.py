"""What a rough battle keeps of each unit: how it moves, and what its best attacks do to each enemy."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tactics.ai.evaluation.attack_profiles import Attacker, attacker_of, best_of, forecast_of, ready_attacks
from tactics.ai.evaluation.prices import Prices
from tactics.engine.dice.odds import Odds
from tactics.engine.game import Game

FACES = 6


class Blow(NamedTuple):
    """An attack on one enemy."""

    range: int
    damages: tuple[float, ...]
    """`FACES` amounts, all as likely."""
    scarce: bool


class Fighter(NamedTuple):
    unit: int
    side: str
    most_health: int
    attacker: Attacker
    actions: int
    """In one slot."""
    blows: dict[int, list[Blow]]
    """By the enemy's place among the fighters."""


def fighters_of(game: Game, prices: Prices, units: Sequence[int]) -> list[Fighter]:
    """Their blows are those on an enemy who is off guard."""
    with game.supposing():
        if guard := game.book.advice.idle_guard(game):
            for unit in units:
                game.conditions.remove(unit, guard.status)
        return [_fighter(game, prices, unit, units) for unit in units]


@lru_cache(maxsize=1 << 10)
def softened(blow: Blow, share: float) -> Blow:
    return blow._replace(damages=tuple([damage * share for damage in blow.damages]))


def _fighter(game: Game, prices: Prices, unit: int, units: Sequence[int]) -> Fighter:
    side, attacker, ready = game.side(unit), attacker_of(game, unit), ready_attacks(game, unit)
    usual, scarce = [each for each in ready if not each.scarce], [each for each in ready if each.scarce]
    blows = {
        index: [
            Blow(cells, _as_a_die(forecast_of(game, unit, action, foe).damage), action.scarce)
            for action, cells, _ in best_of(game, prices, unit, foe, usual) + best_of(game, prices, unit, foe, scarce)
        ]
        for index, foe in enumerate(units)
        if game.side(foe) != side
    }
    actions = max(1, round(attacker.attacks / max(1, len(game.book.play.slots(game, unit)))))
    return Fighter(unit, side, game.health(unit).most, attacker, actions, blows)


@lru_cache(maxsize=1 << 10)
def _as_a_die(damage: Odds[int]) -> tuple[float, ...]:
    """The mean of each sixth of the odds, least first."""
    sums, passed, total = [0] * FACES, 0, damage.total
    for amount, weight in sorted(damage.weights.items()):
        start, passed = passed, passed + weight * FACES
        for face in range(start // total, -(-passed // total)):
            sums[face] += amount * (min(passed, (face + 1) * total) - max(start, face * total))
    return tuple([each / total for each in sums])
