"""The editor's screen: a draft on a board, a cursor, and undo."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import clamp

from tactics.engine.board.cells import Cell
from tactics.engine.errors import InputError
from tactics.files.drafts.draft import Draft, Piece
from tactics.files.drafts.draft_file import DraftFile
from tactics.ui.board.keys import CURSOR_KEYS
from tactics.ui.board.picture import Picture
from tactics.ui.board.widget import Board, board_size
from tactics.ui.gm.editor import panels
from tactics.ui.gm.form.suggestions import Suggestions
from tactics.ui.gm.form.wording import printable
from tactics.ui.look.screen import StyledScreen
from tactics.ui.widgets.panel import Panel, flow, key_hint, spread
from tactics.ui.widgets.wrapping_panel import WrappingPanel

_NARROWEST_SIDE, _WIDEST_SIDE = 32, 52
_FRAME = 4


class Canvas(StyledScreen[None]):
    """Subclasses add tools, and show them through `picture`, `toolbars`, `status` and `key_hints`."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *CURSOR_KEYS,
        Binding("tab", "cycle(1)", "Next unit", key_display="Tab", show=False),
        Binding("shift+tab", "cycle(-1)"),
        Binding("u,ctrl+z", "undo", "Undo", key_display="u"),
        Binding("U,ctrl+y", "redo", "Redo", key_display="U"),
    ]

    def __init__(self, file: DraftFile) -> None:
        super().__init__()
        self.file = file
        grid, pieces = file.draft.grid, file.draft.pieces
        self.cursor: Cell = pieces[0].point.cell if pieces else (grid.width // 4, grid.height // 2)
        self.message = Content()
        self.board = Board()
        self.side_width = _NARROWEST_SIDE - _FRAME
        self._panels = {
            name: Panel(id=name, classes="bar") for name in ("header", "palette", "tools", "status", "keys")
        }
        self._panels |= {name: WrappingPanel(id=name, classes="box") for name in ("card", "overview")}
        self._panels["parts"] = Panel(id="parts")
        self._scenery: tuple[Draft, Picture] | None = None

    @property
    def draft(self) -> Draft:
        return self.file.draft

    @property
    def piece(self) -> Piece | None:
        return self.draft.piece_at(self.cursor)

    @property
    def context(self) -> Suggestions:
        draft = self.draft
        if (game := draft.game) is None:
            return Suggestions(draft.book, draft.names, draft.sides)
        triggers = [each.name for each in game.scenario.triggers if each.name]
        rulings = [ruling for unit in list(game.units.on_board())[:1] for ruling in game.book.gm.rulings(game, unit)]
        return Suggestions(draft.book, draft.names, draft.sides, triggers, rulings)

    def compose(self) -> ComposeResult:
        each = self._panels
        yield from (each["header"], each["palette"], each["tools"])
        yield Horizontal(self.board, Vertical(each["overview"], each["card"], each["parts"], id="side"))
        yield from (each["status"], each["keys"])

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    # What is shown

    def redraw(self) -> None:
        draft, each, width = self.draft, self._panels, self.app.size.width
        side = clamp(width - board_size(draft.grid)[0] - 1, _NARROWEST_SIDE, _WIDEST_SIDE)
        self.query_one("#side").styles.width, self.side_width = side, side - _FRAME
        self.cursor = self.on_map(self.cursor)
        each["header"].show([panels.header(self.file, max(width - 2, 1))])
        each["overview"].show(self.overview(), Content("Encounter"))
        each["parts"].show(panels.parts(draft, self.side_width))
        self.redraw_cursor()

    def redraw_cursor(self, *, follow: bool = True) -> None:
        each, width = self._panels, max(self.app.size.width - 2, 1)
        self.board.show(self.picture(), self.cursor if follow else None)
        for name, line in zip(("palette", "tools"), self.toolbars(), strict=False):
            each[name].show([line])
        if piece := self.piece:
            each["card"].show(panels.piece_lines(self.draft, piece), panels.piece_title(self.draft, piece))
        else:
            each["card"].show(self.advice(), Content("How to"))
        left, right = self.message or self.status(), panels.cell_words(self.draft, self.cursor)
        each["status"].show([spread(left, right, width) if left.cell_length + right.cell_length < width else left])
        always = Content("  ").join([key_hint("^P", "more", "app.command_palette"), key_hint("?", "help", "help")])
        hints = flow(self.key_hints(), width - always.cell_length - 2) or [Content()]
        each["keys"].show([spread(hints[0], always, width)])

    def picture(self) -> Picture:
        draft = self.draft
        if self._scenery is None or self._scenery[0] is not draft:
            tokens = tuple(panels.token(draft, piece) for piece in sorted(draft.pieces, key=lambda p: not p.reserve))
            self._scenery = draft, Picture(draft.grid, tokens, panels.zones(draft))
        scenery = self._scenery[1]
        return Picture(scenery.grid, scenery.tokens, scenery.overlays, cursor=self.cursor)

    def overview(self) -> list[Content]:
        return list(panels.overview(self.draft, self.side_width))

    def advice(self) -> list[Content]:
        return []

    def toolbars(self) -> list[Content]:
        return []

    def status(self) -> Content:
        return Content()

    def key_hints(self) -> list[Content]:
        return []

    def say(self, text: str, style: str = "$warning") -> None:
        self.message = Content.styled(printable(text.replace("\n", "; ")), style)
        self.redraw_cursor(follow=False)

    # Editing

    def take(self, draft: Draft, what: str) -> None:
        """Raises InputError. `what` reads as "painting the map"."""
        self.file.take(draft, what)
        self.message = Content()
        self.redraw()

    def attempt(self, edit: Callable[[], Draft], what: str) -> bool:
        """Make an edit, or say why not."""
        try:
            self.take(edit(), what)
        except InputError as error:
            self.say(f"Nothing was changed: {error}")
            return False
        return True

    def let_go(self) -> bool:
        """Drop whatever is half done. Returns whether there was anything."""
        return False

    def action_undo(self) -> None:
        self._travel(self.file.undo, "Undid")

    def action_redo(self) -> None:
        self._travel(self.file.redo, "Redid")

    def _travel(self, go: Callable[[], str], verb: str) -> None:
        try:
            self.message = Content() if self.let_go() else Content.styled(f"{verb} {go()}.", "$muted")
        except InputError as error:
            self.message = Content.styled(f"{str(error).capitalize()}.", "$warning")
        self.redraw()

    # The cursor

    def on_map(self, cell: Cell) -> Cell:
        return clamp(cell[0], 0, self.draft.grid.width - 1), clamp(cell[1], 0, self.draft.grid.height - 1)

    def move_cursor(self, cell: Cell, *, follow: bool = True) -> None:
        self.cursor, self.message = self.on_map(cell), Content()
        self.redraw_cursor(follow=follow)

    def action_step(self, dx: int, dy: int) -> None:
        self.move_cursor((self.cursor[0] + dx, self.cursor[1] + dy))

    def action_cycle(self, by: int) -> None:
        if stops := list(dict.fromkeys(piece.point.cell for piece in self.draft.pieces)):
            place = stops.index(self.cursor) + by if self.cursor in stops else min(by, 0)
            self.move_cursor(stops[place % len(stops)])

    def action_look_at(self, place: int) -> None:
        for piece in self.draft.pieces[place : place + 1]:
            self.move_cursor(piece.point.cell)
