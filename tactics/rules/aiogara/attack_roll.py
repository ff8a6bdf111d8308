"""The numbers of one attack on one target, and the dice that settle it."""

from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tactics.authoring import Dice, Forecast, odds
from tactics.rules.aiogara.factors import Factors, scaled
from tactics.rules.aiogara.gear import ArmorClass

ACCURACY_DIE = 100
ARMOR_ROLL = "the target's armor"
ARMOR_DIE = 10


class AttackRoll(NamedTuple):
    base: int
    factors: Factors = ()
    accuracy: int | None = None
    """The highest d100 that hits; None for a spell, which needs no roll."""
    glances_to: int = 0
    """The highest d100 that glances."""
    glance_percent: int = 0
    armor: ArmorClass = ArmorClass.NONE
    """The armor that counts against it."""
    rating: int = 0
    least: int = 0

    @property
    def gated(self) -> bool:
        """Whether a d10 decides if any of it gets through."""
        return self.rating > 0 and self.armor is not ArmorClass.LIGHT


class Landing(StrEnum):
    HIT = "hit"
    GLANCE = "glance"
    MISS = "miss"


class AttackResult(NamedTuple):
    landing: Landing
    damage: int = 0
    blunted: bool = False
    """Armor stopped or lessened it."""


def all_factors(blow: AttackRoll, landing: Landing) -> Factors:
    factors = blow.factors
    if landing is Landing.GLANCE:
        factors += (("glance", blow.glance_percent),)
    if blow.armor is ArmorClass.LIGHT and blow.rating:
        factors += (("light armor", 100 - 10 * blow.rating),)
    return factors


@lru_cache(maxsize=8192)
def damage(blow: AttackRoll, landing: Landing) -> int:
    """What a blow deals if it is not stopped, rounded down once."""
    return max(blow.least, int(scaled(max(0, blow.base), all_factors(blow, landing))))


def _land(dice: Dice, accuracy: int, glances_to: int) -> Landing:
    face = dice.roll(ACCURACY_DIE, "accuracy")
    if face <= accuracy:
        return Landing.HIT
    return Landing.GLANCE if face <= glances_to else Landing.MISS


def strike(dice: Dice, blow: AttackRoll) -> AttackResult:
    landing = Landing.HIT if blow.accuracy is None else dice.stage(_land, blow.accuracy, blow.glances_to)
    if landing is Landing.MISS:
        return AttackResult(landing)
    if blow.gated and dice.roll(ARMOR_DIE, ARMOR_ROLL) <= blow.rating:
        return AttackResult(landing, blunted=True)
    dealt = damage(blow, landing)
    return AttackResult(landing, dealt, dealt < damage(blow._replace(rating=0), landing))


@lru_cache(maxsize=8192)
def outlook(blow: AttackRoll, health: int) -> Forecast:
    """The odds of a blow on a target with so much health left."""
    results = odds(strike, blow)
    amounts = results.map(lambda result: result.damage)
    lands: Fraction = results.chance(lambda result: result.landing is not Landing.MISS)
    return Forecast(amounts, amounts.chance(lambda amount: amount >= health), lands)
