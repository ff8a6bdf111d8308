"""Where a campaign keeps its state and its battles: on disk or, for the auto player, nowhere.

A battle's save is written before the state that names it, and a battle's result is taken in by one write of the
state. So wherever the program is killed, each change has happened once or not at all.
"""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from tactics.ai.levels import Level
from tactics.campaign.records import Fight, Mode
from tactics.engine.battle import Battle
from tactics.engine.errors import InputError, Refused
from tactics.engine.forms.form import Form
from tactics.engine.forms.scenario import Scenario
from tactics.files.campaigns.catalog import battles_folder, fresh_save_paths
from tactics.files.campaigns.saves import Summary, write_campaign
from tactics.files.file_names import slug
from tactics.files.locks import InUse, WriteLock
from tactics.files.saves.catalog import EXTENSION
from tactics.files.saves.journal import Journal
from tactics.files.saves.notes import CAMPAIGN, STRICT
from tactics.files.text import exists
from tactics.session.session import Session


def new_fight(seed: int, topic: str, number: int, title: str) -> Fight:
    """Its dice follow from the campaign's seed, which cannot be worked out from them."""
    digest = hashlib.blake2b(f"{seed} {topic}".encode(), digest_size=8).digest()
    return Fight(seed=int.from_bytes(digest), file=f"{number:02}-{slug(title) or 'battle'}{EXTENSION}")


def battle_notes(title: str, mode: Mode) -> dict[str, str]:
    return {CAMPAIGN: title} | ({STRICT: "yes"} if mode is Mode.STRICT else {})


class Storage:
    """This one keeps nothing. Its battles have no log, and so are quick."""

    path: Path | None = None

    def write(self, summary: Summary, state: Form) -> None:
        """Raises InputError, with the save as it was."""

    def begin(self, fight: Fight, scenario: Scenario, level: Level, notes: Mapping[str, str]) -> Session:
        return Session(Battle(scenario, fight.seed, narrating=False))

    def battle_path(self, fight: Fight) -> Path | None:
        """None if there is no such file."""
        return None

    def close(self) -> None:
        pass

    def resume(self, fight: Fight) -> Session:
        if (path := self.battle_path(fight)) is None:
            raise Refused(f"the battle's save, {fight.file}, is missing")
        session = Session.resumed(Journal.resume(path))
        if session.battle.game.seed != fight.seed:
            session.close()
            raise InputError(f"{path}: another battle has taken the place of the campaign's")
        return session


class DiskStorage(Storage):
    """It holds the save's lock until it is closed."""

    path: Path

    def __init__(self, path: Path) -> None:
        """Raises InUse if another program has it open."""
        self.path = path
        self._lock: WriteLock | None = WriteLock(path)

    @classmethod
    def fresh(cls, title: str) -> Self:
        """Under a new name in the user's folder."""
        for path in fresh_save_paths(title):
            with suppress(OSError):
                # If this fails, the first write says why.
                path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(InUse):
                return cls(path)
        raise AssertionError("the names never run out")

    def write(self, summary: Summary, state: Form) -> None:
        self._require_open()
        write_campaign(self.path, summary, state.plain())

    def begin(self, fight: Fight, scenario: Scenario, level: Level, notes: Mapping[str, str]) -> Session:
        self._require_open()
        session = Session.new(scenario, fight.seed, level, path=battles_folder(self.path) / fight.file)
        session.journal.note(**notes)
        if failure := session.journal.failure:
            session.close()
            raise InputError(failure)
        return session

    def battle_path(self, fight: Fight) -> Path | None:
        path = battles_folder(self.path) / fight.file
        return path if exists(path) else None

    def close(self) -> None:
        if self._lock:
            self._lock.release()
        self._lock = None

    def _require_open(self) -> None:
        if self._lock is None:
            raise Refused(f"{self.path}: the campaign has been closed")
