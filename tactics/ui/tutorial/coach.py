"""The coach on a battle screen. It forbids nothing: it follows whatever the player does."""

from collections.abc import Callable
from dataclasses import replace

from textual.content import Content

from tactics.engine.board.cells import Cell, parse_point
from tactics.ui.battle.hud.addon import Addon
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.battle.modes.commanding import Commanding
from tactics.ui.board.picture import Layer, Overlay, Picture, Sprite, Tone
from tactics.ui.tutorial.course import Course, CourseProgress, ScreenState
from tactics.ui.tutorial.panel import CoachPanel
from tactics.ui.widgets.commands import Shortcut


class Coach(Addon):
    reserved_lines = CoachPanel.HEIGHT

    def __init__(self, course: Course, hud: Hud, ticked: list[str], keep: Callable[[list[str]], object]) -> None:
        """`ticked` has the titles of the lessons that were skipped, or passed by looking. `keep` saves them."""
        self._course, self._hud, self._ticked, self._keep = course, hud, ticked, keep
        self._panel = CoachPanel()
        self._skip = Shortcut("n", "skip this lesson", "Skip this lesson", self._skip_lesson)
        self.above, self.shortcuts = [self._panel], [self._skip]

    @property
    def progress(self) -> CourseProgress:
        return self._course.progress(self._hud.steps, self._hud.view.game, self._ticked)

    @property
    def _marked(self) -> Cell | None:
        """The cell, or the unit's cell, that the lesson is about."""
        lesson, game = self.progress.lesson, self._hud.view.game
        if lesson.cell:
            return parse_point(lesson.cell).cell
        return next((at.cell for unit, at in game.units.standing().items() if game.name(unit) == lesson.unit), None)

    def redraw(self) -> None:
        progress = self.progress
        skip = self._skip.hint() if progress.skippable else Content()
        self._panel.teach(self._course, progress, self._course.words(progress.lesson, self._moments(progress)), skip)

    def _moments(self, progress: CourseProgress) -> list[ScreenState]:
        mode, cell = self._hud.mode, progress.lesson.cell
        if not isinstance(mode, Commanding):
            return [ScreenState.ASKED] if mode.is_asking else [ScreenState.OVER] if self._hud.view.game.outcome else []
        if mode.planner.chosen and mode.planner.chosen.attack:
            return [ScreenState.AIMING]
        moments = {
            ScreenState.POINTING: self._hud.cursor == self._marked,
            ScreenState.HIGH: cell is not None and mode.planner.altitude >= parse_point(cell).z,
            ScreenState.ASTRAY: progress.astray,
        }
        return [moment for moment, holds in moments.items() if holds]

    def picture(self, picture: Picture) -> Picture:
        if not isinstance(self._hud.mode, Commanding) or (marked := self._marked) is None:
            return picture
        x, y = marked
        arrows = Sprite((x - 1, y), " ▶", Tone.GOOD), Sprite((x + 1, y), "◀ ", Tone.GOOD)
        glow = Overlay(Layer.GOAL, frozenset([marked]))
        return replace(picture, overlays=(*picture.overlays, glow), sprites=(*picture.sprites, *arrows))

    def opening_cell(self, cell: Cell) -> Cell:
        """In a lesson on moving, Enter must not start an attack."""
        moving = isinstance(self._hud.mode, Commanding) and self.progress.lesson.cell
        return self._hud.view.tokens[self._hud.view.active].cell if moving and self._hud.view.active else cell

    def stops(self, stops: list[Cell]) -> list[Cell]:
        return list(dict.fromkeys((*filter(None, [self._marked]), *stops)))

    def allows_standing_orders(self) -> bool:
        """None applies until the player has seen a prompt."""
        return not any(task.answers for each in self._course.lessons[self.progress.place :] for task in each.passed)

    def inspected(self, unit: int) -> None:
        if (lesson := self.progress.lesson).inspect and self._hud.view.game.name(unit) == lesson.unit:
            self._skip_lesson()

    def _skip_lesson(self) -> None:
        if (progress := self.progress).skippable:
            self._ticked.append(progress.lesson.title)
            self._keep(self._ticked)
            self._hud.redraw_cursor()
