"""The lock that keeps two programs from writing one save. The system frees it when its holder dies."""

import atexit
import os
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from tactics.engine.errors import InputError


class InUse(InputError):
    """Another battle holds the lock."""


class SaveLock:
    """Held from when it is made. It is a hidden file beside the save, since a lock on Windows would bar readers too."""

    def __init__(self, save: Path) -> None:
        real = Path(os.path.realpath(save))
        self._path = real.parent / f".{real.name}.lock"
        self._lock = FileLock(self._path, blocking=False, thread_local=False)
        self._file: os.stat_result | None = None
        try:
            self._lock.acquire()
        except Timeout:
            raise InUse(f"{save}: the save is in use by a battle that is being played") from None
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
