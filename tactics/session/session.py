"""A battle in play. Every screen, and `tactics run`, changes a battle only through this."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out, submit_or_pass
from tactics.engine.battle import Battle
from tactics.engine.commands.actions import Command
from tactics.engine.commands.editing import apply_edit
from tactics.engine.commands.edits import AnyEdit, UseTableDice
from tactics.engine.commands.questions import GAME_ROLLS, TYPED_ROLL, Question
from tactics.engine.errors import InputError, Refused
from tactics.engine.forms.limits import MAX_SEED
from tactics.engine.forms.scenario import Scenario
from tactics.engine.history.action_numbers import ActionNumbers
from tactics.engine.history.steps import Rewind, Step
from tactics.engine.knowledge.views import known_game
from tactics.engine.state.components import PLAYER
from tactics.files.saves.journal import Journal
from tactics.files.saves.notes import REWOUND, STRICT
from tactics.files.saves.reading import SavedBattle
from tactics.session.ai_driver import AiDriver
from tactics.session.hot_seat import side_at_keyboard
from tactics.session.seating import Seat, Seating
from tactics.session.viewer import Viewer, showed_something

_LEVEL = "ai"
"""The note in a save that holds the AI's level."""


def fresh_seed() -> int:
    """A seed fixes every roll, so it must be too large to work out from the rolls already seen."""
    return secrets.randbelow(MAX_SEED + 1)


