"""Long work as a generator, which yields wherever it can rest and returns its result."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")


def finished(steps: Generator[None, None, T]) -> T:
    """Do what is left of it at once."""
    try:
        while True:
            next(steps)
    except StopIteration as done:
        result: T = done.value
        return result
