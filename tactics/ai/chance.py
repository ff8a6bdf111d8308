"""The AI's own random numbers, which tell it nothing of the battle's dice."""

from collections.abc import Sequence
from typing import TypeVar

from tactics.engine.dice import scramble, seeded_face

T = TypeVar("T")

_APART_FROM_THE_DICE = 0x7AC71C5


class Chance:
    """A stream that depends only on the battle's seed and the step, on any machine."""

    def __init__(self, seed: int, step: int) -> None:
        self.seed = scramble(scramble(seed, -_APART_FROM_THE_DICE), step)
        self._drawn = 0

    def below(self, count: int) -> int:
        self._drawn += 1
        return seeded_face(self.seed, -self._drawn, count) - 1

    def pick(self, among: Sequence[T]) -> T:
        return among[self.below(len(among))]

    def shuffled(self, among: Sequence[T]) -> list[T]:
        left = list(among)
        return [left.pop(self.below(len(left))) for _ in among]
