"""The lock that keeps two programs from writing one save. The system frees it when its holder dies."""

import sys
from io import FileIO
from pathlib import Path

from tactics.engine.errors import InputError

if sys.platform == "win32":
    import msvcrt

    from tactics.engine.forms.limits import MAX_SAVE_BYTES

    def _try_lock(file: FileIO) -> bool:
        # Windows locks bar readers too, so lock a byte that no save reaches.
        file.seek(2 * MAX_SAVE_BYTES)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    def _try_lock(file: FileIO) -> bool:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


def open_locked(path: Path, mode: str) -> FileIO:
    """The file, unbuffered and locked until it is closed. Raises InputError if it is in use, or OSError."""
    file = FileIO(path, mode)
    try:
        if not _try_lock(file):
            raise InputError(f"{path}: the save is in use by a battle that is being played")
    except BaseException:
        file.close()
        raise
    return file


def require_idle(path: Path) -> None:
    open_locked(path, "r").close()
