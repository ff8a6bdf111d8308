"""The AI's fitted weights: those that suit any book, and a book's own on top. `tactics.training` makes both."""

from collections.abc import Mapping
from functools import cache
from math import fsum
from pathlib import Path
from typing import NamedTuple

import tomli

from tactics.ai.levels import Level
from tactics.engine.rulebook.book import AnyBook

Features = dict[str, float]
"""Amounts by name. One that has no weight counts for nothing."""

LATER = "later"
"""The one weight of a style that is for reactions: that of `Choice.later`."""

GENERAL_FILE = Path(__file__).with_name("weights.toml")


class Weights(NamedTuple):
    position: Mapping[str, float]
    """In log-odds of winning."""
    play: Mapping[str, float]
    """In fresh units, as are those of a reaction."""
    reaction: Mapping[str, float]
    search: Mapping[str, float]
    """How far `hard` trusts its plan, and what it sees in playing that out."""
    style: Mapping[str, float]
    """What `hard` adds to the weights of a play, and to `LATER`."""

    def at_level(self, level: Level) -> "Weights":
        if level is not Level.HARD:
            return self
        changed = {name: self.play.get(name, 0.0) + more for name, more in self.style.items()}
        later = self.reaction.get(LATER, 0.0) + changed.pop(LATER, 0.0)
        return self._replace(play={**self.play, **changed}, reaction={**self.reaction, LATER: later})

    def under(self, own: "Weights") -> "Weights":
        return Weights(*({**general, **particular} for general, particular in zip(self, own, strict=True)))


def score(weights: Mapping[str, float], features: Features) -> float:
    # `sum` rounds differently from one Python to the next, which could break a tie another way.
    return fsum([weights.get(name, 0.0) * amount for name, amount in features.items()])


def read_weights(path: Path) -> Weights:
    tables = tomli.loads(path.read_text(encoding="utf-8"))
    return Weights(*(tables.get(name, {}) for name in Weights._fields))


@cache
def weights_for(book: AnyBook) -> Weights:
    general, own = read_weights(GENERAL_FILE), book.advice.weights_file
    return general.under(read_weights(own)) if own and own.exists() else general
