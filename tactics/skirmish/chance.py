"""Random choices that are the same for a seed on every platform and Python version."""

import itertools
import zlib
from collections.abc import Sequence
from typing import TypeVar

from tactics.engine.dice import seeded_face

T = TypeVar("T")


class Chance:
    def __init__(self, seed: int, topic: str = "") -> None:
        """Each topic has choices of its own, so that changing the squad leaves the map as it was."""
        self._seed = seed
        self._counter = itertools.count(zlib.crc32(topic.encode()))

    def between(self, least: int, most: int) -> int:
        return least + seeded_face(self._seed, next(self._counter), most - least + 1) - 1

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
