"""The widget that shows a battle: its board, bars, panels and log. It plays nothing."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from textual import events, getters
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from tactics.engine.board.cells import Cell, Point
from tactics.engine.history.events import Event, EventKind
from tactics.engine.history.steps import Step
from tactics.session.viewer import News
from tactics.ui.battle.hud import journeys
from tactics.ui.battle.hud.addon import Addon
from tactics.ui.battle.hud.animation import PACES, Animator
from tactics.ui.battle.hud.cards import cell_words
from tactics.ui.battle.hud.header import header
from tactics.ui.battle.hud.layout import Box, Room, arrange
from tactics.ui.battle.hud.log_lines import abridged, log_line, log_lines
from tactics.ui.battle.hud.mode import Mode
from tactics.ui.battle.hud.order_bar import turn_order
from tactics.ui.battle.hud.recap import recap
from tactics.ui.battle.hud.roster import roster
from tactics.ui.battle.hud.tips import crowded_out
from tactics.ui.battle.side_view import placement
from tactics.ui.battle.side_view.profile import Profile
from tactics.ui.battle.view import View
from tactics.ui.board.keys import tab_stop
from tactics.ui.board.threat_key import threat_key
from tactics.ui.board.widget import Board
from tactics.ui.styled_app import StyledApp
from tactics.ui.widgets.commands import BoundShortcut, key_bar
from tactics.ui.widgets.log import Log
from tactics.ui.widgets.panel import Panel, hang, status_line

_BORDERS = 4
_RECENT_STEPS = 40
_LOG_TITLE, _TIPS_TITLE = Content("Log"), Content("Just now")


class _Animation(NamedTuple):
    frames: Iterator[float]
    """Draws each frame as it is asked for, and gives the seconds for which it stays."""
    view: View
    steps: Sequence[Step]


class _Covered(Widget):
    """A container that its children fill. Textual would otherwise draw it under them at each cursor move."""

    BLANK = True


class Hud(_Covered):
    """Give it each moment with `show`. Its `mode`, and then its `addon`, say what goes in the panels."""

    app = getters.app(StyledApp)

    class Settled(Message):
        """It has caught up with the last moment that it was given, or has changed mode."""

    def __init__(self, news: News, shortcuts: Callable[[], Iterable[BoundShortcut]]) -> None:
        """`shortcuts` gives the screen's, for the hints."""
        super().__init__()
        self.view = View(news.game, news.game.viewer)
        self.steps = news.steps
        self.cursor: Cell = self.view.game.at(self.view.active).cell if self.view.active else (0, 0)
        self.pointing = False
        """Someone has moved the cursor since the battle last moved."""
        self.kept_aim: dict[int, int] = {}
        """By unit: the enemy that it was aiming at, if its last command was no attack."""
        self.message = Content()
        """Shown in the status line until the cursor or the battle moves on."""
        self.room = Room()
        self.skipping = False
        """Nothing is animated while this is set."""
        self.all_threats = False
        """Every cell that enemies threaten is shaded, and not only those in reach."""
        self._side_view_pinned = False
        """The side view comes first in the lower panel, until the mode changes."""
        self.mode = Mode(self)
        self.addon = Addon()
        self.board = Board(self.view.picture, id="board")
        self.battle_log = Log(self._log_lines, id="log")
        self._shortcuts = shortcuts
        self._animation: _Animation | None = None
        self._card_height, self._header_height = 0, 1
        self._acted_out: list[Event] = []
        self._drawn_from: dict[str, object] = {}
        self._panels = {name: Panel(id=name, classes="bar") for name in ("header", "order", "roster", "status", "keys")}
        self._panels |= {name: Panel(id=name, classes="box") for name in ("card", "preview")}

    def compose(self) -> ComposeResult:
        panels = self._panels
        yield from (panels["header"], panels["order"], panels["roster"], *self.addon.above)
        with _Covered(id="table"):
            yield self.board
            yield _Covered(panels["card"], panels["preview"], id="side")
            yield self.battle_log
        yield from (*self.addon.below, panels["status"], panels["keys"])

    def on_mount(self) -> None:
        self.battle_log.border_title = _LOG_TITLE
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw_cursor())
        self.rearrange()
        self.addon.opened()

    def on_resize(self) -> None:
        self.rearrange()
        self.call_after_refresh(lambda: self.mode.scroll_board())

    def on_log_resized(self) -> None:
        """The side view may be drawn over the log, for its old size."""
        self.redraw_cursor()

    def on_board_zoomed(self) -> None:
        self.rearrange()

    def rearrange(self) -> None:
        self._header_height = len(header(self.view, max(self.app.size.width - 2, 1)))
        self._panels["header"].styles.height = self._header_height
        self.room = arrange(self, self.board, self.view.picture, self.addon.reserved_lines + self._header_height - 1)
        self.addon.resized()
        self.redraw(self.cursor)

    # Modes

    def enter(self, mode: Mode) -> None:
        self.workers.cancel_node(self)
        if mode.recaps != self.mode.recaps:
            self.battle_log.refresh()
        self.mode, self.message, self.pointing = mode, Content(), False
        self._side_view_pinned = False
        self.cursor = self.addon.opening_cell(mode.opening_cell())
        mode.start()
        self.post_message(self.Settled())

    def withdraw(self, mode: Mode) -> None:
        """Change mode without drawing, because a new moment is about to be shown."""
        self.workers.cancel_node(self)
        self.mode = mode

    def start_work(self, group: str, work: Callable[[], Awaitable[None]]) -> None:
        """Run `work` in the background, in place of any other of its group, until the mode changes."""
        self.run_worker(work, group=group, exclusive=True)

    def after(self, seconds: float, do: Callable[[], object]) -> None:
        # Textual's own timer drops a call that is already late.
        asyncio.get_running_loop().call_later(seconds, self.call_later, do)

    @property
    def keys(self) -> dict[str, BoundShortcut]:
        """The screen's shortcuts, by their labels. The mode's own wins where an addon's has the same label."""
        return {each.label: each for each in reversed([*self.mode.shortcuts, *self._shortcuts()])}

    def hints(self, *labels: str) -> list[Content]:
        """Of those that this screen has: a distant player cannot undo or leave."""
        keys = self.keys
        return [keys[label].hint() for label in labels if label in keys]

    # Moments

    @property
    def animating(self) -> bool:
        return self._animation is not None

    def show(self, news: News, *, speed: float = 1, reading: bool = False, draws: bool = True) -> None:
        """Act out the new events, and then draw where they led. With `reading`, narration stays to be read.

        Without `draws`, if there is nothing to act out, drawing is left to the mode that the caller enters next.
        """
        self.finish()
        self.battle_log.cover((), _LOG_TITLE)
        view = View(news.game, news.game.viewer)
        pace = 0 if self.skipping else PACES[self.app.settings.animation] / speed
        paths, events = journeys.marching(view, news.events if pace else ())
        frames = self._act_out(Animator(self.view, view, reading=reading), paths, events, pace)
        self._animation = _Animation(frames, view, news.steps)
        self._next_frame(self._animation, draws)

    def finish(self, *, draws: bool = True) -> None:
        """Go to the end of the animation, if one is playing."""
        if (animation := self._animation) is not None:
            if bool(animation.view.game.grid.walls) != bool(self.view.game.grid.walls):
                self.call_later(self.rearrange)
            # A game is full of cycles, so all that was worked out for the old one would wait for a full collection.
            self.view.game.world.cache.clear()
            self.view, self.steps, self._animation, self._acted_out = animation.view, animation.steps, None, []
            self.message, self.pointing = Content(), False
            self.battle_log.show_newest()
            if draws:
                self.redraw(self.mode.arrived())
            self.post_message(self.Settled())

    def skip(self) -> None:
        """Finish this animation, and leave out those that follow it."""
        self.skipping = True
        self.finish()

    def _next_frame(self, animation: _Animation, draws: bool = True) -> None:
        if animation is not self._animation:
            return
        if (seconds := next(animation.frames, None)) is None:
            self.finish(draws=draws)
        else:
            self.after(seconds, partial(self._next_frame, animation))

    def _act_out(
        self, animator: Animator, paths: dict[int, list[Point]], happened: Iterable[Event], pace: float
    ) -> Iterator[float]:
        for frame in animator.march(paths) if paths else ():
            self._show_status(Content("The party moves."), Content.styled("any key skips", "$muted"))
            self.board.show(frame.picture, frame.focus)
            yield frame.seconds * pace
        for event in happened:
            self._acted_out.append(event)
            self.battle_log.show_newest()
            if event.kind is not EventKind.DETAIL:
                self._show_status(log_line(self.view, event), Content.styled("any key skips", "$muted"))
            for frame in animator.frames(event):
                self._show_roster(dict(animator.changed))
                self.board.show(frame.picture, frame.focus)
                yield frame.seconds * pace

    # Drawing

    def redraw(self, follow: Cell | None = None) -> None:
        """Bring everything up to date, scrolling the board to `follow`."""
        panels, width = self._panels, self.room.width
        if self._is_new("header", self.view, width, self._header_height):
            panels["header"].show(top := header(self.view, width))
            if len(top) != self._header_height:
                self.call_later(self.rearrange)
        self._show_roster({})
        title, lines = self.addon.card(self.mode.card())
        lines = [part for line in lines for part in hang(line, self.room.side)]
        panels["card"].show(lines, title)
        panels["preview"].set_class(self.mode.is_asking, "-asking")
        self._card_height = len(lines)
        self.redraw_cursor(follow)

    def redraw_cursor(self, follow: Cell | None = None) -> None:
        """Bring up to date only what depends on the cursor."""
        self.mode.prepare()
        if self._is_new("order", self.view, planned := self.mode.planned(), self.room.width):
            self._panels["order"].show([turn_order(self.view, planned, self.room.width)])
        title, lines = self.preview()
        wrapped = [part for line in lines for part in hang(line, self.room.side, 0)]
        self._show_preview(title, wrapped)
        self._panels["keys"].show([key_bar(self.addon.key_hints(self.mode.key_hints()), self.room.width)])
        if not self.animating:
            self.redraw_board(follow)
            self._show_status(self.message or self.mode.status(), cell_words(self.view, self.cursor))
        self.addon.redraw()

    def _show_roster(self, newer: dict[int, View]) -> None:
        if self._is_new("roster", self.view, self.room.width, newer):
            self._panels["roster"].show([roster(self.view, self.room.width, newer)])

    def _is_new(self, part: str, *inputs: object) -> bool:
        """Whether a part of the screen was last drawn from anything other than `inputs`."""
        before, self._drawn_from[part] = self._drawn_from.get(part), inputs
        return before != inputs

    def _show_preview(self, title: Content, text: list[Content]) -> None:
        course = None if self.animating else self.mode.course()
        # The log says what has just happened, so it gives way only once the player has turned to something else.
        turned_away = course and (self.pointing or course.chosen)
        # With no box around it, the side view would read as more rows of the board.
        log = self.battle_log.size if turned_away and self.battle_log.has_class("box") else None
        panel, profile = Size(self.room.side, self.preview_height), course and Profile(self.view, course)
        placed = placement.place(profile, self.app.palette, text, panel, log, pinned=self._side_view_pinned)
        self.battle_log.cover(placed.over_log, Content(placement.TITLE) if placed.over_log else _LOG_TITLE)
        hints = []
        if self._side_view_pinned and profile:
            hints.append(self.keys["side view"].hint("back"))
        elif placed.left_out:
            hints.append(self.keys["side view"].hint())
        if (cut_off := len(placed.panel) - self.preview_height) > 0:
            hints.append(self.keys["read"].hint(f"{cut_off} more"))
        self._panels["preview"].show(placed.panel, title, Content("  ").join(hints))

    def pin_side_view(self) -> None:
        self._side_view_pinned = not self._side_view_pinned
        self.say("" if self.mode.course() or not self._side_view_pinned else "Point at a move or a target to see it.")

    def redraw_board(self, follow: Cell | None = None) -> None:
        self.board.show(picture := self.addon.picture(self.mode.picture()), follow)
        is_shaded = picture.hazards and picture.hazards.rows
        self._panels["card"].show_footer(threat_key(self.app.palette) if is_shaded else Content())

    def preview(self) -> Box:
        """It starts with any tips that the log had no room for, until the player turns to something else."""
        title, lines = self.mode.preview()
        tips = self._crowded_out() if self.mode.has_room_for_tips and not self.pointing else []
        if tips:
            # Under the title of an attack, they would read as part of it.
            own_title = [Content.assemble(("── ", "$faint"), title)] * bool(title)
            title, lines = _TIPS_TITLE, [*log_lines(self.view, reversed(tips)), *own_title, *lines]
        return self.addon.preview((title, lines))

    @property
    def preview_height(self) -> int:
        return self.room.lines - self._card_height - _BORDERS

    def say(self, text: str, style: str = "$warning") -> None:
        self.message = Content.styled(text, style)
        self.redraw_cursor()

    def events_newest_first(self) -> Iterator[Event]:
        yield from reversed(self._acted_out)
        yield from (event for step in reversed(self.steps) for event in reversed(journeys.lines_of(step)))

    def _log_lines(self) -> Iterator[Content]:
        (width, height), left_out = self.battle_log.size, self._crowded_out()
        if height and self.mode.recaps and not self.animating:
            recent = [event for event in abridged(self._since_last_command(), height) if event not in left_out]
            yield from reversed(recap(self.view, recent, width, height, self._height_in_log))
        events = abridged(self.events_newest_first(), height)
        yield from log_lines(self.view, (event for event in events if event not in left_out))

    def _crowded_out(self) -> list[Event]:
        height, recent = self.battle_log.size.height, self._since_last_command()
        has_tips = height and any(event.kind is EventKind.NARRATION for event in recent)
        return crowded_out(abridged(recent, height), height, self._height_in_log) if has_tips else []

    def _height_in_log(self, event: Event) -> int:
        return len(hang(log_line(self.view, event), self.battle_log.size.width)) if event.text else 0

    def _since_last_command(self) -> list[Event]:
        """Newest first, with what that command did. Where no person plays, it goes back a few steps."""
        events = self._acted_out[::-1]
        for step in reversed(self.steps[-_RECENT_STEPS:]):
            events += reversed(journeys.lines_of(step))
            if step.by_person:
                break
        return events

    def _show_status(self, left: Content, right: Content) -> None:
        self._panels["status"].show([status_line(left, right, self.room.width)])

    # The cursor

    def move_cursor(self, cell: Cell, *, follow: bool = True) -> None:
        moved, self.cursor = cell != self.cursor, cell
        self.message, self.pointing = Content(), True
        if moved:
            self.mode.cursor_moved()
        self.redraw_cursor(cell if follow else None)

    def step_cursor(self, dx: int, dy: int) -> None:
        grid, (x, y) = self.view.game.grid, self.cursor
        self.move_cursor((min(max(x + dx, 0), grid.width - 1), min(max(y + dy, 0), grid.height - 1)))

    def cycle_cursor(self, by: int) -> None:
        if stops := self.addon.stops(self.mode.stops()):
            self.move_cursor(tab_stop(stops, self.cursor, by))

    def look_at(self, unit: int) -> None:
        if token := self.view.tokens.get(unit):
            self.move_cursor(token.cell)

    def on_board_hovered(self, message: Board.Hovered) -> None:
        self.mode.hovered(message.cell)

    def on_board_clicked(self, message: Board.Clicked) -> None:
        if self.animating:
            self.skip()
        elif self.screen.is_active and not self.addon.clicked(message.cell, message.button):
            self.mode.clicked(message.cell, message.button)

    def on_click(self, event: events.Click) -> None:
        # A press on the board has acted already, and may have begun this very animation.
        if self.animating and event.widget is not self.board:
            self.skip()
