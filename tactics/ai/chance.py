"""The AI's own random numbers, which tell it nothing of the battle's dice."""

import itertools
from functools import lru_cache

from tactics.engine.dice.chance import Chance
from tactics.engine.dice.rolls import scramble

_APART_FROM_THE_DICE = 0x7AC71C5


def chance_at(seed: int, step: int) -> Chance:
    """A stream that depends only on the battle's seed and the step, on any machine."""
    return Chance(scramble(_own_seed(seed), step), itertools.count(-1, -1))


@lru_cache(maxsize=16)
def _own_seed(seed: int) -> int:
    return scramble(seed, -_APART_FROM_THE_DICE)
