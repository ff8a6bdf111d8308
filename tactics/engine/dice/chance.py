"""Random choices that are not a battle's dice. A seed gives the same ones on every platform and Python version."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from tactics.engine.dice.rolls import seeded_face

T = TypeVar("T")


class Chance:
    def __init__(self, seed: int, counters: Iterator[int]) -> None:
        """Streams of one seed are independent while their `counters` do not meet."""
        self.seed = seed
        self._counters = counters

    def between(self, least: int, most: int) -> int:
        return least + seeded_face(self.seed, next(self._counters), most - least + 1) - 1

    def choice(self, among: Sequence[T]) -> T:
        return among[self.between(0, len(among) - 1)]

    def deal(self, among: Sequence[T], count: int) -> list[T]:
        """As from a deck, which is shuffled again when it runs out."""
        hand: list[T] = []
        deck: list[T] = []
        for _ in range(count):
            deck = deck or list(among)
            hand.append(deck.pop(self.between(0, len(deck) - 1)))
        return hand

    def shuffled(self, among: Sequence[T]) -> list[T]:
        return self.deal(among, len(among))
