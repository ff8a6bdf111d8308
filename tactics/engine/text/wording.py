"""Numbers and sums as log lines, prompts and sheets print them."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

_FORECAST_WIDTH = 38
_STATES = ("asleep", "blind", "bound", "dead", "frozen", "hidden", "invisible", "prone")

Words = str | Callable[[], str]
"""Text for the log, or a function that makes it and does nothing else. That is called only if someone will read it."""


def counted(count: int, noun: str, ending: str = "s") -> str:
    return f"{count} {noun}{ending * (count != 1)}"


def is_a_state(name: str) -> bool:
    """Whether a unit is the condition, as with "bound" or "burning", and does not have it, as with "edge"."""
    first = name.lower().partition(" ")[0]
    return first.endswith(("ed", "ing", "less")) or first in _STATES


def listed(words: Sequence[str], last: str = "and") -> str:
    """Such as `Ann, Bea and Cal`."""
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def number(value: Fraction | Decimal | int, places: int = 2) -> str:
    whole, part = divmod(round(abs(Fraction(value)) * 10**places), 10**places)
    return f"{'−' if value < 0 else ''}{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def signed(amount: Fraction | Decimal | int) -> str:
    if isinstance(amount, int):
        return f"{amount:+}".replace("-", "−")
    return number(amount) if amount < 0 else f"+{number(amount)}"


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
