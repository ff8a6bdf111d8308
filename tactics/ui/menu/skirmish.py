"""Setting up a skirmish, with its map beside the choices."""

import asyncio
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import clamp
from textual.worker import WorkType

from tactics.engine.battle import as_written
from tactics.engine.board.grid import Grid
from tactics.engine.errors import InputError
from tactics.engine.forms.limits import MAX_NUMBER
from tactics.engine.forms.scenario import Scenario
from tactics.engine.rulebook.registry import usable_books
from tactics.engine.state.components import PLAYER
from tactics.engine.text.names import title_of
from tactics.files.scenarios.catalog import SUGGESTED, list_scenarios
from tactics.files.settings import CHOICES
from tactics.skirmish.background import generated
from tactics.skirmish.spec import MAX_SIZE, SIDES, SkirmishSpec
from tactics.ui.battle.screen import BattleScreen
from tactics.ui.battle.view import View
from tactics.ui.board.overview import Overview
from tactics.ui.board.picture import Picture, Token
from tactics.ui.look.palette import side_label
from tactics.ui.look.screen import StyledScreen
from tactics.ui.menu.settings import cycled
from tactics.ui.menu.squad import SquadPicker
from tactics.ui.widgets.commands import BoundShortcut, Shortcut, press
from tactics.ui.widgets.dialogs import Ask, Menu
from tactics.ui.widgets.panel import Panel, clickable, key_footer, key_hint

_HOT_SEAT = "hot-seat"
_LESS, _MORE = clickable(Content("◂ "), "turn(-1)"), clickable(Content(" ▸"), "turn(1)")
_PAUSE = 0.3
"""Seconds without a change before trial battles begin."""
_ROWS = {
    "Play": "Start the battle.",
    "Rules": "The rulebook that both sides play by.",
    "Size": "Units a side. Enter types a number.",
    "Seed": "It makes the map and squads. Enter types one.",
    "Squad": "Enter opens the roster. The rest are drawn.",
    "Enemy": "The AI's level, or hot-seat for two people.",
}


def _map_seed() -> int:
    """Short enough to tell a friend. It makes the map and the squads; the battle's dice get a seed of their own."""
    return random.randrange(1_000_000)


class ChoiceMenu(Menu):
    """A click on an arrow of an entry turns it that way."""

    async def _on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            event.prevent_default()
            self.highlighted = event.style.meta.get("option", self.highlighted)
            await self.screen.run_action(action)


