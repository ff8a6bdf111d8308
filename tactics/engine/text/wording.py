"""Numbers and sums as log lines, prompts and sheets print them."""

from collections.abc import Iterable
from fractions import Fraction

_FORECAST_WIDTH = 38


def counted(count: int, noun: str, ending: str = "s") -> str:
    return f"{count} {noun}{ending * (count != 1)}"


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def percent(chance: float | Fraction) -> str:
    """A chance that never rounds to a certainty."""
    if 0 < chance * 100 < 1:
        return "<1%"
    if 99 < chance * 100 < 100:
        return ">99%"
    return f"{float(chance):.0%}"


def wrapped(terms: Iterable[str]) -> list[str]:
    """The terms of a sum in lines that fit a forecast, broken only between terms."""
    lines: list[str] = []
    for term in terms:
        if lines and len(lines[-1]) + len(term) < _FORECAST_WIDTH:
            lines[-1] += f" {term}"
        else:
            lines.append(f"  {term}" if lines else term)
    return lines
