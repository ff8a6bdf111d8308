"""Sums whose parts are labelled, so that a forecast and the log can show their working."""

from collections.abc import Iterable

from tactics.engine.text.wording import signed

Term = tuple[str, int]
"""A label and an amount: ("cover", -2). A plain tuple, since the AI makes a great many."""
Terms = tuple[Term, ...]


def total(terms: Iterable[Term]) -> int:
    result = 0
    for _, amount in terms:  # Twice as fast as `sum`.
        result += amount
    return result


def spelled(terms: Iterable[Term]) -> list[str]:
    """Such as ["+2 edge", "−1 smoke"]. A term of 0 is left out."""
    return [f"{signed(amount)} {label}" for label, amount in terms if amount]


def appended(terms: Iterable[Term]) -> str:
    """Such as " +2 edge −1 smoke", to follow a number."""
    return "".join(f" {term}" for term in spelled(terms))
