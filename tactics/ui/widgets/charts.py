"""Bars, pips and histograms, as text."""

from collections.abc import Mapping
from fractions import Fraction

from textual.content import Content

_HEIGHTS = "▁▂▃▄▅▆▇█"
_FLAT = 4 / 3


def bar(value: float | Fraction, most: float | Fraction, width: int, style: str, at_risk: float = 0) -> Content:
    """A bar that is empty only at nothing and full only at `most`. The part `at_risk` is drawn as about to go."""

    def cells(amount: float | Fraction) -> int:
        if amount <= 0 or most <= 0:
            return 0
        return width if amount >= most else min(max(round(amount * width / most), 1), width - 1)

    filled, safe = cells(value), cells(value - at_risk)
    return Content.assemble(("■" * safe, style), ("□" * (filled - safe), "$bad"), ("·" * (width - filled), "$faint"))


def pips(value: int, most: int, style: str) -> Content:
    value = max(value, 0)
    return Content.assemble(("●" * value, style), ("○" * (most - value), "$muted"))


def histogram(odds: Mapping[int, int], width: int, rows: int = 1, style: str = "$accent") -> list[Content]:
    """The shape of weighted values, least value first, in at most `width` columns. The top row comes first."""
    least = min(odds)
    span = max(odds) - least + 1
    columns = min(span, width)
    sums = [0.0] * columns
    heaviest = max(odds.values())
    for value, weight in odds.items():
        sums[(value - least) * columns // span] += weight / heaviest
    # Columns can hold unequal numbers of values; dividing keeps an even die flat.
    edges = [-(-column * span // columns) for column in range(columns + 1)]
    densities = [total / (edges[column + 1] - edges[column]) for column, total in enumerate(sums)]
    steps = len(_HEIGHTS)
    # An even spread is a low ridge, which leaves height to show a peak.
    peak = max(*densities, _FLAT * rows * sum(densities) / columns)
    heights = [max(round(each / peak * rows * steps), 1) if each else 0 for each in densities]
    stretch = min(width // columns, 3)

    def block(height: int) -> str:
        return (_HEIGHTS[min(height, steps) - 1] if height > 0 else " ") * stretch

    return [
        Content.styled("".join(block(height - row * steps) for height in heights), style)
        for row in reversed(range(rows))
    ]
