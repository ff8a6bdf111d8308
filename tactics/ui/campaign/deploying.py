"""Placing the squad on the board before a battle."""

from collections.abc import Iterator
from dataclasses import replace

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import clamp

from tactics.campaign.run.run import Run
from tactics.campaign.run.state import Deployment
from tactics.engine.board.cells import Cell, cell_name, parse_point, parse_zone
from tactics.engine.errors import InputError
from tactics.ui.battle.dialogs.help import paragraphs
from tactics.ui.battle.dialogs.sheet import sheet_pages
from tactics.ui.battle.hud.cards import cell_words, unit_card
from tactics.ui.board.keys import cursor_shortcuts, zoom_shortcuts
from tactics.ui.board.picture import Layer, Overlay
from tactics.ui.board.widget import RIGHT_BUTTON, Board
from tactics.ui.campaign.scene import Scene, Stage
from tactics.ui.campaign.scouting import opening_view
from tactics.ui.campaign.telling import cut_to, enter_button, wrapped
from tactics.ui.widgets.commands import BoundShortcut, Shortcut
from tactics.ui.widgets.pages import one_page
from tactics.ui.widgets.panel import Panel, clickable, spread, status_line

_SIDE, _WIDE_SIDE, _ROOM_FOR_WIDE = 27, 36, 100


class Deploying(Scene):
    """Enter begins the battle while the cursor is on the member in hand. Elsewhere it does what Space does."""

    SHOWS_PARTY = False
    MOUSE = (("Click", "picks a member, or puts her in a blue cell"), ("Right click", "opens a unit's sheet"))

    def __init__(self, run: Run, stage: Stage) -> None:
        super().__init__()
        self._run, self._stage = run, stage
        self._view = view = opening_view(run.state, run.state.stop)
        self._units = [view.game.units.named(name)[0] for name in self._deployment.units]
        self._zone = Overlay(Layer.REACH, frozenset(parse_zone(self._deployment.zone)))
        self._held = self._units[0]
        self._cursor = self._cells[self._held]
        self._board = Board(view.picture)
        self._side, self._status = Panel(id="side", classes="box"), Panel(id="status", classes="bar")

    def compose(self) -> ComposeResult:
        yield from (self._status, self._side, self._board)

    def shortcuts(self) -> Iterator[BoundShortcut]:
        yield Shortcut("enter", "", "Begin the battle or, with the cursor moved, put her there", self._enter)
        yield Shortcut("tab", "next member", "Pick the next member", lambda: self._cycle(1))
        yield Shortcut("shift+tab", "", "", lambda: self._cycle(-1))
        yield Shortcut("space", "place", "Put her at the cursor, or pick the member who is there", self._place)
        yield Shortcut("f", "fight", "Begin the battle", self._stage.fight)
        yield Shortcut("i", "inspect", "The sheet of the unit at the cursor", self._inspect)
        yield Shortcut("z", "", "Read the briefing", lambda: self.app.push_screen(one_page("Briefing", self._briefing)))
        yield Shortcut("escape", "", "", lambda: self._hold(self._held), when=lambda: not self._is_on_held)
        yield from cursor_shortcuts(self._step)
        yield from (replace(each, label="") for each in zoom_shortcuts(self._board))

    def mark(self, place: int, way: int | None = None) -> None:
        if place in self._units:
            self._hold(place)

    def on_board_clicked(self, event: Board.Clicked) -> None:
        self._cursor = event.cell
        self._show()
        if event.button == RIGHT_BUTTON:
            self._inspect()
        else:
            self._place()

    @property
    def _deployment(self) -> Deployment:
        assert self._run.state.deployment is not None
        return self._run.state.deployment

    @property
    def _cells(self) -> dict[int, Cell]:
        """Where each unit that the squad knows of now stands."""
        placed = {unit.name: parse_point(unit.at).cell for unit in self._deployment.scenario.units}
        own = {unit: placed[name] for unit, name in zip(self._units, self._deployment.units, strict=True)}
        return {unit: token.cell for unit, token in self._view.tokens.items()} | own

    @property
    def _pointed(self) -> int | None:
        return next((unit for unit, cell in self._cells.items() if cell == self._cursor), None)

    @property
    def _is_on_held(self) -> bool:
        return self._pointed == self._held

    @property
    def _briefing(self) -> list[Content]:
        return paragraphs(self._deployment.scenario.briefing)

    def _step(self, dx: int, dy: int) -> None:
        grid, (x, y) = self._view.game.grid, self._cursor
        self._cursor = clamp(x + dx, 0, grid.width - 1), clamp(y + dy, 0, grid.height - 1)
        self._show()

    def _cycle(self, by: int) -> None:
        self._hold(self._units[(self._units.index(self._held) + by) % len(self._units)])

    def _hold(self, unit: int) -> None:
        self._held, self._cursor = unit, self._cells[unit]
        self._show()

    def _enter(self) -> None:
        if self._is_on_held:
            self.unless_repeated(self._stage.fight)
        else:
            self._place()
            self.expect_repeats()

    def _place(self) -> None:
        if (unit := self._pointed) is not None and unit in self._units:
            self._hold(unit)
        elif self._cursor in self._zone.cells:
            try:
                self._run.place(self._deployment.units[self._units.index(self._held)], cell_name(self._cursor))
            except InputError as error:
                self.notify(str(error), severity="error")
            self._show()

    def _inspect(self) -> None:
        self.app.push_screen(sheet_pages(self._view, self._pointed or self._held))

    # Drawing

    def fit(self) -> None:
        self._show()

    def _show(self) -> None:
        view, cells, width = self._view, self._cells, _WIDE_SIDE if self.size.width >= _ROOM_FOR_WIDE else _SIDE
        tokens = (replace(token, cell=cells[unit], active=unit == self._held) for unit, token in view.tokens.items())
        overlays = (self._zone, *view.picture.overlays)
        self._board.show(replace(view.picture, tokens=(*tokens,), overlays=overlays, cursor=self._cursor), self._cursor)
        self._side.styles.width, inner = width, width - 4
        lines = cut_to(wrapped(self._side_lines(inner), inner), self.size.height - 3, inner, "… z")
        self._side.show(lines, Content("Deploy"))
        self._status.show([status_line(self._prompt(), cell_words(view, self._cursor), self.size.width - 2)])

    def _side_lines(self, width: int) -> Iterator[Content]:
        view = self._view
        for unit in self._units:
            name = Content.styled("▸" if unit == self._held else " ", "bold $accent") + view.label(unit)
            health = "/".join(map(str, view.tokens[unit].health or ()))
            yield clickable(spread(name, Content.styled(health, "$muted"), width), f"mark({unit})")
        if (other := self._pointed) is not None and other not in self._units:
            yield from (Content(), view.label(other), *unit_card(view, other, width))
        for paragraph in self._briefing:
            yield from (Content(), paragraph)
        if view.fog:
            yield from (Content(), Content.styled("Fog: the view opens up as the battle begins.", "$muted"))

    def _prompt(self) -> Content:
        name, unit = self._view.game.name(self._held), self._pointed
        if unit == self._held:
            return enter_button("begin the battle") + Content.styled(f"  or move {name} to a blue cell", "$muted")
        if unit is not None and unit in self._units:
            return enter_button(f"pick {self._view.game.name(unit)}")
        if self._cursor in self._zone.cells:
            return enter_button(f"put {name} here")
        return Content.styled("The squad starts in the blue cells. Esc goes back to them.", "$warning")
