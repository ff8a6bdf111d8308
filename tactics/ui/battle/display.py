"""A screen that shows a battle and lets one look around it, but plays nothing."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.geometry import clamp

from tactics.engine.board.cells import Cell
from tactics.engine.game import Game
from tactics.engine.history.events import Event, EventKind
from tactics.engine.history.steps import Step
from tactics.ui.battle.dialogs.help import BRIEFING, KEYS, RULES, briefing, help_pages
from tactics.ui.battle.dialogs.sheet import sheet_pages
from tactics.ui.battle.hud import bars
from tactics.ui.battle.hud.animation import PACES, Stage
from tactics.ui.battle.hud.cards import cell_words, unit_card, unit_title
from tactics.ui.battle.hud.layout import Room, arrange
from tactics.ui.battle.hud.log_lines import abridged, log_line, log_lines
from tactics.ui.battle.view import View
from tactics.ui.board.keys import CURSOR_KEYS
from tactics.ui.board.picture import Picture
from tactics.ui.board.widget import Board
from tactics.ui.look.screen import StyledScreen
from tactics.ui.menu.settings import SettingsDialog
from tactics.ui.widgets.commands import Findable
from tactics.ui.widgets.log import Log, LogDialog
from tactics.ui.widgets.pages import Pages, TextPage
from tactics.ui.widgets.panel import Panel, flow, hang, key_hint, spread

Box = tuple[Content, list[Content]]
"""A panel's title and lines."""

_BORDERS = 4


