"""The dice of a combat string, and the damage that follows from them, in whole numbers."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tactics.authoring import Dice, Die, Odds, odds

DICE = "Dice"
DEFENDER_DICE = "defender's Dice"
MOST_DAMAGE = 10**15
"""Far past any Health, and small enough that a battle's total fits in a save."""
_LARGEST_COMMON_DIE = 1000


class DieSum(NamedTuple):
    """`fixed`, plus `per_pip` for each pip of one die."""

    fixed: int
    per_pip: int
    sides: int


class DamageRoll(NamedTuple):
    """Both totals and `final_add` count in parts of a point, so that nothing is rounded before the end."""

    damage: DieSum
    reduction: DieSum
    parts: int
    final_add: int = 0
    final_times: tuple[int, int] = (1, 1)
    least: int = 0
    nullified: bool = False

    def margin(self, face: int, defender_face: int) -> int:
        """Total Damage less Total Reduction."""
        reduction = max(0, self.reduction.fixed + self.reduction.per_pip * defender_face)
        return self.damage.fixed + self.damage.per_pip * face - reduction

    def after_final(self, margin: int) -> int:
        if margin <= 0:
            return 0
        return max(0, (margin + self.final_add) * self.final_times[0] // (self.parts * self.final_times[1]))

    def dealt(self, margin: int) -> int:
        return 0 if self.nullified else min(MOST_DAMAGE, max(self.least, self.after_final(margin)))


def _swing(dice: Dice, *terms: Die) -> int:
    return dice.total(*terms)


def _damage_odds(blow: DamageRoll, coarse: bool) -> Odds[int]:
    attack, (fixed, per_pip, sides) = Die(blow.damage.sides, DICE, blow.damage.per_pip), blow.reduction
    # The defender's lowest faces may all leave Total Reduction at 0. Above them, each pip counts alike.
    idle = min(sides, max(0, -fixed // per_pip)) if per_pip else sides

    def given(counts: bool) -> Odds[int]:
        start = blow.damage.fixed - (fixed + per_pip * idle) if counts else blow.margin(0, idle)
        swings = odds(_swing, attack, Die(counts * (sides - idle), DEFENDER_DICE, -per_pip), coarse=coarse)
        return swings.map(lambda swing: blow.dealt(start + swing))

    if 0 < idle < sides:
        return Odds({False: idle, True: sides - idle}).then(given)
    return given(idle < sides)


_common_odds = lru_cache(maxsize=2048)(_damage_odds)
_huge_odds = lru_cache(maxsize=8)(_damage_odds)


def damage_odds(blow: DamageRoll, coarse: bool) -> Odds[int]:
    common = coarse or blow.damage.sides + blow.reduction.sides <= _LARGEST_COMMON_DIE
    return (_common_odds if common else _huge_odds)(blow, coarse)


@lru_cache(maxsize=8192)
def chance_of_at_least(blow: DamageRoll, coarse: bool, amount: int) -> Fraction:
    return damage_odds(blow, coarse).chance(lambda dealt: dealt >= amount)
