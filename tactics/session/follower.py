"""A session that keeps up with a save which is being written elsewhere. It takes no lock and writes nothing."""

from collections import deque
from pathlib import Path

from tactics.engine.history.steps import Rewind, Step
from tactics.files.saves.reading import SaveReader
from tactics.session.session import Session


class Follower:
    def __init__(self, path: Path) -> None:
        self.reader = SaveReader(path)
        self.session = Session(self.reader.saved.battle())
        self.backlog: deque[Step | Rewind] = deque()
        self._saved = self.reader.saved

    def poll(self) -> bool:
        """Read what is new into `backlog`. True if instead there is a new `session`. Raises InputError."""
        records, saved = self.reader.poll(), self.reader.saved
        if saved is self._saved and self.session.battle.steps and Rewind(0) not in records:
            self.backlog += records
            return False
        self.session, self._saved = Session(saved.battle()), saved
        self.backlog.clear()
        return bool(records)

    def advance(self) -> None:
        """Play the oldest record of the backlog."""
        self.session.replay(self.backlog.popleft())
