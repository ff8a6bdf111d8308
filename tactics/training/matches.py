"""Two players on the gauntlet. Each battle is played from both sides, on the same dice."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

_Z95 = 1.96


class Score(NamedTuple):
    """A player's share of the wins, with a draw counting half."""

    share: float
    margin: float
    """Either way, at 95% confidence."""
    battles: int

    @classmethod
    def of(cls, pairs: Sequence[float]) -> "Score":
        """From its share of each pair of battles. The two of a pair are not independent, so the margin counts pairs."""
        margin = _Z95 * stdev(pairs) / sqrt(len(pairs)) if len(pairs) > 1 else 1.0
        return cls(fmean(pairs), margin, 2 * len(pairs))

    def __str__(self) -> str:
        return f"{self.share:.1%} ± {100 * self.margin:.1f} of {self.battles}"