class Session:
    """People's changes are plain calls, which raise InputError if they are refused. The AI's are made by `ai`."""

    def __init__(self, battle: Battle, journal: Journal | None = None, seats: Seats | None = None) -> None:
        self.battle = battle
        self.seats = seats or Seats()
        self.seating = Seating()
        """Call `announce` after changing it."""
        self.level: Level | None = None
        """The AI's level, once one has been chosen."""
        self.ai = AiDriver(self)
        self.action_numbers = ActionNumbers()
        self.viewers: list[Viewer] = []
        self.version = 0
        """It goes up with each change to the battle."""
        self.on_notice: Callable[[str], object] = lambda text: None
        """Told when a command that was under way has had to be dropped."""
        self._journal = journal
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
        path: Path | None = None,
    ) -> Self:
        """A new battle, saved in the user's folder, or else over whatever is at `path`."""
        battle = Battle(scenario, fresh_seed() if seed is None else seed)
        session = cls.resumed(Journal.create(battle, path, overwrite=True, notes=notes), level)
        # Waiting for a key on behalf of a hidden unit would give it away.
        first = known_game(battle.game, side_at_keyboard(battle.game, session.decider)).timeline.active
        session.ai.in_briefing = battle.question is None and first is not None and not session.is_persons(first)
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

    @property
    def is_strict(self) -> bool:
        """A seen roll cannot be taken back, and nothing can be edited. The save says so, however it is opened."""
        return self._journal is not None and STRICT in self._journal.notes

    def as_saved(self) -> SavedBattle:
        """For a replay, which this serves even if the file could not be written."""
        battle, journal = self.battle, self.journal
        game = battle.game
        return SavedBattle(journal.path, game.scenario, game.seed, list(battle.steps), battle.pending, journal.notes)

    def close(self) -> None:
        self.ai.thinker.close()
        if self._journal:
            self._journal.close()

    # Who sits where

    def join(self, side: str | None, seat: Seat | None = None) -> Viewer:
        self.viewers.append(viewer := Viewer(self.battle, side, seat))
        return viewer

    def leave(self, viewer: Viewer) -> None:
        self.viewers.remove(viewer)
        viewer.close()

    def join_hot_seat(self) -> Viewer:
        """One viewer for all the people who play. Its owner keeps its `side` at `side_at_keyboard`."""
        viewer = self.join(side_at_keyboard(self.battle.game, self.decider))
        viewer.shared = True
        return viewer

    def set_level(self, level: str) -> None:
        self.level = Level(level)
        self.seats = replace(self.seats, default=self.level)
        self.journal.note(**{_LEVEL: str(level)})

    def is_persons(self, unit: int) -> bool:
        game = self.battle.game
        return game.units.controller(unit) == PLAYER and not self.seating.leaves_to_ai(game, unit)

    def may_decide(self, viewer: Viewer, unit: int) -> bool:
        """A seat decides for its own units alone, and the host's keyboard for all the others."""
        return self.seating.player(self.battle.game, unit) is viewer.seat

    @property
    def decider(self) -> int | None:
        """The unit that the battle waits for."""
        question = self.battle.question
        return question.unit if question else self.battle.game.timeline.active

    @property
    def is_ais_turn(self) -> bool:
        question, unit = self.battle.question, self.decider
        return not self._needs_a_person(question) if question else unit is not None and not self.is_persons(unit)

    def _needs_a_person(self, question: Question) -> bool:
        """People answer for their own units, and type the AI's table dice too, but never for a unit unknown to them."""
        game, unit = self.battle.game, question.unit
        sides = [viewer.side for viewer in self.viewers] or [None]
        if self.is_persons(unit):
            sides.append(game.side(unit))
        elif not (question.sides and self.seating.is_attended):
            return False
        return any(game.visibility.shown_to(unit, side) for side in sides)

    # Changing the battle

    def submit(self, command: Command) -> None:
        with self.changing():
            self.battle.submit(command)

    def submit_for_ai(self, command: Command) -> None:
        """The step is no person's, even where the AI stands in for one."""
        with self.changing():
            submit_or_pass(self.battle, command, by_ai=True)

    def answer(self, *choices: str) -> None:
        """Answer the question, and with more `choices` those that follow it."""
        with self.changing():
            for choice in choices:
                if not self._answer(choice):
                    break
            self._resume_interrupted()

    def rewind_refusal(self, steps: int) -> str:
        """Why the battle cannot go back to when so many steps had been played; empty if it can."""
        is_final = self.is_strict and self._has_shown_something_since(steps)
        return "dice have been rolled, or something seen, and in a strict campaign that stands" if is_final else ""

    def _has_shown_something_since(self, steps: int) -> bool:
        return any(map(showed_something, self.battle.record[steps:]))

    def rewind(self, steps: int) -> None:
        """Back at one of the AI's commands it pauses, or it would only give the same one again."""
        if refusal := self.rewind_refusal(steps):
            raise Refused(refusal)
        if self._journal and self._has_shown_something_since(steps):
            self._journal.note(**{REWOUND: "yes"})
        undone = self.battle.record[steps : steps + 1]
        with self.changing():
            self.battle.rewind(steps)
            self._interrupted = None
            self.ai.paused |= any(
                isinstance(step.cause, Command) and not (step.by_person and self.is_persons(step.cause.unit))
                for step in undone
            )

    def check_edit(self, edit: AnyEdit) -> AnyEdit:
        """The edit, or an InputError if the battle would refuse it."""
        if self.is_strict:
            raise Refused("a battle of a strict campaign cannot be edited")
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
        with self.changing():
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
        with self.changing():
            self.battle.replay(record)

    def play_out(self) -> None:
        """In place of `ai.run`: let the AI play every side to the end, at once."""
        self.battle.listeners.append(lambda _: self.announce())
        play_out(self.battle, self.seats)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Viewers hear of a change once it is whole, and not at all of one that was refused."""
        records: list[Step | Rewind] = []
        self.battle.listeners.append(records.append)
        try:
            yield
        finally:
            self.battle.listeners.remove(records.append)
            if records:
                self.announce()

    def announce(self) -> None:
        self.version += 1
        self.ai.wake()
        for viewer in self.viewers:
            viewer.on_news()

    def _answer(self, choice: str) -> bool:
        """False if the answer has made the step's command impossible, and the step is gone."""
        pending = self.battle.pending
        try:
            self.battle.answer(choice)
        except Refused as refused:
            if pending is None or self.battle.pending is pending:
                raise
            self.ai.must_pass = not pending.by_person
            self._call_off(refused)
            return False
        return True

    def _resume_interrupted(self) -> None:
        if self._interrupted is not None and self.battle.pending is None:
            step, self._interrupted = self._interrupted, None
            assert step.cause is not None
            try:
                self.battle.submit(step.cause, step.answers, by_ai=not step.by_person)
            except InputError as error:
                self._call_off(error)

    def _call_off(self, why: InputError) -> None:
        self.on_notice(f"The action that was under way is called off: {why}.")

    def _answer_on_the_spot(self, question: Question) -> str | None:
        if not self._needs_a_person(question):
            return GAME_ROLLS if question.sides else self.seats.answer(self.battle, question)
        if question.sides:
            return None
        side = self.battle.game.side(question.unit)
        deciding = (each for each in self.viewers if each.answers_for(side) and self.may_decide(each, question.unit))
        answers = (each.standing_answer(question) for each in deciding)
        return next(filter(None, answers), None)
