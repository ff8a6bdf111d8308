"""Gathering a scenario's faults, so that one run reports them all."""

from collections.abc import Iterator
from contextlib import contextmanager

from tactics.engine.errors import InAnotherFile, InputError, located

_MOST_REPORTED = 30


class Faults:
    def __init__(self) -> None:
        self._lines: list[str] = []

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Note an InputError under `place`, and go on after the block."""
        try:
            with located(place):
                yield
        except InAnotherFile:
            raise
        except InputError as error:
            self._lines += str(error).split("\n")

    @contextmanager
    def fatal(self, place: str) -> Iterator[None]:
        """The same, for a fault past which nothing can be checked."""
        with self.at(place):
            yield
        self.raise_any()

    def raise_any(self) -> None:
        if self._lines:
            more = len(self._lines) - _MOST_REPORTED
            raise InputError("\n".join(self._lines[:_MOST_REPORTED] + [f"and {more} more"] * (more > 0)))
