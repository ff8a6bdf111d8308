"""Reading a save, whole or as it grows. Reading takes no lock and never alters the file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tactics.engine.battle import Battle
from tactics.engine.errors import InputError
from tactics.engine.forms.scenario import Scenario
from tactics.engine.history.playback import Playback
from tactics.engine.history.steps import Rewind, Step
from tactics.engine.rulebook.registry import book_named
from tactics.engine.state.garbage_collection import collector_paused
from tactics.engine.state.world import Change
from tactics.files.saves.frames import DamageError, FrameReader, format_version, read_bytes
from tactics.files.saves.packing import sanitized, unpack
from tactics.files.saves.records import RecordKind, State, StepDecoder, adapter
from tactics.files.saves.validation import StepChecker, can_show, check_scenario, steps_the_book_can_show

MALFORMED = (ValueError, TypeError, LookupError, RecursionError)
"""What decoding raises when data has the wrong shape."""

_IMPOSSIBLE_POSITION = "a position makes no sense to its rulebook"


@dataclass
class SavedBattle:
    """The line of play that survived every rewind."""

    path: Path
    scenario: Scenario
    seed: int
    steps: list[Step] = field(default_factory=list)
    pending: Step | None = None
    notes: dict[str, str] = field(default_factory=dict)
    """How it was being played, such as the AI's level."""
    torn: bool = False
    """The file ends in the middle of a record."""
    damage: str = ""
    """What is wrong with the first record that could not be read."""

    @property
    def record(self) -> list[Step]:
        """As `Battle.record`."""
        return [*self.steps, self.pending] if self.pending else list(self.steps)

    @property
    def warning(self) -> str:
        """What to tell the user if not all of the file could be read."""
        if not self.damage and not self.torn:
            return ""
        fault = f"is damaged ({self.damage})" if self.damage else "is cut off"
        reach = f"it opens up to step {len(self.steps)}" if self.steps else "none of its steps can be read"
        return f"{self.path}: the save {fault}; {reach}"

    def battle(self, steps: int | None = None) -> Battle:
        """The battle where it stopped, or after so many steps. One with no steps and no question is yet to start."""
        return Battle.restored(self.scenario, self.seed, self.steps[:steps], self.pending if steps is None else None)

    def playback(self) -> Playback:
        if not self.steps:
            raise InputError(self.warning or f"{self.path}: the battle in this save has not started")
        return _CheckedPlayback(self)


class _CheckedPlayback(Playback):
    """Opening a save has its book check the first and last positions. The rest are checked as they are reached."""

    def __init__(self, saved: SavedBattle) -> None:
        self._path = saved.path
        super().__init__(saved.scenario, saved.seed, saved.steps)

    def seek(self, position: int) -> None:
        """Raises InputError, and stays where it was, for a position that makes no sense."""
        before = self.position
        super().seek(position)
        if self.position != before and not can_show(self.game):
            super().seek(before)
            raise InputError(f"{self._path}: the save is damaged at step {position}: {_IMPOSSIBLE_POSITION}")


def read_save(path: Path) -> SavedBattle:
    """Raises InputError for a file that is no save, is too new, or is damaged before its scenario ends."""
    return SaveReader(path).saved


class SaveReader:
    """Reads a save into `saved`, and keeps that up to date with `poll`."""

    def __init__(self, path: Path) -> None:
        self._load(path)

    def poll(self) -> list[Step | Rewind]:
        """What has been appended. If another save has taken the file's place: `Rewind(0)` and all of its steps."""
        saved, last_checksum = self.saved, self.frames.last_checksum
        start = self.frames.offset - len(last_checksum)
        content = read_bytes(saved.path, start)
        if not content.startswith(last_checksum):
            self._load(saved.path)
            return [Rewind(0), *self.saved.record]
        if saved.damage:
            return []
        return self._take(self.frames.records(content[len(last_checksum) :]), start + len(content))

    def _load(self, path: Path) -> None:
        content = read_bytes(path)
        frames = FrameReader(format_version(path, content))
        records = frames.records(content[frames.offset :])
        scenario, seed = _opening(path, records)
        try:
            book = book_named(scenario.rules)
        except InputError as error:
            raise InputError(f"{path}: the save needs a rulebook that is not installed: {error}") from None
        self.frames = frames
        self.saved = saved = SavedBattle(path, scenario, seed)
        self._state: State = {}
        self._decoder = StepDecoder(book.upgrades if frames.version == 1 else {})
        self._checker = StepChecker(scenario, book, self._state)
        with collector_paused():
            self._take(records, len(content))
        if (shown := steps_the_book_can_show(scenario, seed, saved.steps)) < len(saved.steps):
            self._rewind(shown)
            saved.damage = _IMPOSSIBLE_POSITION

    def _take(self, records: Iterable[bytes], size: int) -> list[Step | Rewind]:
        taken: list[Step | Rewind] = []
        try:
            for record in records:
                kind, _, body = unpack(record)
                if kind == RecordKind.STEP:
                    taken.append(self._step(body))
                elif kind == RecordKind.REWIND:
                    taken.append(self._rewind(body))
                elif kind == RecordKind.NOTES:
                    self.saved.notes |= adapter(dict[str, str]).validate_python(sanitized(body))
                else:
                    raise DamageError("a record is of an unknown kind")
        except MALFORMED as error:
            self.saved.damage = _cause_of(error)
        self.saved.torn = not self.saved.damage and self.frames.offset < size
        return taken

    def _step(self, body: Any) -> Step:
        saved, step = self.saved, self._decoder.step(body, self._state)
        self._put(step.changes, undo=False)
        self._checker.check(step, first=not saved.steps)
        if step.question is None:
            saved.steps.append(step)
            saved.pending = None
        else:
            self._put(step.changes, undo=True)
            saved.pending = step
        return step

    def _rewind(self, count: Any) -> Rewind:
        steps = self.saved.steps
        if type(count) is not int or not 0 <= count <= len(steps):
            raise DamageError("a rewind goes to a step that does not exist")
        while len(steps) > count:
            self._put(steps.pop().changes, undo=True)
        self.saved.pending = None
        return Rewind(count)

    def _put(self, changes: Iterable[Change], *, undo: bool) -> None:
        state = self._state
        for entity, kind, old, new in changes:
            if (value := old if undo else new) is None:
                state.pop((entity, kind), None)
            else:
                state[entity, kind] = value


def _opening(path: Path, records: Iterator[bytes]) -> tuple[Scenario, int]:
    try:
        if (record := next(records, None)) is not None:
            kind, _, body = sanitized(unpack(record))
            if kind != RecordKind.BATTLE or type(body["seed"]) is not int:
                raise DamageError("it does not open with a scenario")
            scenario = Scenario.model_validate(body["scenario"])
            check_scenario(scenario)
            return scenario, body["seed"]
    except MALFORMED as error:
        raise InputError(f"{path}: the save's scenario is damaged ({_cause_of(error)})") from None
    raise InputError(f"{path}: the save is cut off before the end of its scenario")


def _cause_of(error: Exception) -> str:
    return str(error) if isinstance(error, DamageError) else "a record has the wrong shape"