class SkirmishScreen(StyledScreen[None]):
    """The map and the player's squad show at once. The rivals follow, when trial battles have found them."""

    def __init__(self) -> None:
        super().__init__()
        rules = next((each.rules for each in list_scenarios() if each.name == SUGGESTED), "")
        self._books = list(usable_books())
        self.spec = SkirmishSpec(rules if rules in self._books else self._books[0], _map_seed())
        self.enemy = self.app.settings.ai
        self.scenario: Scenario | None = None
        self._about = Content()
        self._play_when_ready = False
        """Play was asked for before the rivals were found."""

    def compose(self) -> ComposeResult:
        yield Panel(Content.styled("Skirmish", "bold $accent"), classes="bar")
        with Horizontal():
            yield Vertical(ChoiceMenu(*self._rows()), Panel(id="squads"), id="choices")
            yield Vertical(Overview(), Panel(id="about", classes="box"))
        keys = [key_hint("↑↓", "choose"), key_hint("←", "", "turn(-1)") + key_hint("→", "change", "turn(1)")]
        keys += [
            key_hint("n", "new seed", "reroll"),
            key_hint("p", "play", "play"),
            key_hint("Esc", "back", press("q")),
        ]
        yield key_footer(*keys)

    def shortcuts(self) -> Iterator[BoundShortcut]:
        yield Shortcut("left h", "", "", partial(self.action_turn, -1))
        yield Shortcut("right l", "", "", partial(self.action_turn, 1))
        yield Shortcut("n", "new seed", "Another seed", self.action_reroll)
        yield Shortcut("p", "play", "Play", self.action_play)
        yield Shortcut("escape q", "back", "Back", self.leave)

    def on_mount(self) -> None:
        self._change(self.spec)

    # Choosing

    @property
    def _row(self) -> str:
        return list(_ROWS)[self.query_one(Menu).highlighted or 0]

    def on_option_list_option_highlighted(self) -> None:
        self._show_about(self._about)

    def on_option_list_option_selected(self) -> None:
        match self._row:
            case "Play":
                self.action_play()
            case "Size":
                self._ask("Size", self.spec.size, 1, MAX_SIZE)
            case "Seed":
                self._ask("Seed", self.spec.seed, -MAX_NUMBER, MAX_NUMBER)
            case _:
                self.action_turn(1)

    def action_turn(self, by: int) -> None:
        spec = self.spec
        match self._row:
            case "Rules":
                self._change(replace(spec, rules=cycled(self._books, spec.rules, by), picked=()))
            case "Size":
                self._set_number("Size", clamp(spec.size + by, 1, MAX_SIZE))
            case "Seed":
                self._set_number("Seed", clamp(spec.seed + by, -MAX_NUMBER, MAX_NUMBER))
            case "Squad":
                self._pick_squad()
            case "Enemy":
                self.enemy = cycled((*CHOICES["ai"], _HOT_SEAT), self.enemy, by)
                self._show_rows()

    def action_reroll(self) -> None:
        self._set_number("Seed", _map_seed())

    def _ask(self, row: str, value: int, least: int, most: int) -> None:
        def number(typed: str) -> int:
            if not typed.strip().removeprefix("-").isdecimal() or len(typed) > 99 or not least <= int(typed) <= most:
                raise InputError(f"type a whole number from {least:,} to {most:,}")
            return int(typed)

        self.app.push_screen(
            Ask(row, f"From {least:,} to {most:,}:", number, str(value)), partial(self._set_number, row)
        )

    def _set_number(self, row: str, number: int | None) -> None:
        if number is not None and row == "Size":
            self._change(replace(self.spec, size=number, picked=self.spec.picked[:number]))
        elif number is not None:
            self._change(replace(self.spec, seed=number))

    def _pick_squad(self) -> None:
        def picked(squad: tuple[str, ...] | None) -> None:
            if squad is not None and squad != self.spec.picked:
                self._change(replace(self.spec, size=max(self.spec.size, len(squad)), picked=squad))

        with self.app.reporting_errors():
            self.app.push_screen(SquadPicker(self.spec), picked)

    # Generating and playing

    def _change(self, spec: SkirmishSpec) -> None:
        self.spec, self.scenario, self._play_when_ready = spec, None, False
        self._show_rows()
        work: WorkType[None] = self._generate
        self.run_worker(work, exclusive=True)

    async def _generate(self) -> None:
        spec, overview = self.spec, self.query_one(Overview)
        try:
            places = enumerate((spec.field.west, spec.field.east))
            tokens = tuple(Token(cell, " ", side) for side, cells in places for cell in cells)
            overview.show(Picture(Grid(spec.field.rows), tokens))
            self._show_squads(spec.squad)
            self._show_about(Content.styled("Trial battles are finding a fair match…", "$magic"))
            await asyncio.sleep(_PAUSE)
            self.scenario = scenario = await generated(spec)
        except InputError as error:
            self._show_about(Content.styled(str(error), "$bad"))
            self._play_when_ready = False
        else:
            overview.show(View(as_written(scenario), None).picture)
            names = [unit.name.rstrip("0123456789 ") for unit in scenario.units if unit.side == SIDES[1]]
            self._show_squads(spec.squad, names)
            self._show_about(Content(scenario.briefing))
        self._show_rows()
        if self._play_when_ready:
            self.action_play()

    def action_play(self) -> None:
        self._play_when_ready = self.scenario is None and any(not worker.is_finished for worker in self.workers)
        self._show_rows()
        if self.scenario and self.is_active:
            if self.enemy == _HOT_SEAT:
                shared = self.scenario.changed({"control": dict.fromkeys(SIDES, PLAYER)})
                self.app.push_screen(BattleScreen.of(shared))
            else:
                self.app.push_screen(BattleScreen.of(self.scenario, level=self.enemy))

    # What is shown

    def _rows(self) -> list[Content]:
        spec = self.spec
        squad = f"{len(spec.picked)} picked" if spec.picked else "drawn"
        values = {"Rules": spec.book.title, "Size": spec.size, "Seed": spec.seed, "Enemy": self.enemy}
        shown = {row: Content.assemble(_LESS, str(value), _MORE) for row, value in values.items()}
        shown |= {"Play": Content("  in a moment…" if self._play_when_ready else ""), "Squad": Content(f"  {squad}…")}
        return [Content.assemble((row.ljust(7), "bold"), shown[row]) for row in _ROWS]

    def _show_rows(self) -> None:
        for place, row in enumerate(self._rows()):
            self.query_one(Menu).replace_option_prompt_at_index(place, row)

    def _show_squads(self, *squads: list[str]) -> None:
        self.query_one("#squads", Panel).show(line for side, each in enumerate(squads) for line in _squad(side, each))

    def _show_about(self, about: Content) -> None:
        self._about, field = about, self.spec.field
        title = f"{field.name.removeprefix('the ')} · {len(field.rows[0])}×{len(field.rows)}"
        self.query_one("#about", Panel).show([about, Content.styled(_ROWS[self._row], "$muted")], Content(title))


def _squad(side: int, sheets: list[str]) -> Iterator[Content]:
    yield Content()
    yield side_label(SIDES, SIDES[side])
    for name, count in Counter(sheets).items():
        yield Content(f"  {title_of(name)}" + f" ×{count}" * (count > 1))
