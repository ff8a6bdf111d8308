"""A campaign's present state, which changes only once the change has been saved."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from tactics.ai.levels import Level
from tactics.campaign.records import Fight
from tactics.campaign.storage import DiskStorage, Storage
from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form
from tactics.engine.forms.scenario import Scenario
from tactics.files.campaigns.saves import Summary
from tactics.session.session import Session

State = TypeVar("State", bound=Form)


class Keeper(Generic[State]):
    def __init__(self, state: State, summarize: Callable[[State], Summary], storage: Storage) -> None:
        self.state, self.storage = state, storage
        self._summarize = summarize

    @classmethod
    def new(cls, state: State, summarize: Callable[[State], Summary], *, saved: bool) -> "Keeper[State]":
        keeper = cls(state, summarize, DiskStorage.fresh(summarize(state).title) if saved else Storage())
        try:
            keeper.keep(state)
        except InputError:
            keeper.storage.close()
            raise
        return keeper

    def keep(self, state: State) -> None:
        self.storage.write(self._summarize(state), state)
        self.state = state

    def begin(self, state: State, fight: Fight, scenario: Scenario, level: Level, notes: Mapping[str, str]) -> Session:
        """Start a battle, and then keep the `state` that names it."""
        return self._keep_with(self.storage.begin(fight, scenario, level, notes), state)

    def resume(self, fight: Fight, with_fight: Callable[[Fight], State]) -> Session:
        """A battle whose save is damaged goes on in a copy, which the campaign then follows."""
        session = self.storage.resume(fight)
        if (path := session.journal.path) == self.storage.battle_path(fight):
            return session
        return self._keep_with(session, with_fight(fight.but(file=str(path.absolute()))))

    def _keep_with(self, session: Session, state: State) -> Session:
        try:
            self.keep(state)
        except BaseException:
            session.close()
            raise
        return session
