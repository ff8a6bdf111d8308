"""A copy of a battle that keeps up with its save, a record at a time. It takes no lock and writes nothing."""

from collections import Counter, deque
from pathlib import Path

from tactics.engine.history.events import Event
from tactics.engine.history.steps import Rewind, Step
from tactics.files.saves.reading import SaveReader


class Follower:
    def __init__(self, path: Path) -> None:
        self.reader = SaveReader(path)
        self.battle = self.reader.saved.battle()
        self.backlog: deque[Step | Rewind] = deque()
        self._saved = self.reader.saved
        self._told = Counter(self.battle.pending.events if self.battle.pending else ())

    @property
    def record(self) -> list[Step]:
        return self.battle.record

    def poll(self) -> bool:
        """Read what is new into `backlog`. True if instead the battle has had to start afresh. Raises InputError."""
        records, saved = self.reader.poll(), self.reader.saved
        if saved is self._saved and self.battle.steps and Rewind(0) not in records:
            self.backlog += records
            return False
        self.battle, self._saved = saved.battle(), saved
        self.backlog.clear()
        return bool(records)

    def take(self) -> list[Event]:
        """Play the oldest record of the backlog. Returns those of its events that have not been told before."""
        record, battle, world = self.backlog.popleft(), self.battle, self.battle.game.world
        told, self._told = self._told, Counter()
        if isinstance(record, Rewind):
            battle.rewind(record.steps)
            return []
        world.rollback()
        world.apply(record.changes)
        if record.question:
            battle.pending, self._told = record, Counter(record.events)
        else:
            world.commit()
            battle.steps.append(record)
            battle.pending = None
        news = []
        for event in record.events:
            told[event] -= 1
            news += [event] * (told[event] < 0)
        return news
