"""A battle as one of a book's missions: its best win is kept, and it leads on to the next."""

from collections.abc import Callable
from typing import Any

from textual.content import Content
from textual.screen import Screen

from tactics.engine.commands.actions import Command
from tactics.engine.errors import InputError
from tactics.files.records import LEVELS, Win, keep_win, readable_records
from tactics.files.saves.notes import REWOUND
from tactics.session.session import Session
from tactics.ui.battle.dialogs.summary import Epilogue
from tactics.ui.battle.series import Series
from tactics.ui.missions.results import next_star, stars, win_of, win_words
from tactics.ui.missions.suggestions import Suggestion, suggestion_after

MISSION = "mission"
"""The note in a save that names its mission."""
_EASIEST = "easiest ai"


class Missions(Series):
    def __init__(
        self, session: Session, take_up: Callable[[Suggestion, str | None], Screen[Any]], farewell: str = ""
    ) -> None:
        """`take_up` opens a suggestion, at an AI level.

        A coached battle has a `farewell`. That takes the place of its result, and its AI's level is not carried on.
        """
        super().__init__(session)
        self.mission, self._farewell = session.journal.notes[MISSION], farewell
        self._take_up = take_up
        self._last_result: tuple[Win, Content] | None = None

    def level_set(self) -> None:
        """A win counts at the easiest level that the AI has played at."""
        session = self.session
        met = any(isinstance(step.cause, Command) and not step.by_person for step in session.battle.record)
        levels = (session.level, session.journal.notes.get(_EASIEST) if met else None)
        session.journal.note(**{_EASIEST: next(each for each in LEVELS if each in levels)})

    def epilogue(self) -> Epilogue:
        if (win := win_of(self.session.battle, REWOUND in self.session.journal.notes)) is None:
            return Epilogue()
        # The summary can be opened again, and a new best is still news then.
        if self._last_result is None or self._last_result[0] != win:
            self._last_result = win, self._keep(win, self.session.journal.notes[_EASIEST])
        following = suggestion_after(self.mission, readable_records())
        return Epilogue(self._last_result[1], following.title, following.kind)

    def retry(self) -> Session:
        return Session.new(self.session.battle.game.scenario, level=self.session.level, notes={MISSION: self.mission})

    def next_battle(self) -> Screen[Any]:
        following = suggestion_after(self.mission, readable_records())
        return self._take_up(following, None if self._farewell else self.session.level)

    def _keep(self, win: Win, level: str) -> Content:
        try:
            before, notice = keep_win(self.mission, level, win)
        except InputError as error:
            return Content.styled(f"This win is not in your records. {error}", "$warning")
        return Content.assemble(self._praise(win, before, level), (f"\n{notice}" if notice else "", "$warning"))

    def _praise(self, win: Win, before: Win | None, level: str) -> Content:
        if self._farewell:
            return Content.styled(self._farewell, "bold")
        if before is not None and before <= win:
            return stars(level) + f" Your best on {level} stands: {win_words(before)}." + next_star(level)
        news = f" {'New best' if before else 'First win'} on {level}: {win_words(win)}."
        return Content.assemble(stars(level), (news, "bold"), next_star(level))
