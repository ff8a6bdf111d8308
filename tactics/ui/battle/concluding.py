"""Opening the summary at a battle's end, and doing what is picked in it."""

from tactics.engine.knowledge.record import known_steps
from tactics.files.review import review
from tactics.files.saves.reading import SavedBattle
from tactics.ui.battle.dialogs.summary import Ending, Epilogue, Summary
from tactics.ui.battle.running import RunningBattle
from tactics.ui.replay.theatre import TheatreScreen
from tactics.ui.replay.verdict import Verdict


class Concluding(RunningBattle):
    def finished(self) -> None:
        verdict = Verdict(self.view.sides, review(list(known_steps(self.record, self.view.game).values())))
        self.app.push_screen(Summary(self.view, verdict, self._people(), self.epilogue()), self.ended)

    def epilogue(self) -> Epilogue:
        return Epilogue()

    def _people(self) -> set[str]:
        return {each.home for unit, each in self.battle.game.units.everyone().items() if self.is_persons(unit)}

    def ended(self, ending: Ending | int | None) -> None:
        if ending is Ending.RETRY:
            self.app.switch_screen(self.of(self.battle.game.scenario, level=self.seats.default))
        elif ending is Ending.LEAVE:
            self.call_later(self.action_leave)
        elif isinstance(ending, int):
            game = self.battle.game
            self.app.push_screen(
                TheatreScreen(
                    SavedBattle(self.journal.path, game.scenario, game.seed, self.record, notes=self.journal.notes),
                    ending,
                    gm=self.view.viewer is None,
                    side=self.view.viewer,
                )
            )
