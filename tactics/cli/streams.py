"""Standard streams that may be full, closed or gone."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any


def prepare_streams() -> None:
    """Like the files that Tactics reads, what it prints is UTF-8 under any locale."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            # Python drops what is printed to a closed stream. Writing to this fails, so that it can be reported.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDONLY), "r" if name == "stdin" else "w"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def drop_unwritable_output() -> None:
    """Python would try to write it again as it exits, and complain of that too."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()


class _Terminal(io.FileIO):
    def write(self, content: Any, /) -> int:
        try:
            return super().write(content)
        except OSError:
            return len(content)


@contextmanager
def terminal_that_may_close() -> Iterator[None]:
    """Textual draws on `sys.__stderr__` from a thread, and waits for ever if a failed write kills that thread."""
    real = sys.__stderr__
    assert real is not None
    terminal = io.BufferedWriter(_Terminal(real.fileno(), "w", closefd=False))
    vars(sys)["__stderr__"] = io.TextIOWrapper(terminal, "utf-8", "backslashreplace")
    try:
        yield
    finally:
        vars(sys)["__stderr__"] = real