class BattleDisplay(StyledScreen[None]):
    """Call `show` to jump to a moment, or `act_out` to animate a step into one.

    A subclass changes what is drawn by overriding `picture`, `card`, `preview`, `status` and `key_hints`, and adds
    widgets of its own in `compose_extras`.
    """

    AUTO_FOCUS = ""
    EXTRA_LINES: ClassVar[int] = 0
    """The height of a subclass's own widgets, which the board and panels must leave free."""
    MOUSE: ClassVar[tuple[tuple[str, str], ...]] = (
        ("Wheel", "scrolls the board (sideways with Shift or Ctrl) and the log"),
        ("Labels", "every action, key label, name and ◂ ▸ on screen can be clicked"),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *CURSOR_KEYS,
        Binding("tab", "cycle(1)", "Next target; with Shift, the one before", key_display="Tab"),
        Binding("shift+tab", "cycle(-1)"),
        Binding("i", "inspect", "Inspect a unit: its sheet, actions and odds"),
        Binding("z", "read_preview", "Read all of the lower panel"),
        Binding("v", "read_log", "Read the whole log"),
        Binding("b", "briefing", "Briefing and objectives"),
        Binding("s", "settings", "Settings and standing orders"),
        Binding("question_mark", "help", "Help: keys, symbols and rules", key_display="?"),
        Binding("q", "leave", "Leave"),
    ]

    def __init__(self, game: Game, viewer: str | None, steps: Sequence[Step] = ()) -> None:
        super().__init__()
        self.view = View(game, viewer)
        self.steps = steps
        """The steps that the log tells of."""
        self.cursor: Cell = self.view.game.at(self.view.active).cell if self.view.active else (0, 0)
        self.message = Content()
        """Shown in the status line until the cursor or the battle moves on."""
        self.room = Room()
        self.animating = False
        self.skipping = asyncio.Event()
        """Set by any key during an animation. Later ones are skipped too, until it is cleared."""
        self.board = Board(self.view.picture, id="board")
        self._card_height = 0
        self._told: list[Event] = []
        self._log = Log(self._story, id="log")
        self._panels = {name: Panel(id=name, classes="bar") for name in ("header", "order", "roster", "status", "keys")}
        self._panels |= {name: Panel(id=name, classes="box") for name in ("card", "preview")}

    def compose(self) -> ComposeResult:
        panels = self._panels
        yield from (panels["header"], panels["order"], panels["roster"])
        with Container(id="table"):
            yield self.board
            yield Vertical(panels["card"], panels["preview"], id="side")
            yield self._log
        yield from self.compose_extras()
        yield from (panels["status"], panels["keys"])

    def compose_extras(self) -> ComposeResult:
        """Widgets that go under the board, across the screen."""
        return ()

    def on_mount(self) -> None:
        self._log.border_title = Content("Log")
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        self.room = arrange(self, self.view.game.grid, self.EXTRA_LINES)
        self.redraw(self.cursor)

    # What is shown

    def show(self, game: Game, viewer: str | None, steps: Sequence[Step]) -> None:
        self._settle(View(game, viewer), steps)

    async def act_out(self, happened: Iterable[Event], game: Game, viewer: str | None, steps: Sequence[Step]) -> None:
        """Animate events from what is shown now, and then `show` the game that they led to."""
        after, steps = View(game, viewer), list(steps)
        stage, pace = Stage(self.view, after, reading=self.moves_on()), self.pace()
        self.animating = True
        try:
            for event in happened if pace else ():
                if event.shown_to(self.view.viewer) and not self.skipping.is_set():
                    await self._act_out_event(stage, event, pace)
        finally:
            self.animating = False
        self._settle(after, steps)

    def pace(self) -> float:
        """How long animations take, against the usual; 0 for none."""
        return PACES[self.app.settings.animation]

    def moves_on(self) -> bool:
        """Whether more will follow what is being acted out, without waiting for a person."""
        return False

    async def _act_out_event(self, stage: Stage, event: Event, pace: float) -> None:
        self._told.append(event)
        self._log.show_newest()
        if event.kind is not EventKind.DETAIL:
            self._show_status(log_line(self.view, event), Content.styled("any key skips", "$muted"))
        for frame in stage.frames(event):
            self._panels["roster"].show([bars.roster(self.view, self.room.width, stage.changed)])
            self.board.show(frame.picture, frame.focus)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.skipping.wait(), frame.seconds * pace)
                return

    def _settle(self, view: View, steps: Sequence[Step]) -> None:
        self.view, self.steps, self._told, self.message = view, steps, [], Content()
        self._log.show_newest()
        self.redraw()

    def redraw(self, follow: Cell | None = None) -> None:
        """Bring everything up to date, scrolling the board to `follow`."""
        panels, width = self._panels, self.room.width
        panels["header"].show([bars.header(self.view, width)])
        panels["order"].show([bars.turn_order(self.view)])
        panels["roster"].show([bars.roster(self.view, width)])
        title, lines = self.card()
        panels["card"].show(lines, title)
        self._card_height = len(lines)
        self.redraw_cursor(follow)

    def redraw_cursor(self, follow: Cell | None = None) -> None:
        """Bring up to date only what depends on the cursor."""
        title, lines = self.preview()
        wrapped = [part for line in lines for part in hang(line, self.room.side, 0)]
        cut_off = len(wrapped) - self.preview_height
        self._panels["preview"].show(
            wrapped, title, key_hint("z", f"{cut_off} more", "read_preview") if cut_off > 0 else None
        )
        always = Content("  ").join([key_hint("^P", "more", "app.command_palette"), key_hint("?", "help", "help")])
        hints = flow(self.key_hints(), self.room.width - always.cell_length - 2) or [Content()]
        self._panels["keys"].show([spread(hints[0], always, self.room.width)])
        if not self.animating:
            self.board.show(self.picture(), follow)
            self._show_status(self.message or self.status(), cell_words(self.view, self.cursor))

    @property
    def preview_height(self) -> int:
        return self.room.lines - self._card_height - _BORDERS

    def _show_status(self, left: Content, right: Content) -> None:
        fits = left.cell_length + right.cell_length < self.room.width
        self._panels["status"].show([spread(left, right, self.room.width) if fits else left])

    def say(self, text: str, style: str = "$warning") -> None:
        self.message = Content.styled(text, style)
        self.redraw_cursor()

    def picture(self) -> Picture:
        return replace(self.view.picture, cursor=self.cursor)

    def card(self) -> Box:
        """The upper panel: the unit whose slot it is."""
        if (unit := self.view.active) is None:
            return Content(self.view.game.scenario.title), [Content.styled(self.view.game.book.title, "$muted")]
        return unit_title(self.view, unit), unit_card(self.view, unit, self.room.side)

    def preview(self) -> Box:
        """The lower panel: what is under the cursor."""
        if (unit := self.view.unit_at(self.cursor)) is None or unit == self.view.active:
            return Content("Briefing"), list(briefing(self.view))
        return unit_title(self.view, unit), unit_card(self.view, unit, self.room.side)

    def status(self) -> Content:
        return Content()

    def key_hints(self) -> list[Content]:
        """The most needed first: those that do not fit are left out."""
        return [key_hint("i", "inspect", "inspect"), key_hint("q", "leave", "leave"), key_hint("v", "log", "read_log")]

    def _newest_first(self) -> Iterator[Event]:
        yield from reversed(self._told)
        yield from (event for step in reversed(self.steps) for event in reversed(step.events))

    def _story(self) -> Iterator[Content]:
        return log_lines(self.view, abridged(self._newest_first(), self._log.size.height))

    # Looking around

    def on_key(self, event: events.Key) -> None:
        if self.animating:
            self.skipping.set()
            event.stop()

    def on_mouse_down(self) -> None:
        if self.animating:
            self.skipping.set()

    def move_cursor(self, cell: Cell, *, follow: bool = True) -> None:
        self.cursor, self.message = cell, Content()
        self.redraw_cursor(cell if follow else None)

    def stops(self) -> list[Cell]:
        """The cells that Tab goes round."""
        return [point.cell for point in self.view.game.units.standing().values()]

    def on_board_hovered(self, message: Board.Hovered) -> None:
        self.hovered(message.cell)

    def on_board_clicked(self, message: Board.Clicked) -> None:
        self.clicked(message.cell, message.button)

    def hovered(self, cell: Cell) -> None:
        self.move_cursor(cell, follow=False)

    def clicked(self, cell: Cell, button: int) -> None:
        self.move_cursor(cell, follow=False)
        if self.view.unit_at(cell) is not None:
            self.action_inspect()

    def action_step(self, dx: int, dy: int) -> None:
        grid, (x, y) = self.view.game.grid, self.cursor
        self.move_cursor((clamp(x + dx, 0, grid.width - 1), clamp(y + dy, 0, grid.height - 1)))

    def action_cycle(self, by: int) -> None:
        if stops := self.stops():
            place = stops.index(self.cursor) + by if self.cursor in stops else min(by, 0)
            self.move_cursor(stops[place % len(stops)])

    def action_look_at(self, unit: int) -> None:
        if token := self.view.tokens.get(unit):
            self.move_cursor(token.cell)

    def action_inspect(self, unit: int | None = None) -> None:
        if (unit := unit or self.view.unit_at(self.cursor) or self.view.active) in self.view.tokens and unit:
            self.app.push_screen(sheet_pages(self.view, unit))

    def action_read_preview(self) -> None:
        title, lines = self.preview()
        self.app.push_screen(Pages(title.plain, {"": lambda: TextPage(lines)}))

    def action_read_log(self) -> None:
        self.app.push_screen(LogDialog(lambda: log_lines(self.view, self._newest_first())))

    def action_help(self, page: int = KEYS) -> None:
        self.app.push_screen(help_pages(self.view, self.steps, self, self.MOUSE, page))

    def action_briefing(self) -> None:
        self.action_help(BRIEFING)

    def action_settings(self) -> None:
        self.app.push_screen(self.settings_dialog())

    def settings_dialog(self) -> SettingsDialog:
        return SettingsDialog(self.view.game.book.reaction_kinds)

    def action_leave(self) -> None:
        self.app.leave(self)

    def findable(self) -> Iterator[Findable]:
        yield Findable(f"Rules of {self.view.game.book.title}", f"help({RULES})")
        yield from (Findable(f"Inspect {self.view.game.name(unit)}", f"inspect({unit})") for unit in self.view.tokens)
