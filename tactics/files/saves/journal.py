"""Writing a battle to its save as it is played."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from tactics.engine.battle import Battle
from tactics.engine.errors import InputError
from tactics.engine.history.steps import Rewind, Step
from tactics.files.home import saves_folder
from tactics.files.saves.catalog import fresh_paths, is_shipped
from tactics.files.saves.frames import PREAMBLE, VERSION, DamageError, FrameReader, FrameWriter, read_bytes
from tactics.files.saves.notes import CAMPAIGN
from tactics.files.saves.reading import SaveReader
from tactics.files.saves.recent import mark_played
from tactics.files.saves.records import BattleStatus, battle_record, notes_record, step_record
from tactics.files.saves.save_file import SaveFile
from tactics.files.text import exists


class Journal:
    """Appends each step and rewind of `battle` to a locked file. Get one from `create` or `resume`.

    A write that fails never raises. It sets `failure`, and is tried again with the next record.
    """

    def __init__(self, battle: Battle, path: Path, notes: Mapping[str, str] | None) -> None:
        self.battle = battle
        self.notes = dict(notes or {})
        self.notice = ""
        """What the user should know about how the save was opened, or why it has moved."""
        self.failure = ""
        """Why the file is behind the battle; empty while it is not."""
        self.on_failure: Callable[[str], object] | None = None
        """Called once for each run of failed writes."""
        self.on_notice: Callable[[str], object] | None = None
        """Called when the save has had to move to another file."""
        self._file = SaveFile(path)
        self._content = bytearray()
        self._frames: FrameWriter | None = None
        """None once nothing more can be added."""
        self._counts_as_played = CAMPAIGN not in self.notes

    @property
    def path(self) -> Path:
        return self._file.path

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
        journal = cls(battle, path or _fresh_path(battle.game.scenario.title), notes)
        if path is None:
            journal._begin()
        else:
            # A script's saves are no business of the menu's.
            journal._counts_as_played = False
            journal.save_as(path, overwrite=overwrite)
        battle.listeners.append(journal._record)
        return journal

    @classmethod
    def resume(cls, path: Path) -> Self:
        """Go on with a saved battle. A save that is damaged, shipped or read-only goes on in a copy."""
        file, is_writable = SaveFile(path), _is_writable(path)
        with ExitStack() as unless_kept:
            unless_kept.callback(file.unlock)
            if is_writable:
                file.lock()
            reader = SaveReader(path)
            saved = reader.saved
            journal = cls(saved.battle(), path, saved.notes)
            if is_writable and not saved.damage and journal._continue_in(file, reader.frames):
                unless_kept.pop_all()
            else:
                journal = cls(journal.battle, _fresh_path(path.stem), saved.notes)
                journal._begin()
                journal.notice = "" if journal.failure else f"Play continues in a copy, {journal.path}"
        journal.notice = ". ".join(filter(None, [saved.warning, journal.notice]))
        journal.battle.listeners.append(journal._record)
        return journal

    def note(self, **notes: str) -> None:
        """Keep a few words on how the battle is being played, such as `ai="hard"`."""
        if not notes.items() <= self.notes.items():
            self.notes |= notes
            self._append(notes_record(notes, BattleStatus.of(self.battle.game)), durably=False)

    def save_as(self, path: Path, *, overwrite: bool = False) -> None:
        """Write the whole battle to another file, and go on there. After an InputError, nothing has changed."""
        if self._frames is not None and os.path.realpath(path) == os.path.realpath(self.path):
            self._flush(durably=True)
            if self.failure:
                raise InputError(self.failure)
            return
        if CAMPAIGN in self.notes and not self.failure:
            raise InputError(f"this battle is part of {self.notes[CAMPAIGN]}, which keeps its one save")
        file = SaveFile(path)
        try:
            with ExitStack() as unless_kept:
                unless_kept.callback(file.unlock)
                _require_free(path, overwrite)
                frames, content = self._framed()
                file.lock()
                file.write_whole(content)
                unless_kept.pop_all()
        except (OSError, DamageError) as error:
            raise InputError(_cannot_write(path, error)) from None
        self._adopt(file, frames, content)

    def close(self) -> None:
        """Stop saving, and free the lock. Look at `failure` afterwards to learn whether all was written."""
        if self._record in self.battle.listeners:
            self.battle.listeners.remove(self._record)
        if self._frames is not None:
            self._flush(durably=True)
            self._mark_played()
        self._frames = None
        self._file.unlock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _begin(self) -> None:
        """Write the battle so far to a new file. Trouble shows in `failure`."""
        try:
            self._frames, self._content[:] = self._framed()
        except DamageError as error:
            self._fail(error)
        else:
            self._flush(durably=True)
            self._mark_played()

    def _continue_in(self, file: SaveFile, read: FrameReader) -> bool:
        """Take up the file that was read. False if it is in an older format, and cannot be converted."""
        if read.version == VERSION:
            file.length = read.offset
            self._adopt(file, FrameWriter(read), read_bytes(file.path)[: read.offset])
            return True
        # The battle keeps its name, by which its players resume and watch it.
        try:
            frames, content = self._framed()
            original = file.back_up()
            file.write_whole(content)
        except (OSError, DamageError):
            return False
        self._adopt(file, frames, content)
        self.notice = f"This save is now in a newer format. The original is kept as {original}"
        return True

    def _adopt(self, file: SaveFile, frames: FrameWriter, content: bytes) -> None:
        self._file.unlock()
        self._file, self._frames, self._content, self.failure = file, frames, bytearray(content), ""
        self._mark_played()

    def _record(self, record: Step | Rewind) -> None:
        # The system has every write at once, which is enough if the program dies. Waiting for the disk is slow.
        durably = isinstance(record, Rewind) or record.by_person
        self._append(step_record(record, BattleStatus.of(self.battle.game)), durably=durably)

    def _append(self, record: bytes, *, durably: bool) -> None:
        if self._frames is None:
            return
        try:
            self._content += self._frames.frame(record)
        except DamageError as error:
            self._frames = None
            self._fail(error)
        else:
            self._flush(durably=durably)

    def _flush(self, *, durably: bool) -> None:
        was = self._file
        others = fresh_paths(was.path.stem, was.path.parent)
        try:
            while not self._file.update(self._content, durably=durably):
                self._file = SaveFile(next(others))
        except OSError as error:
            self._fail(error)
            return
        self.failure = ""
        if self._file is not was and was.length:
            self._mark_played()
            self.notice = f"Another file has taken the place of {was.path}. Play continues in {self.path}"
            if self.on_notice is not None:
                self.on_notice(self.notice)

    def _fail(self, error: Exception) -> None:
        is_news, self.failure = not self.failure, _cannot_write(self.path, error)
        if is_news and self.on_failure is not None:
            self.on_failure(self.failure)

    def _mark_played(self) -> None:
        if self._counts_as_played:
            mark_played(self.path)

    def _framed(self) -> tuple[FrameWriter, bytes]:
        """The whole battle as a new save, and the writer that can add to it."""
        frames = FrameWriter()
        return frames, PREAMBLE + b"".join(map(frames.frame, self._records()))

    def _records(self) -> Iterator[bytes]:
        battle, progress = self.battle, BattleStatus()
        yield battle_record(battle.game.scenario, battle.game.seed)
        if self.notes:
            yield notes_record(self.notes, progress)
        for step in battle.record:
            progress = progress.after(step)
            yield step_record(step, progress)


def _fresh_path(name: str) -> Path:
    return next(fresh_paths(name, saves_folder()))


def _is_writable(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file() and not is_shipped(path):
            path.open("r+b").close()
            return True
    return False


def _require_free(path: Path, overwrite: bool) -> None:
    if not exists(path):
        return
    if is_shipped(path):
        raise InputError(f"{path}: a save that ships with Tactics cannot be overwritten")
    if not path.is_file():
        raise InputError(f"{path}: this is not a file that can hold a save; give a file's name")
    if not overwrite:
        raise InputError(f"{path}: the file already exists")


def _cannot_write(path: Path, error: Exception) -> str:
    return f"{path}: cannot write the save: {error.strerror if isinstance(error, OSError) else error}"
