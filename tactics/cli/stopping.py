"""Signals that ask the program to stop, turned into an exception so that everything is tidied on the way out."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from signal import Signals
from typing import NoReturn

ENDING_SIGNALS = [each for each in Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
"""Those that this system has. Python itself turns Ctrl+C into an exception."""


class Stopped(KeyboardInterrupt):
    def __init__(self, by: Signals = Signals.SIGINT) -> None:
        super().__init__(f"Stopped by {by.name}.")
        self.exit_code = 128 + by


def raise_stopped(by: Signals) -> NoReturn:
    raise Stopped(by)


@contextmanager
def handling(signals: list[Signals], stop: Callable[[Signals], object]) -> Iterator[None]:
    """Call `stop` for the first of these signals. A closing terminal sends more, which would upset the tidying."""
    pending = [stop]

    def handle(number: int, _: object) -> None:
        if pending:
            pending.pop()(Signals(number))

    # One that is ignored already, as under nohup, stays so.
    before = {each: signal.signal(each, handle) for each in signals if signal.getsignal(each) != signal.SIG_IGN}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
