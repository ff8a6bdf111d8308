"""The battle screen for a mission: it keeps the best win, and leads on to the next mission."""

from typing import Self

from textual.content import Content

from tactics.engine.commands.actions import Command
from tactics.engine.errors import InputError
from tactics.files.records import LEVELS, Win, keep_win
from tactics.files.scenarios.catalog import Listing
from tactics.files.scenarios.reader import load_scenario
from tactics.ui.battle.dialogs.summary import Ending, Epilogue
from tactics.ui.battle.screen import BattleScreen
from tactics.ui.missions.results import next_mission, stars, win_of, win_words

MISSION = "mission"
"""The note in a save that names its mission."""
_EASIEST = "easiest ai"


class MissionScreen(BattleScreen):
    _told_of: tuple[Win, Content] | None = None

    @classmethod
    def of_mission(cls, listing: Listing, seed: int | None = None, level: str | None = None) -> Self:
        return cls.of(load_scenario(listing.path), seed, level, {MISSION: listing.name})

    @property
    def mission(self) -> str:
        return self.journal.notes[MISSION]

    @property
    def next_level(self) -> str | None:
        return self.seats.default

    def set_level(self, level: str) -> None:
        """A win counts at the easiest level that the AI has played at."""
        super().set_level(level)
        met = any(isinstance(step.cause, Command) and not step.by_person for step in self.record)
        levels = (level, self.journal.notes.get(_EASIEST) if met else None)
        self.journal.note(**{_EASIEST: next(each for each in LEVELS if each in levels)})

    def epilogue(self) -> Epilogue:
        if (win := win_of(self.battle)) is None:
            return Epilogue()
        # The summary can be opened again, and a new best is still news then.
        if self._told_of is None or self._told_of[0] != win:
            self._told_of = win, self.keep(win, self.journal.notes[_EASIEST])
        following = next_mission(self.mission)
        return Epilogue(self._told_of[1], following.title if following else "")

    def keep(self, win: Win, level: str) -> Content:
        try:
            before, notice = keep_win(self.mission, level, win)
        except InputError as error:
            return Content.styled(f"This win is not in your records. {error}", "$warning")
        return Content.assemble(self.praise(win, before, level), (f"\n{notice}" if notice else "", "$warning"))

    def praise(self, win: Win, before: Win | None, level: str) -> Content:
        if before is not None and before <= win:
            return stars(level) + f" Your best on {level} stands: {win_words(before)}."
        news = f" {'New best' if before else 'First win'} on {level}: {win_words(win)}."
        return Content.assemble(stars(level), (news, "bold"))

    def ended(self, ending: Ending | int | None) -> None:
        if ending is Ending.RETRY:
            again = self.of(self.battle.game.scenario, level=self.seats.default, notes={MISSION: self.mission})
            self.app.switch_screen(again)
        elif ending is Ending.NEXT and (following := next_mission(self.mission)):
            try:
                self.app.switch_screen(MissionScreen.of_mission(following, level=self.next_level))
            except InputError as error:
                self.notify(str(error), severity="error", timeout=15)
        else:
            super().ended(ending)
