"""The encounter editor's screen. It hands keys and the mouse to the tools, or to the mode that one has begun."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult

from tactics.engine.board.cells import Cell
from tactics.engine.errors import InputError
from tactics.files.drafts.draft_file import DraftFile
from tactics.ui.battle.dialogs.help import rules_page
from tactics.ui.board.keys import cursor_shortcuts, zoom_shortcuts
from tactics.ui.board.widget import RIGHT_BUTTON, Board
from tactics.ui.gm.editor.difficulty import DifficultyMeter
from tactics.ui.gm.editor.launch import launch
from tactics.ui.gm.editor.toolbar import Toolbar
from tactics.ui.gm.editor.tools import TOOLS
from tactics.ui.gm.editor.tools.kinds import MapTool, Tool, UnitTool
from tactics.ui.gm.editor.tools.pasting import paste
from tactics.ui.gm.editor.tools.roster import unsaved_sheets
from tactics.ui.gm.editor.tools.saving import confirm_leaving, offer_recovery, unsaved_drafts
from tactics.ui.gm.editor.tools.units import Carrying
from tactics.ui.gm.editor.view import EditorView
from tactics.ui.gm.editor.workspace import Workspace
from tactics.ui.look.screen import StyledScreen
from tactics.ui.widgets.commands import BoundShortcut, Shortcut
from tactics.ui.widgets.dialogs import choose
from tactics.ui.widgets.pages import Pages, shortcuts_page

_KEY_BAR = ("a", "p", "d", "u", "Ctrl+S", "q", "n", "U", "Tab", "Y")
"""As many as fit, in this order."""
_MOUSE = (
    ("Drag", "paints with the tool, or moves a unit"),
    ("Click", "on a unit, edits it; every label on screen can be clicked too"),
    ("Right click", "adds a unit, or lists what can be done with one"),
    ("Wheel", "scrolls the board (sideways with Shift or Ctrl)"),
)


class Editor(StyledScreen[None]):
    AUTO_FOCUS = ""

    def __init__(self, file: DraftFile, seed: int | None = None, tools: Sequence[Tool] = TOOLS) -> None:
        super().__init__()
        self.work = work = Workspace(file, self.app, self._redraw)
        self._seed = seed
        self._toolbar = Toolbar(work, [each for each in tools if isinstance(each, MapTool)])
        self._meter = DifficultyMeter(work)
        self.view = EditorView(work, self._toolbar, self._meter)
        self._tools = [self._guarded(each.on(work)) for each in tools if not isinstance(each, MapTool)]
        self._unit_tools = [self._guarded(each.on(work)) for each in tools if isinstance(each, UnitTool)]
        by_key = {each.key: each for each in self.shortcuts()}
        self._hints = [by_key[key].hint() for key in _KEY_BAR]
        self._pressed: Cell | None = None
        """Where the mouse button went down, while it is held."""
        self._in_view: Cell | None = None
        """The cell that the board last scrolled to, or that the mouse was on."""

    def compose(self) -> ComposeResult:
        yield self.view

    def on_mount(self) -> None:
        self._redraw()
        for find_unsaved in (unsaved_sheets, unsaved_drafts):
            offer_recovery(self.work, list(find_unsaved(self.work)))

    def on_resize(self) -> None:
        self._in_view = None
        self._redraw()

    def on_board_zoomed(self) -> None:
        self._redraw()

    def on_unmount(self) -> None:
        self._meter.stop()
        self.work.file.close()
        self.work.sheet_backup.release()

    def _redraw(self) -> None:
        moved, self._in_view = self.work.cursor != self._in_view, self.work.cursor
        self.view.show(self._hints, [each.hint() for each in self._unit_tools], follow=moved)

    # Keys

    def shortcuts(self) -> Iterator[BoundShortcut]:
        work = self.work
        yield Shortcut("p", "run", "Run the encounter", self.run_encounter)
        yield Shortcut("d", "difficulty", "Estimate its difficulty; again to stop", self._meter.toggle)
        yield from self._toolbar.shortcuts()
        yield Shortcut("space", "", "Use the tool; again to finish a shape", self._use, in_palette=False)
        yield Shortcut("enter", "", "The same; on a unit, edit it", self._confirm, in_palette=False)
        yield Shortcut("escape", "", "Back out", partial(work.set_mode, None), in_palette=False)
        yield from self._tools
        yield from cursor_shortcuts(lambda dx, dy: work.move_cursor((work.cursor[0] + dx, work.cursor[1] + dy)))
        yield from zoom_shortcuts(self.view.board)
        yield Shortcut("?", "help", "Help: keys and rules", self._help)
        yield Shortcut("q", "leave", "Leave", partial(self.before_leaving, self.leave))
        for piece in work.draft.pieces:
            yield Shortcut("", "", f"Go to {piece.name}", partial(work.move_cursor, piece.point.cell))

    def run_encounter(self) -> None:
        launch(self.work, self._seed, self._meter.stop)

    def _guarded(self, tool: BoundShortcut) -> BoundShortcut:
        """A tool that meets a faulty file, such as the roster, says so."""

        def use() -> None:
            try:
                tool.effect()
            except InputError as error:
                self.work.say(str(error))

        return replace(tool, effect=use)

    def _use(self) -> None:
        if self.work.mode:
            self.work.mode.finish()
        else:
            self._toolbar.begin(dab=True)

    def _confirm(self) -> None:
        if self.work.mode:
            self.work.mode.finish()
        elif self.work.piece and not self._toolbar.thin:
            self.action_press("e")
        else:
            self._toolbar.begin()

    def _help(self) -> None:
        pages = {
            "Keys": lambda: shortcuts_page(self.shortcuts(), _MOUSE),
            "Rules": lambda: rules_page(self.work.draft.book),
        }
        self.app.push_screen(Pages("Help", pages))

    def before_leaving(self, leave: Callable[[], None]) -> None:
        confirm_leaving(self.work, leave)

    def on_paste(self, event: events.Paste) -> None:
        paste(self.work, event.text)

    # The mouse

    def action_look_at(self, x: int, y: int) -> None:
        self.work.move_cursor((x, y))

    def _point_at(self, cell: Cell, across: Cell) -> None:
        """The board does not scroll under the mouse, and a run of wall keeps to the side on which it began."""
        self._in_view = cell
        if self.work.mode is None:
            self.work.side = across[0] - cell[0], across[1] - cell[1]
        self.work.move_cursor(cell)

    def on_board_clicked(self, message: Board.Clicked) -> None:
        work = self.work
        self._point_at(message.cell, message.across)
        if message.button == RIGHT_BUTTON and work.piece and not work.mode:
            choose(self, work.piece.name, "", {each.help: each.effect for each in self._unit_tools})
        elif message.button == RIGHT_BUTTON:
            self.action_press("escape" if work.mode else "a")
        elif work.mode:
            work.mode.finish()
        else:
            self._pressed = message.cell
            if work.piece and not self._toolbar.thin:
                work.set_mode(Carrying(work, work.piece))
            else:
                self._toolbar.begin()

    def on_board_hovered(self, message: Board.Hovered) -> None:
        if not message.dragging:
            # The button may have come up beyond the board's edge.
            self.on_board_released()
        self._point_at(message.cell, message.across)

    def on_board_released(self) -> None:
        work, pressed, self._pressed = self.work, self._pressed, None
        if pressed is None or work.mode is None:
            return
        if isinstance(work.mode, Carrying) and work.cursor == pressed:
            self.action_press("e")
            return
        work.mode.finish()
        # A unit that cannot be dropped here goes back, and the reason stays on screen.
        work.mode = None
        self._redraw()
