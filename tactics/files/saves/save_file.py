"""The file that a battle is being saved in. It is never held open, so every system lets it be moved or deleted."""

import itertools
import os
from contextlib import suppress
from pathlib import Path

from tactics.files.locks import InUse, WriteLock
from tactics.files.text import exists, replace_file


class SaveFile:
    """Keeps a file the same as bytes that only grow. Its methods raise OSError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.length = 0
        """How many of the bytes the file is known to hold."""
        self._lock: WriteLock | None = None
        self._left_as: tuple[int, ...] | None = None

    def lock(self) -> None:
        """Take the lock afresh, since it may have gone with its folder. Raises InUse."""
        self.unlock()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = WriteLock(self.path)
        self._left_as = self._fingerprint()

    def unlock(self) -> None:
        if self._lock is not None:
            self._lock.release()
        self._lock = self._left_as = None

    def write_whole(self, content: bytes) -> None:
        self._left_as = None
        replace_file(self.path, content)
        self.length, self._left_as = len(content), self._fingerprint()

    def back_up(self) -> Path:
        """Copy it beside itself, under a name that no list of saves shows."""
        names = (Path(f"{self.path}.{number}.bak") for number in itertools.count(1))
        backup = next(name for name in names if not exists(name))
        replace_file(backup, self.path.read_bytes())
        return backup

    def update(self, content: bytearray, *, durably: bool) -> bool:
        """Append what is new, or write it all again if the file is not as it was left.

        False if another battle, or anything but an earlier copy of this one, has taken its place. That is left alone.
        """
        if self._left_as is not None and self._left_as == self._fingerprint():
            self._append(content, durably=durably)
            return True
        with suppress(InUse):
            self.lock()
            self._left_as = None
            if not exists(self.path) or self._is_start_of(content):
                self.write_whole(bytes(content))
                return True
        self.unlock()
        return False

    def _append(self, content: bytearray, *, durably: bool) -> None:
        try:
            with self.path.open("r+b") as file:
                if len(content) > self.length:
                    # Past `length` lies at most the start of a record, left by a crash or a full disk.
                    if file.seek(0, os.SEEK_END) > self.length:
                        file.truncate(file.seek(self.length))
                    file.write(content[self.length :])
                    file.flush()
                if durably:
                    os.fsync(file.fileno())
            self.length = len(content)
        finally:
            self._left_as = self._fingerprint()

    def _is_start_of(self, content: bytearray) -> bool:
        path = self.path
        return path.is_file() and path.stat().st_size <= len(content) and content.startswith(path.read_bytes())

    def _fingerprint(self) -> tuple[int, ...] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns
