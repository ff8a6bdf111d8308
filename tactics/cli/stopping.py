"""Signals that ask the program to stop, turned into an exception so that everything is tidied on the way out."""

import math
import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from signal import Signals
from typing import NoReturn

_SECONDS_TO_TIDY = 3

ENDING_SIGNALS = [each for each in Signals if each.name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")]
"""Those that this system has. Python itself turns Ctrl+C into an exception."""


class Stopped(KeyboardInterrupt):
    def __init__(self, by: Signals = Signals.SIGINT) -> None:
        super().__init__(f"Stopped by {by.name}.")
        self.exit_code = 128 + by


def raise_stopped(by: Signals) -> NoReturn:
    raise Stopped(by)


@contextmanager
def handling(signals: list[Signals], stop: Callable[[Signals], object]) -> Iterator[None]:
    """Call `stop` for these signals. A closing terminal sends several at once, which count as one."""
    owner, deaf_until = os.getpid(), -math.inf

    def handle(number: int, _: object) -> None:
        nonlocal deaf_until
        if os.getpid() != owner:
            # A forked worker inherits this handler, and has nothing to tidy or to say.
            os._exit(128 + number)
        if time.monotonic() > deaf_until:
            deaf_until = time.monotonic() + _SECONDS_TO_TIDY
            stop(Signals(number))

    # One that is ignored already, as under nohup, stays so.
    before = {each: signal.signal(each, handle) for each in signals if signal.getsignal(each) != signal.SIG_IGN}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
