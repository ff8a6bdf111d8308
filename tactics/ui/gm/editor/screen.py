"""The encounter editor: its mouse, its help, and the keys that try an encounter out."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.worker import Worker

from tactics.engine.board.cells import Cell
from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form
from tactics.files.drafts.draft import Draft
from tactics.files.drafts.draft_file import DraftFile
from tactics.files.scenarios.warnings import unanswered
from tactics.ui.battle.dialogs.help import key_page, rules_page
from tactics.ui.board.widget import Board
from tactics.ui.gm.editor.casting import UNIT_COMMANDS
from tactics.ui.gm.editor.difficulty import BATCHES, Estimate, estimate
from tactics.ui.gm.editor.filing import Filing
from tactics.ui.gm.editor.launch import launch_form, launched
from tactics.ui.gm.form.dialog import FormDialog
from tactics.ui.gm.form.state import FormState
from tactics.ui.gm.run.table import new_table
from tactics.ui.widgets.commands import Findable
from tactics.ui.widgets.dialogs import ask, choose
from tactics.ui.widgets.pages import Pages
from tactics.ui.widgets.panel import key_hint

_RIGHT_BUTTON = 3
_MOST_WARNINGS = 3
_MOUSE = (
    ("Drag", "paints with the tool, or moves a unit"),
    ("Click", "on a unit, edits it; every label on screen can be clicked too"),
    ("Right click", "adds a unit, or lists what can be done with one"),
    ("Wheel", "scrolls the board (sideways with Shift or Ctrl)"),
)


class Editor(Filing):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "run", "Run the encounter"),
        Binding("d", "difficulty", "Estimate its difficulty; again to stop"),
        Binding("question_mark", "help", "Help: keys and rules", key_display="?"),
    ]

    def __init__(self, file: DraftFile, seed: int | None = None) -> None:
        super().__init__(file)
        self._seed = seed
        self._pressed: Cell | None = None
        """Where the mouse button went down, while it is held."""
        self._estimating: Worker[None] | None = None
        self._estimated: Draft | None = None
        self._findings: list[Content] = []
        self._warnings: list[Content] = []

    # The mouse

    def on_board_clicked(self, message: Board.Clicked) -> None:
        self.move_cursor(message.cell, follow=False)
        if message.button == _RIGHT_BUTTON:
            self._offer_commands()
        elif self.carried or self.origin is not None:
            self.action_dab()
        else:
            self._pressed = message.cell
            (self.action_move if self.piece else self.begin)()

    def on_board_hovered(self, message: Board.Hovered) -> None:
        if not message.dragging:
            # The button may have come up beyond the board's edge.
            self.on_board_released()
        self.move_cursor(message.cell, follow=False)

    def on_board_released(self) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is None:
            return
        if self.carried and self.cursor == pressed:
            self.action_edit()
        elif self.carried:
            self.put_down()
            self.let_go()
            self.redraw_cursor(follow=False)
        else:
            self.finish()

    def _offer_commands(self) -> None:
        if self.let_go():
            self.redraw_cursor(follow=False)
        elif piece := self.piece:
            commands = {text: partial(self.call_later, self.run_action, action) for _, action, text in UNIT_COMMANDS}
            choose(self, piece.name, "", commands)
        else:
            self.action_add()

    # Trying it out

    def action_run(self) -> None:
        self.let_go()
        try:
            scenario = self.draft.scenario()
        except InputError as error:
            self.say(f"It cannot run yet: {str(error).removeprefix('units: ')}")
            return

        def start(choices: Form) -> None:
            self._stop_estimating()
            self.app.open(lambda: new_table(launched(scenario, choices), self._seed))

        state = FormState(launch_form(scenario), {})
        dialog = FormDialog(f"Run {scenario.title}", state, self.context._replace(book=None), bool, done="Run")
        dialog.place = len(dialog.rows)
        ask(self, dialog, start)

    def action_difficulty(self) -> None:
        if not self._stop_estimating():
            self._estimated, self._findings, self._warnings = self.draft, [], []
            self._estimating = self.run_worker(self._estimate, group="difficulty")
        self.redraw()

    def _stop_estimating(self) -> bool:
        worker, self._estimating = self._estimating, None
        if worker is not None:
            worker.cancel()
        return worker is not None

    async def _estimate(self) -> None:
        def show(result: Estimate) -> None:
            self._findings = result.lines(self.side_width)
            self.redraw()

        try:
            if (game := self.draft.game) and len(self.draft.sides) > 1:
                self._warnings = [Content.styled(f"! {each}", "$warning") for each in unanswered(game)[:_MOST_WARNINGS]]
            await estimate(self.file, self.app.settings.ai, show)
        except InputError as error:
            self.say(f"There is no estimate: {str(error).removeprefix('units: ')}")
        self._estimating = None
        self.redraw()

    # What is shown

    def overview(self) -> list[Content]:
        if self._estimated is not self.draft:
            self._stop_estimating()
            return super().overview()
        working = (
            [Content(f"Playing {sum(BATCHES)} battles… ") + key_hint("d", "stops", "difficulty")]
            if self._estimating
            else []
        )
        findings = [*self._findings, *working, *self._warnings]
        return [*findings, *[Content()] * bool(findings), *super().overview()]

    def advice(self) -> list[Content]:
        return [
            key_hint("M", "makes or imports a map, or paint one: pick a terrain and a tool above, then Space or drag."),
            key_hint("a", "adds a unit at the cursor."),
            key_hint("d", "has the AI play it out, and says how hard it is."),
            key_hint("p", "runs it."),
        ]

    def key_hints(self) -> list[Content]:
        return [
            key_hint("a", "add unit", "add"),
            key_hint("p", "run", "run"),
            key_hint("d", "difficulty", "difficulty"),
            key_hint("u", "undo", "undo"),
            key_hint("^S", "save", "save"),
            key_hint("q", "leave", "leave"),
            key_hint("U", "redo", "redo"),
            key_hint("Tab", "next unit", "cycle(1)"),
            key_hint("Y", "roster", "roster"),
        ]

    def action_help(self) -> None:
        pages = {"Keys": lambda: key_page(self, _MOUSE), "Rules": lambda: rules_page(self.draft.book)}
        self.app.push_screen(Pages("Help", pages))

    def findable(self) -> Iterator[Findable]:
        yield Findable("Generate a battlefield", "generate")
        yield Findable("Pick a ready-made map", "pick_map")
        yield Findable("Import a map", "import_map")
        yield Findable("Resize the map", "resize")
        yield from (
            Findable(f"Go to {piece.name}", f"look_at({place})") for place, piece in enumerate(self.draft.pieces)
        )
