"""The battle screen with a coach. It forbids nothing: the coach follows whatever the player does."""

from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from tactics.engine.board.cells import Cell, parse_point
from tactics.engine.commands.questions import Question
from tactics.files.records import Win
from tactics.ui.battle.planning.planner import Planner
from tactics.ui.board.picture import Layer, Overlay, Picture, Sprite, Tone
from tactics.ui.missions.screen import MissionScreen
from tactics.ui.tutorial.coach import Coach
from tactics.ui.tutorial.course import Course, Moment, Stage, course_for

_TICKED = "lessons"
"""The note in the save that lists the lessons which were skipped, or passed by looking."""


class TutorialScreen(MissionScreen):
    EXTRA_LINES = Coach.HEIGHT
    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "skip_lesson", "Skip this lesson")]

    @cached_property
    def course(self) -> Course:
        course = course_for(self.mission, self.battle.game.scenario)
        assert course is not None
        return course

    @cached_property
    def coach(self) -> Coach:
        return Coach()

    @property
    def stage(self) -> Stage:
        return self.course.stage(self.steps, self.view.game, self._ticked)

    @property
    def marked(self) -> Cell | None:
        """The cell, or the unit's cell, that the lesson is about."""
        lesson, game = self.stage.lesson, self.view.game
        if lesson.cell:
            return parse_point(lesson.cell).cell
        return next((at.cell for unit, at in game.units.standing().items() if game.name(unit) == lesson.unit), None)

    @property
    def _ticked(self) -> list[str]:
        return self.journal.notes.get(_TICKED, "").splitlines()

    def on_mount(self) -> None:
        self.mount(self.coach, before="#table")

    # Following the player

    def redraw_cursor(self, follow: Cell | None = None) -> None:
        super().redraw_cursor(follow)
        stage = self.stage
        actions = {name: each.action for key, each in self._bindings for name in (key, each.key_display or key)}
        self.coach.teach(self.course, stage, self.course.words(stage.lesson, self._moments(stage)), actions)

    def _moments(self, stage: Stage) -> list[Moment]:
        planner, cell = self.planner, stage.lesson.cell
        if planner is None:
            return [Moment.ASKED] if self.prompt else [Moment.OVER] if self.view.game.outcome else []
        if planner.chosen and planner.chosen.attack:
            return [Moment.AIMING]
        moments = {
            Moment.POINTING: self.cursor == self.marked,
            Moment.HIGH: cell is not None and planner.altitude >= parse_point(cell).z,
            Moment.ASTRAY: stage.astray,
        }
        return [moment for moment, holds in moments.items() if holds]

    def picture(self) -> Picture:
        picture = super().picture()
        if self.planner is None or (marked := self.marked) is None:
            return picture
        x, y = marked
        arrows = Sprite((x - 1, y), " ▶", Tone.GOOD), Sprite((x + 1, y), "◀ ", Tone.GOOD)
        glow = Overlay(Layer.GOAL, frozenset([marked]))
        return replace(picture, overlays=(*picture.overlays, glow), sprites=(*picture.sprites, *arrows))

    def opening_cell(self, planner: Planner) -> Cell:
        """In a lesson on moving, Enter must not start an attack."""
        return planner.game.at(planner.unit).cell if self.stage.lesson.cell else super().opening_cell(planner)

    def stops(self) -> list[Cell]:
        return list(dict.fromkeys((*filter(None, [self.marked]), *super().stops())))

    def standing_answer(self, question: Question) -> str | None:
        """No standing order applies until the player has seen a prompt."""
        untaught = any(deed.answers for each in self.course.lessons[self.stage.place :] for deed in each.passed)
        return None if untaught else super().standing_answer(question)

    def action_inspect(self, unit: int | None = None) -> None:
        lesson, unit = self.stage.lesson, unit or self.view.unit_at(self.cursor)
        if lesson.inspect and unit and self.view.game.name(unit) == lesson.unit:
            self.action_skip_lesson()
        super().action_inspect(unit)

    def action_skip_lesson(self) -> None:
        if (stage := self.stage).skippable:
            self.journal.note(**{_TICKED: "\n".join((*self._ticked, stage.lesson.title))})
            self.redraw_cursor()

    # The end

    @property
    def next_level(self) -> str | None:
        return None

    def praise(self, win: Win, before: Win | None, level: str) -> Content:
        return Content.styled(self.course.farewell, "bold")
