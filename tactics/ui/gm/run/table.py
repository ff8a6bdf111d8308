"""The GM's battle screen: her keys, her menu, and what only she sees."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, NamedTuple, Self

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from tactics.engine.board.cells import Cell
from tactics.engine.systems.units import Origin, Reserve
from tactics.files.saves.journal import Journal
from tactics.ui.battle.display import Box
from tactics.ui.board.picture import Picture, Sprite, Tone
from tactics.ui.board.widget import board_size
from tactics.ui.gm.run.scene_edits import SceneEdits
from tactics.ui.widgets.commands import Findable
from tactics.ui.widgets.finder import Find, find
from tactics.ui.widgets.pages import Pages, TextPage, heading
from tactics.ui.widgets.panel import Panel, clickable, flow, key_hint, spread

_RIGHT_BUTTON = 3
_BARS = 5
_LOG_TITLE = 8


class Power(NamedTuple):
    key: str
    word: str
    action: str
    text: str


POWERS = (
    Power("D", "health", "on_unit('health')", "Damage, heal or set a unit's health"),
    Power("M", "move", "on_unit('move')", "Move a unit anywhere"),
    Power("C", "condition", "on_unit('condition')", "Put a condition on a unit, or end one"),
    Power("R", "ruling", "on_unit('ruling')", "Call a check, or attach a named modifier"),
    Power("N", "narrate", "narrate(False)", "Add a line of narration"),
    Power("P", "point", "point", "Point at this cell on the players' screen"),
    Power("E", "event", "event", "Fire a trigger, bring on a reserve, or spring an ambush"),
    Power("A", "add", "add(False)", "Add a unit"),
    Power("V", "hide", "on_unit('veil')", "Hide or reveal a unit"),
    Power("S", "sheet", "on_unit('sheet')", "Change any stat on a unit's sheet"),
    Power("X", "remove", "on_unit('remove')", "Remove a unit"),
    Power("T", "terrain", "terrain", "Change terrain, from this cell to another"),
    Power("O", "order", "reorder", "Reorder the turn"),
    Power("c", "control", "on_unit('hand_over')", "Hand a unit to the AI, or take it back"),
    Power("Y", "sides", "seats", "Choose who plays a whole side"),
    Power("Z", "lurker", "add(True)", "Add a hidden unit"),
    Power("W", "note", "narrate(True)", "Write a secret note"),
    Power("B", "notes", "notes", "Read the scenario's GM notes"),
    Power("y", "survivors", "survivors", "Keep survivors in your roster, with their wounds"),
    Power("w", "watch", "watch", "The command for the players' screen"),
)
_IN_THE_MENU_TOO = (
    Power("p", "pause", "pause", "Pause the AI, or let it go on"),
    Power("n", "step", "single_step", "Have the AI give one command"),
    Power("d", "dice", "table_dice", "Table dice on or off"),
    Power("r", "rewind", "rewind", "Rewind to any earlier step"),
)


class Table(SceneEdits):
    MOUSE = (("Right click", "opens the GM's menu for that cell"), *SceneEdits.MOUSE[:2], *SceneEdits.MOUSE[3:])
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("G", "menu", "The GM's menu: all of the below, by name", priority=True, show=False),
        *(Binding(power.key, power.action, power.text, priority=True) for power in POWERS),
    ]

    @classmethod
    def resumed(cls, journal: Journal) -> Self:
        """If it is the AI's move, it waits until the GM has had a look."""
        table = cls(journal)
        unit = table.decider
        table.paused = unit is not None and not table.is_persons(unit)
        return table

    def compose_extras(self) -> ComposeResult:
        yield Panel(id="powers", classes="bar")

    def on_mount(self) -> None:
        self.notify(self.watch_command, title="For the players' screen, run", timeout=5)

    def on_resize(self) -> None:
        # A map that just fits is not made to scroll for the sake of this bar.
        fits_exactly = board_size(self.view.game.grid)[1] + _BARS == self.app.size.height
        self.query_one("#powers").display = not fits_exactly

    def finished(self) -> None:
        super().finished()
        self.notify("Esc goes back to the board, where y keeps the survivors in your roster.", timeout=6)

    def action_menu(self) -> None:
        powers, unit = (*POWERS, *_IN_THE_MENU_TOO), self.view.unit_at(self.cursor)
        entries = [Find(power.word, power.text, power.key) for power in powers]
        title = f"GM: {self.view.game.name(unit)}" if unit else "GM"
        find(self, title, entries, lambda place: self.call_later(self.run_action, powers[place].action))

    def clicked(self, cell: Cell, button: int) -> None:
        if button == _RIGHT_BUTTON and self.errand is None and not (self.planner and self.planner.chosen):
            self.move_cursor(cell, follow=False)
            self.action_menu()
        else:
            super().clicked(cell, button)

    def action_notes(self) -> None:
        scenario = self.view.game.scenario
        lines = [Content(scenario.notes)] if scenario.notes else []
        for unit in scenario.units:
            lines += [*heading(unit.name), Content(unit.notes)] if unit.notes else []
        if lines:
            self.app.push_screen(Pages("GM notes", {"": lambda: TextPage(lines)}))
        else:
            self.say("This scenario has no GM notes. W writes one into the log.", "$muted")

    def action_rule(self, unit: int, place: int) -> None:
        self.rule(unit, list(self.battle.game.book.gm.rulings(self.battle.game, unit))[place])

    def findable(self) -> Iterator[Findable]:
        game = self.battle.game
        if (unit := self.view.unit_at(self.cursor) or self.view.active) in game.units.on_board() and unit:
            for place, ruling in enumerate(game.book.gm.rulings(game, unit)):
                yield Findable(f"{game.name(unit)}: {ruling.name}", f"rule({unit}, {place})")
        yield from super().findable()

    # What is shown

    def _reserves(self) -> dict[Cell, int]:
        world = self.view.game.world
        return {world.get(unit, Origin).at.cell: unit for unit in world.each(Reserve)}

    def picture(self) -> Picture:
        picture, everyone = super().picture(), self.view.game.units.everyone()
        waiting = (Sprite(cell, everyone[unit].glyph + "…", Tone.MAGIC) for cell, unit in self._reserves().items())
        return replace(picture, sprites=(*picture.sprites, *waiting))

    def preview(self) -> Box:
        if self.prompt or self.view.unit_at(self.cursor) or (unit := self._reserves().get(self.cursor)) is None:
            return super().preview()
        lines = [
            Content.styled("In reserve: nobody else knows of it.", "$magic"),
            key_hint("E", "brings it on", "event"),
        ]
        return self.view.label(unit), lines

    def card(self) -> Box:
        title, lines = super().card()
        unit = self.view.active
        by_the_ai = unit is not None and self.prompt is None and not self.is_persons(unit)
        return Content.assemble(title, (" · AI" * by_the_ai, "not bold $muted")), lines

    def redraw_cursor(self, follow: Cell | None = None) -> None:
        super().redraw_cursor(follow)
        log, command = self.query_one("#log"), self.watch_command
        told = command if cell_len(command) + _LOG_TITLE <= log.size.width else "w shows it to the players"
        watch = Content.assemble("Log", (f" · {told}", "not bold $muted"))
        if log.border_title != watch.markup:
            log.border_title = watch
        state = Content(" ").join(self._switches())
        label = clickable(Content.assemble((" G ", "bold reverse $magic"), (" GM", "bold $magic")), "menu")
        hints = [label, *(key_hint(power.key, power.word, power.action) for power in POWERS)]
        line = flow(hints, self.room.width - state.cell_length - 1)[0]
        self.query_one("#powers", Panel).show([spread(line, state, self.room.width)])

    def _switches(self) -> list[Content]:
        lit = [(" AI paused ", "pause")] * self.paused + [(" table dice ", "table_dice")] * self.table_dice
        return [clickable(Content.styled(text, "bold reverse $warning"), action) for text, action in lit]

    def key_hints(self) -> list[Content]:
        if self.errand:
            return [key_hint("arrows", "point"), key_hint("Esc", "cancel", "back")]
        own = [
            key_hint("p", "resume AI" if self.paused else "pause AI", "pause"),
            *([key_hint("n", "step", "single_step")] if self.paused else []),
            key_hint("c", "control", "on_unit('hand_over')"),
            key_hint("d", "table dice", "table_dice"),
            key_hint("r", "rewind", "rewind"),
            key_hint("w", "watch", "watch"),
        ]
        usual = super().key_hints()
        if self.prompt and self.prompt.question.sides:
            usual = [key_hint("Enter", "roll", "confirm"), *usual[3:5]]
        first = [] if self.query_one("#powers").display else [key_hint("G", "GM", "menu"), *self._switches()]
        cut = 3 if self.planner or self.prompt else 0
        return [*first, *usual[:cut], *own, *usual[cut:]]
