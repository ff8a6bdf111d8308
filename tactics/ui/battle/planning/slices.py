"""Long work for the screen, done in short slices so that keys are answered meanwhile."""

import asyncio
import time
from collections.abc import Generator, Iterator
from typing import Generic, TypeVar

from tactics.engine.stepwise import finished

T = TypeVar("T")

_SLICE = 0.004


class Sliced(Generic[T]):
    """A generator that yields wherever it can rest. If `run` is cancelled, the next one goes on from there."""

    def __init__(self, steps: Generator[None, None, T]) -> None:
        self._steps = steps
        self.result: T | None = None

    async def run(self) -> T:
        rest_at = time.monotonic() + _SLICE
        while self.result is None:
            self._step()
            if time.monotonic() > rest_at:
                await asyncio.sleep(_SLICE)
                rest_at = time.monotonic() + _SLICE
        return self.result

    def finish(self) -> T:
        """Do what is left at once."""
        if self.result is None:
            self.result = finished(self._steps)
        return self.result

    def steps(self) -> Iterator[None]:
        """What is left, as a part of other sliced work."""
        while self.result is None:
            self._step()
            yield

    def _step(self) -> None:
        try:
            next(self._steps)
        except StopIteration as done:
            self.result = done.value
