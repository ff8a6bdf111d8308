"""Taking commands back."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from tactics.engine.commands.actions import END_TURN, PASS, Command
from tactics.engine.history.events import EventKind
from tactics.engine.history.steps import Step
from tactics.ui.battle.running import RunningBattle
from tactics.ui.widgets.dialogs import Pick

_MOST_REWINDS = 40


class Rewinding(RunningBattle):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "undo", "Undo your last command"),
        Binding("r", "rewind", "Rewind to an earlier command"),
    ]

    def action_undo(self) -> None:
        steps = self.battle.undo_point
        if steps is None:
            self.say("There is nothing to undo.")
        elif self.battle.is_free(steps):
            self.rewind(steps)
        else:
            text = "Dice have been rolled, or something hidden seen, since then. The same dice will come again."
            question = Pick("Rewind?", [f"Rewind: {self._gist(self.record[steps])}", "Play on"], text)
            self.app.push_screen(question, lambda picked: self.rewind(steps) if picked == 0 else None)

    def action_rewind(self) -> None:
        own = [(place, step) for place, step in enumerate(self.record) if step.by_person][::-1][:_MOST_REWINDS]
        if not own:
            self.say("There is nothing to rewind.")
            return
        entries = [f"Turn {step.turn}: {self._gist(step)}" for _, step in own]
        picker = Pick("Rewind", entries, "Go back to just before a command. The same dice will come again.")
        self.app.push_screen(picker, lambda picked: None if picked is None else self.rewind(own[picked][0]))

    def _gist(self, step: Step) -> str:
        if isinstance(step.cause, Command) and step.cause.action in (PASS.id, END_TURN.id):
            return f"{self.battle.game.name(step.cause.unit)} waits."
        told = (each for each in step.events if each.kind is not EventKind.TURN and each.shown_to(self.view.viewer))
        return next((each.text for each in told), "the last command")
