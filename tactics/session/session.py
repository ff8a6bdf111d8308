"""A battle in play. Every screen, and `tactics run`, changes a battle only through this."""

import asyncio
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from tactics.ai.background.thinker import Thinker
from tactics.ai.decisions import Decision
from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out, submit_or_pass
from tactics.engine.battle import Battle
from tactics.engine.commands.actions import PASS, Command
from tactics.engine.commands.editing import apply_edit
from tactics.engine.commands.edits import AnyEdit, UseTableDice
from tactics.engine.commands.questions import TYPED_ROLL, Question
from tactics.engine.errors import InputError, Refused
from tactics.engine.forms.limits import MAX_SEED
from tactics.engine.forms.scenario import Scenario
from tactics.engine.history.steps import Rewind, Step
from tactics.engine.knowledge.views import know_alike, known_game
from tactics.engine.state.components import PLAYER
from tactics.engine.text.wording import counted
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import SavedBattle
from tactics.session.viewer import Viewer

_LEVEL = "ai"
"""The note in a save that holds the AI's level."""


def fresh_seed() -> int:
    """A seed fixes every roll, so it must be too large to work out from the rolls already seen."""
    return secrets.randbelow(MAX_SEED + 1)


class Session:
    """People's changes are plain calls, which raise InputError if they are refused. The AI's are made by `run_ai`."""

    def __init__(self, battle: Battle, journal: Journal | None = None, seats: Seats | None = None) -> None:
        self.battle = battle
        self.seats = seats or Seats()
        self.level: Level | None = None
        """The AI's level, once one has been chosen."""
        self.paused = False
        """The AI gives no command while this is so."""
        self.in_briefing = False
        """The AI has the first move of a new battle, and waits for `begin`."""
        self.on_notice: Callable[[str], object] = lambda text: None
        """Told when a command that was under way has had to be dropped."""
        self.thinker = Thinker()
        self._journal = journal
        self._viewers: list[Viewer] = []
        self._woken = asyncio.Event()
        self._has_driver = False
        self._changes = 0
        self._one_command = False
        self._ai_was_refused = False
        self._interrupted: Step | None = None
        """A step that was at a question when the GM made an edit. It is played again after the edit."""
        battle.answerer = self._answer_on_the_spot

    @classmethod
    def new(
        cls,
        scenario: Scenario,
        seed: int | None = None,
        level: str | None = None,
        notes: Mapping[str, str] | None = None,
    ) -> Self:
        """A new battle, saved in the user's folder."""
        battle = Battle(scenario, fresh_seed() if seed is None else seed)
        session = cls.resumed(Journal.create(battle, notes=notes), level)
        # Waiting for a key on behalf of a hidden unit would give it away.
        first = known_game(battle.game, session.side_at_keyboard(None)).timeline.active
        session.in_briefing = battle.question is None and first is not None and not session.is_persons(first)
        return session

    @classmethod
    def resumed(cls, journal: Journal, level: str | None = None) -> Self:
        """With no `level`, the AI plays as the save last did."""
        session = cls(journal.battle, journal)
        if level := level or next((each for each in Level if each == journal.notes.get(_LEVEL)), None):
            session.set_level(level)
        if not journal.battle.record:
            journal.battle.start()
        return session

    @property
    def journal(self) -> Journal:
        assert self._journal is not None, "this battle is not being saved"
        return self._journal

    def as_saved(self) -> SavedBattle:
        """For a replay, which this serves even if the file could not be written."""
        battle, journal = self.battle, self.journal
        game = battle.game
        return SavedBattle(journal.path, game.scenario, game.seed, list(battle.steps), battle.pending, journal.notes)

    def close(self) -> None:
        self.thinker.close()
        if self._journal:
            self._journal.close()

    # Who sits where

    def join(self, side: str | None) -> Viewer:
        self._viewers.append(viewer := Viewer(self.battle, side))
        return viewer

    def join_hot_seat(self) -> Viewer:
        """One viewer for all the people who play. Its owner keeps its `side` at `side_at_keyboard`."""
        viewer = self.join(self.side_at_keyboard(None))
        viewer.shared = True
        return viewer

    def set_level(self, level: str) -> None:
        self.level = Level(level)
        self.seats = replace(self.seats, default=self.level)
        self.journal.note(**{_LEVEL: str(level)})

    def is_persons(self, unit: int) -> bool:
        return self.battle.game.units.controller(unit) == PLAYER

    def peoples_sides(self) -> list[str]:
        everyone = self.battle.game.units.everyone()
        return list(dict.fromkeys(each.home for unit, each in everyone.items() if self.is_persons(unit)))

    @property
    def decider(self) -> int | None:
        """The unit that the battle waits for."""
        question = self.battle.question
        return question.unit if question else self.battle.game.timeline.active

    @property
    def is_ais_turn(self) -> bool:
        """Dice that are rolled at the table are a person's to type, whoever's unit rolls them."""
        unit, question = self.decider, self.battle.question
        return unit is not None and not self.is_persons(unit) and not (question and question.sides)

    def side_at_keyboard(self, last: str | None) -> str | None:
        """For people who share a screen: the side that must decide now, or else `last`. None if no person plays."""
        if (unit := self.decider) and self.is_persons(unit):
            return self.battle.game.side(unit)
        return last or next(iter(self.peoples_sides()), None)

    def must_hide_screen(self, last: str | None) -> bool:
        """Whether the keyboard now passes from the side `last` to one that knows other things."""
        side = self.side_at_keyboard(last)
        return bool(last and side and last != side and not know_alike(self.battle.game, last, side))

    def commands_of(self, unit: int) -> Iterator[Command]:
        """Newest first."""
        causes = (step.cause for step in reversed(self.battle.steps))
        return (cause for cause in causes if isinstance(cause, Command) and cause.unit == unit)

    # People's changes

    def submit(self, command: Command) -> None:
        with self._changing():
            self.battle.submit(command)

    def answer(self, *choices: str) -> None:
        """Answer the question, and with more `choices` those that follow it."""
        with self._changing():
            for choice in choices:
                if not self._answer(choice):
                    break
            self._resume_interrupted()

    def check_faces(self, faces: Sequence[str]) -> None:
        """Raises InputError unless the roll that is asked for, and the roller's next ones, take all these faces."""
        trial, roller = self.battle.copy(), self.decider
        trial.answerer = self.seats.answerer(trial)
        for taken, face in enumerate(faces):
            asked = trial.question
            if asked is None or not asked.sides or asked.unit != roller:
                rolled = f"{taken} {'is' if taken == 1 else 'are'} rolled here"
                raise InputError(f"that is {counted(len(faces), 'face')}, and only {rolled}")
            trial.answer(face)

    def rewind(self, steps: int) -> None:
        """Back at one of the AI's commands it pauses, or it would only give the same one again."""
        undone = self.battle.record[steps : steps + 1]
        with self._changing():
            self.battle.rewind(steps)
            self._interrupted = None
            self.paused |= any(isinstance(step.cause, Command) and not step.by_person for step in undone)

    def take_back_question(self) -> bool:
        """Drop the command that asked, if it is a person's own and has shown her nothing yet."""
        pending = self.battle.pending
        if free := pending is not None and pending.by_person and not pending.tells:
            self.rewind(len(self.battle.steps))
        return free

    def check_edit(self, edit: AnyEdit) -> AnyEdit:
        """The edit, or an InputError if the battle would refuse it."""
        if not self.battle.steps:
            raise Refused("the battle's opening rolls come first; press Enter to go on with them")
        if self._interrupted is not None:
            raise Refused("your last edit waits for its answer; press Enter to give it, or u to take it back")
        with self.battle.copy(with_pending=False).game.supposing() as game:
            apply_edit(game, edit)
        return edit

    def edit(self, edit: AnyEdit) -> None:
        """A GM's edit, at any moment. One made at a question takes effect just before the action that asked."""
        self.check_edit(edit)
        with self._changing():
            if pending := self.battle.pending:
                if edit == UseTableDice(on=False):
                    answers = tuple(each for each in pending.answers if each.topic != TYPED_ROLL)
                    pending = pending._replace(answers=answers)
                self.battle.rewind(len(self.battle.steps))
                self._interrupted = pending
            try:
                self.battle.submit(edit)
            finally:
                self._resume_interrupted()

    def replay(self, record: Step | Rewind) -> None:
        """Take in what was played elsewhere."""
        with self._changing():
            self.battle.replay(record)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Viewers hear of a change once it is whole, and not at all of one that was refused."""
        records: list[Step | Rewind] = []
        self.battle.listeners.append(records.append)
        try:
            yield
        finally:
            self.battle.listeners.remove(records.append)
            if records:
                self._announce()

    def _announce(self) -> None:
        self._changes += 1
        self.wake()
        for viewer in self._viewers:
            viewer.on_news()

    def _answer(self, choice: str) -> bool:
        """False if the answer has made the step's command impossible, and the step is gone."""
        pending = self.battle.pending
        try:
            self.battle.answer(choice)
        except Refused as refused:
            if pending is None or self.battle.pending is pending:
                raise
            self._ai_was_refused = not pending.by_person
            self._call_off(refused)
            return False
        return True

    def _resume_interrupted(self) -> None:
        if self._interrupted is not None and self.battle.pending is None:
            step, self._interrupted = self._interrupted, None
            assert step.cause is not None
            try:
                self.battle.submit(step.cause, step.answers)
            except InputError as error:
                self._call_off(error)

    def _call_off(self, why: InputError) -> None:
        self.on_notice(f"The action that was under way is called off: {why}.")

    def _answer_on_the_spot(self, question: Question) -> str | None:
        if question.sides or not self.is_persons(question.unit):
            return self.seats.answerer(self.battle)(question)
        side = self.battle.game.side(question.unit)
        answers = (each.standing_answer(question) for each in self._viewers if each.answers_for(side))
        return next(filter(None, answers), None)

    # The AI

    @property
    def ai_is_due(self) -> bool:
        """Whether the AI will go on as soon as every viewer is ready."""
        held = (self.paused or self.in_briefing) and not self._one_command
        return self.is_ais_turn and (self.battle.question is not None or not held)

    def begin(self) -> None:
        self.pause(self.paused)

    def pause(self, paused: bool) -> None:
        self.paused, self.in_briefing, self._one_command = paused, False, False
        self.wake()

    def single_step(self) -> None:
        """Pause, but if it is the AI's turn let it give one command first."""
        self.pause(True)
        self._one_command = self.is_ais_turn

    def wake(self) -> None:
        """Have the AI look again at whether it may play."""
        self._woken.set()

    async def run_ai(self) -> None:
        """Play the AI's units whenever they are due, for as long as the session lasts. It can be started only once.

        Nothing need interrupt it: a decision is thrown away if the battle has changed while it was being made.
        """
        if self._has_driver:
            raise RuntimeError("this battle already has a driver")
        self._has_driver = True
        self.wake()
        while await self._woken.wait():
            self._woken.clear()
            if self._ai_may_play():
                await self._play_once()
            # A decision made in this process never waits, and keys must still get their turn.
            await asyncio.sleep(0)

    def play_out(self) -> None:
        """In place of `run_ai`: let the AI play every side to the end, at once."""
        self.battle.listeners.append(lambda _: self._announce())
        play_out(self.battle, self.seats)

    async def hint(self) -> Decision:
        """What `hard` would do in the active unit's place, and why."""
        return await self.thinker.hint(self.battle)

    def best_answer(self) -> str:
        """What `hard` would answer to the question."""
        assert self.battle.question is not None
        return Seats(Level.HARD).answer(self.battle, self.battle.question)

    def _ai_may_play(self) -> bool:
        return self.ai_is_due and all(viewer.is_ready() for viewer in self._viewers)

    async def _play_once(self) -> None:
        battle, changes, unit = self.battle, self._changes, self.decider
        assert unit is not None
        if battle.question:
            self.answer(self.seats.answer(battle, battle.question))
            return
        command = Command(unit, PASS.id)
        if not self._ai_was_refused:
            command = (await self.thinker.decide(battle, self.seats.level(battle.game, unit))).command
        if changes != self._changes or not self._ai_may_play():
            return
        self._one_command = self._ai_was_refused = False
        with self._changing():
            try:
                submit_or_pass(battle, command)
            except Refused as refused:
                self.paused = True
                self.on_notice(f"The AI cannot go on: {refused}.")
                self._announce()
