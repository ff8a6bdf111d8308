"""The lock that keeps two programs from writing one file. The system frees it when its holder dies."""

import atexit
import os
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from tactics.engine.errors import InputError


class InUse(InputError):
    """Another writer holds the lock."""


class WriteLock:
    """Held from when it is made. It is a hidden file beside `path`, since a lock on Windows would bar readers too."""

    def __init__(self, path: Path) -> None:
        real = Path(os.path.realpath(path))
        self._path = real.parent / f".{real.name}.lock"
        self._lock = FileLock(self._path, blocking=False, thread_local=False)
        self._file: os.stat_result | None = None
        try:
            self._lock.acquire()
        except Timeout:
            raise InUse(f"{path}: the file is in use: Tactics has it open elsewhere") from None
        except OSError:
            # Some file systems cannot lock. A journal notices another writer even so, and moves to a file of its own.
            pass
        with suppress(OSError):
            self._file = self._path.stat()
        atexit.register(self.release)

    def release(self) -> None:
        atexit.unregister(self.release)
        with suppress(OSError):
            if self._file is not None and os.path.samestat(self._file, self._path.stat()):
                self._path.unlink()
        self._file = None
        self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()
