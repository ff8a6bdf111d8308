"""A battle in progress on screen: it saves each step, lets the AI play, and stops wherever a person must decide."""

import secrets
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Self

from textual.worker import WorkType

from tactics.ai.background.thinker import Thinker
from tactics.ai.levels import Level
from tactics.ai.seats import Seats
from tactics.engine.battle import Battle
from tactics.engine.commands.actions import Command
from tactics.engine.commands.edits import AnyEdit
from tactics.engine.commands.questions import Question, follow_orders
from tactics.engine.errors import InputError
from tactics.engine.forms.scenario import Scenario
from tactics.engine.history.events import Event
from tactics.engine.history.steps import Rewind, Step
from tactics.engine.knowledge.views import know_alike
from tactics.engine.state.components import PLAYER
from tactics.engine.state.world import BATTLE
from tactics.files.saves.journal import Journal
from tactics.ui.battle.dialogs.curtain import Curtain
from tactics.ui.battle.display import BattleDisplay

_SEEDS = 1_000_000


def fresh_seed() -> int:
    return secrets.randbelow(_SEEDS)


class RunningBattle(BattleDisplay):
    """Hooks for subclasses: `viewer`, `is_persons`, `offer`, `withdraw`, `step_played`, `finished` and `paused`."""

    def __init__(self, journal: Journal, level: str | None = None) -> None:
        """With no `level`, the AI plays as the save last did, or else as the settings say."""
        self.journal, self.battle = journal, journal.battle
        self.paused = False
        """The AI gives no command while this is set. Call `advance` after clearing it."""
        self.in_briefing = False
        """The AI has the first move of a new battle, and waits until the player has had a look."""
        self.thinker = Thinker()
        self._level = level or next((each for each in Level if each == journal.notes.get("ai")), None)
        self._unseen: list[Event] = []
        self._paused_on = Counter(self.battle.pending.events if self.battle.pending else ())
        self._waiting_for_screen = False
        self._side: str | None = None
        if not self.record:
            self.battle.answerer = self.seats.answerer(self.battle)
            self.battle.start()
        super().__init__(self.battle.game, self.viewer(), self.record)

    @classmethod
    def of(
        cls,
        scenario: Scenario,
        seed: int | None = None,
        level: str | None = None,
        notes: Mapping[str, str] | None = None,
    ) -> Self:
        """A new battle, saved in the user's folder."""
        screen = cls(Journal.create(Battle(scenario, fresh_seed() if seed is None else seed), notes=notes), level)
        screen.in_briefing = screen.battle.question is None and bool(
            (unit := screen.decider) and not screen.is_persons(unit)
        )
        return screen

    @property
    def seats(self) -> Seats:
        return Seats(Level(self._level)) if self._level else Seats()

    @property
    def record(self) -> list[Step]:
        return self.battle.record

    @property
    def decider(self) -> int | None:
        """The unit that the battle waits for."""
        return self.battle.question.unit if self.battle.question else self.battle.game.timeline.active

    def on_mount(self) -> None:
        self.set_level(self._level or self.app.settings.ai)
        self.battle.listeners.append(self._recorded)
        self.advance()
        self.call_after_refresh(self.thinker.warm)

    def on_unmount(self) -> None:
        self.thinker.close()
        self.journal.close()

    def on_screen_resume(self) -> None:
        if self._waiting_for_screen:
            self.advance()

    def set_level(self, level: str) -> None:
        self._level = level
        self.journal.note(ai=str(level))
        self.battle.answerer = self.seats.answerer(self.battle, self.standing_answer)

    def action_settings(self) -> None:
        before = self.app.settings.ai

        def closed(_: None) -> None:
            if self.app.settings.ai != before:
                self.set_level(self.app.settings.ai)

        self.app.push_screen(self.settings_dialog(), closed)

    # Hooks

    def is_persons(self, unit: int) -> bool:
        return self.battle.game.units.controller(unit) == PLAYER

    def viewer(self) -> str | None:
        """Whose knowledge is shown: the side that a person last had to play, or everything if no person plays."""
        game = self.battle.game
        if (unit := self.decider) and self.is_persons(unit):
            self._side = game.side(unit)
        elif self._side is None:
            self._side = next(
                (each.home for unit, each in game.units.everyone().items() if self.is_persons(unit)), None
            )
        return self._side

    def offer(self) -> None:
        """The screen has caught up, and the battle waits for a person, is paused or is over."""

    def withdraw(self) -> None:
        """The battle has moved on from what was last offered."""

    def step_played(self, step: Step) -> None:
        """A step has been played, whole or up to a question. It is yet to be shown."""

    def finished(self) -> None:
        """The battle's end has been shown."""

    # Playing

    def submit(self, cause: Command | AnyEdit) -> bool:
        """Play a person's command or an edit. If it is refused, say why."""
        return self._attempt(lambda: self.battle.submit(cause))

    def answer(self, choice: str) -> bool:
        return self._attempt(lambda: self.battle.answer(choice))

    def rewind(self, steps: int) -> None:
        self._attempt(lambda: self.battle.rewind(steps))

    def advance(self, *, one_step: bool = False) -> None:
        """Show what has happened and play on until a person must decide. `one_step` plays once even if `paused`."""
        self._waiting_for_screen = False
        self.withdraw()
        self.start_work("battle", partial(self._play_on, one_step))

    def start_work(self, group: str, work: WorkType[None]) -> None:
        """Run `work` in the background, in place of any other of its group."""
        self.run_worker(work, group=group, exclusive=True)

    def begin(self) -> None:
        self.in_briefing = False
        self.advance()

    def _attempt(self, change: Callable[[], object]) -> bool:
        pending = self.battle.pending
        try:
            change()
        except InputError as error:
            if self.battle.pending is pending:
                self.say(str(error))
                return False
            self.notify(str(error), severity="warning")
        self.advance()
        return True

    async def _play_on(self, one_step: bool) -> None:
        battle = self.battle
        while True:
            happened, self._unseen = self._unseen, []
            await self._show_step(happened)
            if not self.is_active:
                # A dialog is open over the board, and the player should miss nothing.
                self._waiting_for_screen = True
                return
            unit, question = self.decider, battle.question
            if unit is None or self.is_persons(unit) or (question and question.sides):
                break
            if question:
                battle.answer(self.seats.answer(battle, question))
            elif (self.paused or self.in_briefing) and not one_step:
                break
            else:
                decision = await self.thinker.decide(battle, self.seats.level(battle.game, unit))
                battle.submit(decision.command)
                one_step = False
        self.skipping.clear()
        self.offer()
        if unit is None:
            self.finished()

    async def _show_step(self, happened: list[Event]) -> None:
        """Act out events for whoever was looking. The next to look gets a curtain, if there are secrets to keep."""
        game, last, viewer = self.battle.game, self.view.viewer, self.viewer()
        if last and viewer and last != viewer and not know_alike(game, last, viewer):
            await self.act_out(happened, game, last, self.record)
            await self.app.push_screen(Curtain(viewer))
            self.show(game, viewer, self.record)
        else:
            await self.act_out(happened, game, viewer, self.record)

    def moves_on(self) -> bool:
        return self.battle.question is not None or not ((unit := self.decider) is None or self.is_persons(unit))

    def _recorded(self, record: Step | Rewind) -> None:
        seen, self._paused_on = self._paused_on, Counter()
        if isinstance(record, Rewind):
            self._unseen = []
            return
        # A step that goes on after a question tells its earlier events again.
        for event in record.events:
            seen[event] -= 1
            if seen[event] < 0:
                self._unseen.append(event)
        if record.question:
            self._paused_on = Counter(record.events)
        self.step_played(record)

    def standing_answer(self, question: Question) -> str | None:
        return follow_orders(question, self.app.settings.orders) if question.unit != BATTLE else None
