"""Fractions as the log and the forecast print them."""

from decimal import Decimal
from fractions import Fraction

from tactics.engine.dice.odds import Odds


def number(value: Fraction | Decimal | int, places: int = 2) -> str:
    whole, part = divmod(round(abs(Fraction(value)) * 10**places), 10**places)
    return f"{'−' if value < 0 else ''}{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def signed(value: Fraction | Decimal | int) -> str:
    return number(value) if value < 0 else f"+{number(value)}"


def span(damage: Odds[int]) -> str:
    least, most = min(damage.weights), max(damage.weights)
    return str(least) if least == most else f"{least}–{most}"
