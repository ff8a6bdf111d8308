"""The GM's powers over a running battle: she sees all, edits at any moment, and stops or rewinds it."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from tactics.engine.commands.actions import Command
from tactics.engine.commands.editing import apply_edit
from tactics.engine.commands.edits import AnyEdit, UseTableDice
from tactics.engine.commands.questions import TYPED_ROLL
from tactics.engine.errors import InputError, Refused
from tactics.engine.game import DiceState
from tactics.engine.history.events import EventKind
from tactics.engine.history.steps import Step
from tactics.engine.state.world import BATTLE
from tactics.ui.battle.modes.prompt import Prompt
from tactics.ui.battle.screen import BattleScreen
from tactics.ui.gm.run.dice import roll_dialog, twin_of
from tactics.ui.widgets.dialogs import ask
from tactics.ui.widgets.finder import Find, find


class Presiding(BattleScreen):
    # Priority bindings work during an animation too, which any other key only skips.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "pause", "Pause the AI, or let it go on", priority=True),
        Binding("n", "single_step", "Have the AI give one command", priority=True),
        Binding("d", "table_dice", "Table dice on or off", priority=True),
        Binding("r", "rewind", "Rewind to any earlier step", priority=True),
        Binding("u", "undo", "Undo your last command or edit", priority=True),
    ]

    _interrupted: Step | None = None
    """A step that was at a question when the GM cut in. It is played again after her edit."""

    _edited = False

    def viewer(self) -> None:
        return None

    @property
    def table_dice(self) -> bool:
        return (self.battle.game.world.find(BATTLE, DiceState) or DiceState()).typed

    # Editing

    def check(self, edit: AnyEdit) -> AnyEdit:
        """The edit, or an InputError if the battle would refuse it."""
        if not self.battle.steps:
            raise Refused("the battle's opening rolls come first; press Enter to go on with them")
        if self._interrupted is not None:
            raise Refused("your last edit waits for its answer; press Enter to give it, or u to take it back")
        with twin_of(self.battle, paused=False).game.supposing() as game:
            apply_edit(game, edit)
        return edit

    def direct(self, edit: AnyEdit | Callable[[], AnyEdit]) -> bool:
        """Make an edit, or say why not. One made at a question takes effect just before the action that asked."""
        try:
            edit = self.check(edit() if callable(edit) else edit)
        except InputError as error:
            self.say(f"Nothing was changed: {error}")
            return False
        if pending := self.battle.pending:
            if edit == UseTableDice(on=False):
                pending = pending._replace(answers=tuple(each for each in pending.answers if each.topic != TYPED_ROLL))
            self.battle.rewind(len(self.battle.steps))
            self._interrupted = pending
        self.skipping.set()
        self._edited = True
        made = self.submit(edit)
        if not made and self._interrupted is not None:
            self.advance()
        return made

    def offer(self) -> None:
        """After an edit the cursor stays, since the next is often for the same unit."""
        cursor, edited, self._edited = self.cursor, self._edited, False
        super().offer()
        if edited:
            self.move_cursor(cursor)
        elif self.planner is None and self.prompt is None and self.view.active:
            self.action_look_at(self.view.active)

    def step_played(self, step: Step) -> None:
        super().step_played(step)
        self._edited &= step.by_person or step.question is not None

    def advance(self, *, one_step: bool = False) -> None:
        if self._interrupted is not None and self.battle.pending is None:
            step, self._interrupted = self._interrupted, None
            assert step.cause is not None
            try:
                self.battle.submit(step.cause, step.answers)
            except InputError as error:
                self.notify(f"The action that was under way is called off: {error}.", severity="warning")
        super().advance(one_step=one_step)

    # The AI

    def action_pause(self) -> None:
        self.paused, self.in_briefing = not self.paused, False
        self._go_on()

    def action_single_step(self) -> None:
        unit = self.decider
        self.paused, self.in_briefing = True, False
        if unit is not None and self.is_persons(unit):
            self.redraw()
            self.say(f"{self.battle.game.name(unit)} is yours to play: g suggests a command, c hands it to the AI.")
        else:
            self.advance(one_step=True)

    def _go_on(self) -> None:
        if self.planner or self.prompt:
            self.redraw()
        else:
            self.advance()

    # Dice

    def action_table_dice(self) -> None:
        self.direct(UseTableDice(on=not self.table_dice))

    def ask_for_roll(self, prompt: Prompt) -> None:
        def typed(faces: list[str]) -> None:
            for face in faces[:-1]:
                self.battle.answer(face)
            self.answer(faces[-1])

        if prompt.question == self.battle.question:
            ask(self, roll_dialog(self.battle, self.seats, prompt.question), typed)

    # Going back

    def rewind(self, steps: int) -> None:
        """Back at one of the AI's commands, it waits, or it would only give the same one again."""
        undone, self._interrupted = self.record[steps : steps + 1], None
        self.paused |= any(isinstance(step.cause, Command) and not step.by_person for step in undone)
        super().rewind(steps)

    def action_undo(self) -> None:
        if (steps := self.battle.undo_point) is None:
            self.say("There is nothing of yours to undo; r rewinds to any step.")
        else:
            gist = self.gist(self.record[steps])
            self.rewind(steps)
            self.notify(f"Undone: {gist}", timeout=3)

    def action_rewind(self) -> None:
        steps = list(enumerate(self.record))[:0:-1]
        entries = [Find(f"{place}. turn {step.turn}", self.gist(step)) for place, step in steps]
        if steps:
            find(self, "Rewind to just before", entries, lambda picked: self.rewind(steps[picked][0]))
        else:
            self.say("There is nothing to rewind.")

    def gist(self, step: Step) -> str:
        told = [each.text for each in step.events if each.text and each.kind not in (EventKind.TURN, EventKind.DETAIL)]
        if isinstance(step.cause, Command) and step.cause.action in ("pass", "end"):
            return f"{self.battle.game.name(step.cause.unit)} waits."
        return " ".join(told[:2]) or "an edit that changed nothing"
