"""Writing a battle to its save as it is played."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Self

from tactics.engine.battle import Battle
from tactics.engine.errors import InputError
from tactics.engine.history.steps import Rewind, Step
from tactics.files.saves.catalog import fresh_paths, is_shipped
from tactics.files.saves.frames import PREAMBLE, DamageError, FrameWriter
from tactics.files.saves.locks import open_locked, require_idle
from tactics.files.saves.reading import SaveReader
from tactics.files.saves.records import Standing, battle_record, notes_record, step_record
from tactics.files.text import draft_beside, exists


class Journal:
    """Appends each step and rewind of `battle` to a locked file. Get one from `create` or `resume`.

    A write that fails never raises. It sets `failure`, and is tried again with the next record.
    """

    path: Path

    def __init__(self, battle: Battle, notes: Mapping[str, str] | None = None) -> None:
        self.battle = battle
        self.notes = dict(notes or {})
        self.notice = ""
        """What the user should know about how the save was opened."""
        self.failure = ""
        """Why the file is behind the battle; empty while it is not."""
        self.on_failure: Callable[[str], object] | None = None
        """Called once for each run of failed writes."""
        self._file: FileIO | None = None
        self._frames = FrameWriter()
        self._length = 0
        self._backlog = b""

    @classmethod
    def create(
        cls,
        battle: Battle,
        path: Path | None = None,
        *,
        overwrite: bool = False,
        notes: Mapping[str, str] | None = None,
    ) -> Self:
        """Save a battle, started or not, from now on.

        A `path` that cannot be written raises InputError. With none, it takes a fresh name in the user's saves
        folder, and trouble shows in `failure`, so that the battle can still be played.
        """
        journal = cls(battle, notes)
        if path is None:
            journal._save_under_fresh_name(battle.game.scenario.title)
        else:
            journal.save_as(path, overwrite=overwrite)
        battle.listeners.append(journal._record)
        return journal

    @classmethod
    def resume(cls, path: Path) -> Self:
        """Go on with a saved battle. A save that is damaged, shipped or read-only goes on in a copy."""
        file = None
        if exists(path) and path.is_file() and not is_shipped(path):
            with suppress(OSError):
                file = open_locked(path, "r+")
        try:
            reader = SaveReader(path)
            saved = reader.saved
            journal = cls(saved.battle(), saved.notes)
            journal.notice = saved.warning
            if file is None or saved.damage:
                journal._save_under_fresh_name(path.stem)
                copy = "" if journal.failure else f"Play continues in a copy, {journal.path}"
                journal.notice = ". ".join(filter(None, [saved.warning, copy]))
            else:
                journal._adopt(path, file, FrameWriter(reader.frames), reader.frames.offset)
                file = None
        finally:
            if file is not None:
                file.close()
        journal.battle.listeners.append(journal._record)
        return journal

    def note(self, **notes: str) -> None:
        """Keep a few words on how the battle is being played, such as `ai="hard"`."""
        if not notes.items() <= self.notes.items():
            self.notes |= notes
            self._append(notes_record(notes, Standing.of(self.battle.game)), durably=False)

    def save_as(self, path: Path, *, overwrite: bool = False) -> None:
        """Write the whole battle to another file, and go on there. After an InputError, nothing has changed."""
        try:
            if is_shipped(path) and path.exists():
                raise InputError(f"{path}: a save that ships with Tactics cannot be overwritten")
            if path.exists() and not path.is_file():
                raise InputError(f"{path}: this is not a file that can hold a save; give a file's name")
            if overwrite and path.exists():
                self._replace(path)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                self._start(path)
        except (OSError, DamageError) as error:
            taken = isinstance(error, FileExistsError) and os.path.lexists(path)
            raise InputError(f"{path}: the file already exists" if taken else _cannot_write(path, error)) from None

    def close(self) -> None:
        """Stop saving, and free the lock. Look at `failure` afterwards to learn whether all was written."""
        if self._record in self.battle.listeners:
            self.battle.listeners.remove(self._record)
        if self._file is not None:
            self._flush(durably=True)
        self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _record(self, record: Step | Rewind) -> None:
        # The system has every write at once, which is enough if the program dies. Waiting for the disk is slow.
        durably = isinstance(record, Rewind) or record.by_person
        self._append(step_record(record, Standing.of(self.battle.game)), durably=durably)

    def _append(self, record: bytes, *, durably: bool) -> None:
        if self._file is None:
            return
        try:
            self._backlog += self._frames.frame(record)
        except DamageError as error:
            self._release()
            self._fail(error)
        else:
            self._flush(durably=durably)

    def _flush(self, *, durably: bool) -> None:
        assert self._file is not None
        try:
            if self._backlog:
                # Past `_length` lies at most the start of a record, left by a crash or a full disk.
                self._file.truncate(self._length)
                self._file.seek(self._length)
                _write(self._file, self._backlog)
            if durably:
                os.fsync(self._file.fileno())
        except OSError as error:
            self._fail(error)
        else:
            self._length, self._backlog, self.failure = self._length + len(self._backlog), b"", ""

    def _fail(self, error: Exception) -> None:
        is_news, self.failure = not self.failure, _cannot_write(self.path, error)
        if is_news and self.on_failure is not None:
            self.on_failure(self.failure)

    def _save_under_fresh_name(self, name: str) -> None:
        for self.path in fresh_paths(name):
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with suppress(FileExistsError):
                    self._start(self.path)
                    return
            except (OSError, DamageError) as error:
                self._fail(error)
                return

    def _start(self, path: Path) -> None:
        self._adopt(path, *self._write_whole(path))

    def _replace(self, path: Path) -> None:
        path = path.resolve()
        is_own = self._file is not None and path == self.path.resolve()
        if not is_own:
            require_idle(path)
        draft = draft_beside(path)
        file, frames, length = self._write_whole(draft)
        # Windows moves no file that is open.
        file.close()
        if is_own:
            self._release()
            self.failure = f"{path}: the save could not be replaced"
        try:
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        self._adopt(path, open_locked(path, "r+"), frames, length)

    def _write_whole(self, path: Path) -> tuple[FileIO, FrameWriter, int]:
        frames = FrameWriter()
        content = PREAMBLE + b"".join(map(frames.frame, self._records()))
        file = open_locked(path, "x")
        try:
            _write(file, content)
            os.fsync(file.fileno())
        except BaseException:
            file.close()
            path.unlink()
            raise
        return file, frames, len(content)

    def _records(self) -> Iterator[bytes]:
        battle, standing = self.battle, Standing()
        yield battle_record(battle.game.scenario, battle.game.seed)
        if self.notes:
            yield notes_record(self.notes, standing)
        for step in battle.record:
            standing = standing.after(step)
            yield step_record(step, standing)

    def _adopt(self, path: Path, file: FileIO, frames: FrameWriter, length: int) -> None:
        self._release()
        self.path, self._file, self._frames, self._length = path, file, frames, length
        self._backlog, self.failure = b"", ""

    def _release(self) -> None:
        if self._file is not None:
            with suppress(OSError):
                self._file.close()
            self._file = None


def _write(file: FileIO, content: bytes) -> None:
    rest = memoryview(content)
    while rest:
        rest = rest[file.write(rest) :]


def _cannot_write(path: Path, error: Exception) -> str:
    return f"{path}: cannot write the save: {error.strerror if isinstance(error, OSError) else error}"
