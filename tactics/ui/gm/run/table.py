"""The GM's table: what she adds to the battle screen. It has her keys and menu, and shows what only she sees."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import clamp

from tactics.drawing.fog import Fog, fog_of
from tactics.engine.board.cells import Cell
from tactics.engine.errors import InputError
from tactics.engine.forms.scenario import Scenario
from tactics.engine.history.events import Event, EventKind
from tactics.engine.state.components import PLAYER
from tactics.engine.systems.units import Origin, Reserve
from tactics.files.saves.journal import Journal
from tactics.session.session import Session
from tactics.ui.battle.hud.addon import Addon
from tactics.ui.battle.hud.layout import Box
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.battle.modes.answering import Answering
from tactics.ui.battle.modes.commanding import Commanding
from tactics.ui.battle.modes.waiting import Waiting
from tactics.ui.battle.screen import BattleScreen
from tactics.ui.battle.view import View
from tactics.ui.board.keys import cursor_shortcuts
from tactics.ui.board.picture import Picture, Sprite, Tone
from tactics.ui.board.widget import RIGHT_BUTTON
from tactics.ui.board.zoom import board_size
from tactics.ui.gm.run.fog_powers import how_known
from tactics.ui.gm.run.gm import Gm
from tactics.ui.gm.run.marking import Marking
from tactics.ui.gm.run.play_powers import has_table_dice
from tactics.ui.gm.run.post_powers import roll_as_posted
from tactics.ui.gm.run.powers import POWERS
from tactics.ui.gm.run.result_powers import result_of
from tactics.ui.gm.run.scene_powers import watch_command
from tactics.ui.gm.run.unit_powers import rule
from tactics.ui.widgets.commands import BoundShortcut, Shortcut
from tactics.ui.widgets.finder import Find, find
from tactics.ui.widgets.panel import Panel, flow, spread

_BARS = 5
_LOG_TITLE = 8


def new_table(scenario: Scenario, seed: int | None = None) -> BattleScreen:
    return BattleScreen(Session.new(scenario, seed), Table, gm=True)


def resumed_table(journal: Journal) -> BattleScreen:
    """If it is the AI's move, it waits until the GM has had a look."""
    session = Session.resumed(journal)
    if session.is_strict:
        session.close()
        raise InputError(f"{journal.path}: a battle of a strict campaign has no GM; go on with it in the campaign")
    session.ai.pause(session.is_ais_turn)
    return BattleScreen(session, Table, gm=True)


@lru_cache(maxsize=1)
def _fog_of(view: View, side: str) -> Fog | None:
    return fog_of(view.game, side)


class Table(Addon):
    mouse = (("Right click", "opens the GM's menu for that cell"),)

    def __init__(self, hud: Hud, session: Session) -> None:
        self._hud, self._session, self._gm = hud, session, Gm(hud, session)
        self._powers = {power.label: power.on(self._gm) for power in POWERS}
        self._menu = Shortcut("G", "GM", "The GM's menu: all of the below, by name", self._open_menu, in_palette=False)
        self._hints = [power.hint() for power in self._powers.values()]
        self._bar = Panel(id="powers", classes="bar")
        self._steps_seen, self._unanswered = len(session.battle.steps), list[Event]()
        self.below = [self._bar]
        self.shortcuts = [self._menu, *self._powers.values(), *self._keys_at_a_question()]

    def _keys_at_a_question(self) -> Iterator[BoundShortcut]:
        """The arrows pick an answer, and she must still be able to point: by Tab, or by Shift and an arrow."""
        hud = self._hud

        def asked() -> bool:
            return isinstance(hud.mode, Answering)

        def choosing() -> bool:
            return isinstance(hud.mode, Answering) and not hud.mode.question.sides

        yield Shortcut("tab", "", "", partial(hud.cycle_cursor, 1), when=asked)
        yield Shortcut("shift+tab", "", "", partial(hud.cycle_cursor, -1), when=asked)
        by_one = cursor_shortcuts(lambda dx, dy: hud.step_cursor(clamp(dx, -1, 1), clamp(dy, -1, 1)))
        yield from (replace(each, help="", when=choosing) for each in by_one if each.keys.startswith("shift"))

    def opened(self) -> None:
        self._hud.notify(watch_command(self._session), title="For the players' screen, run", timeout=5)

    def allows_standing_orders(self) -> bool:
        """While posted orders are played, the answers are the players' to give."""
        return not self._gm.plays_orders

    def cuts_in(self) -> bool:
        """She is asked once for the result of each ability in words, as soon as its step is whole."""
        steps = self._session.battle.steps
        for step in steps[self._steps_seen :]:
            self._unanswered += [event for event in step.events if event.kind is EventKind.RULING]
        self._steps_seen = len(steps)
        if not self._unanswered:
            return roll_as_posted(self._gm)
        result_of(self._gm, self._unanswered.pop(0))
        return True

    def battle_ended(self) -> None:
        key = self._powers["survivors"].key
        self._hud.notify(f"Esc goes back to the board, where {key} keeps the survivors in your roster.", timeout=6)

    # Pointing

    def _open_menu(self) -> None:
        view, powers = self._hud.view, [each for each in self._powers.values() if each.applies()]
        unit = view.unit_at(self._hud.cursor)
        entries = [Find(power.label, power.help, power.key) for power in powers]
        find(self._hud, f"GM: {view.game.name(unit)}" if unit else "GM", entries, lambda at: powers[at].effect())

    def named_commands(self) -> Iterator[BoundShortcut]:
        view, game = self._hud.view, self._gm.game
        if (unit := view.unit_at(self._hud.cursor) or view.active) is not None:
            for ruling in game.book.gm.rulings(game, unit):
                yield Shortcut("", "", f"{game.name(unit)}: {ruling.name}", partial(rule, self._gm, unit, ruling))

    @property
    def _is_aiming(self) -> bool:
        return isinstance(mode := self._hud.mode, Commanding) and mode.planner.chosen is not None

    def clicked(self, cell: Cell, button: int) -> bool:
        if button != RIGHT_BUTTON or self._is_aiming or isinstance(self._hud.mode, Marking):
            return False
        self._hud.move_cursor(cell, follow=False)
        self._open_menu()
        return True

    def stops(self, stops: list[Cell]) -> list[Cell]:
        return stops if self._is_aiming else [token.cell for token in self._hud.view.tokens.values()]

    def opening_cell(self, cell: Cell) -> Cell:
        """After an edit the cursor stays, since the next is often for the same unit."""
        hud, edit, self._gm.last_edit = self._hud, self._gm.last_edit, None
        if edit is not None and all(step.by_person or step.question for step in hud.steps[edit:]):
            hud.pointing = True
            return hud.cursor
        return hud.view.tokens[hud.view.active].cell if isinstance(hud.mode, Waiting) and hud.view.active else cell

    # What is drawn

    def _reserves(self) -> dict[Cell, int]:
        world = self._gm.game.world
        return {world.get(unit, Origin).at.cell: unit for unit in world.each(Reserve)}

    def picture(self, picture: Picture) -> Picture:
        picture = self._gm.hosting.picture(picture) if self._gm.hosting else picture
        everyone = self._gm.game.units.everyone()
        waiting = (Sprite(cell, everyone[unit].glyph + "…", Tone.MAGIC) for cell, unit in self._reserves().items())
        fog = _fog_of(self._hud.view, self._gm.fog_side) if self._gm.shades_fog else None
        return replace(picture, sprites=(*picture.sprites, *waiting), cursor=self._hud.cursor, fog=fog)

    def preview(self, preview: Box) -> Box:
        hud = self._hud
        if hud.mode.is_asking or hud.view.unit_at(hud.cursor) or (unit := self._reserves().get(hud.cursor)) is None:
            return preview
        told = Content.styled("In reserve: nobody else knows of it.", "$magic")
        return hud.view.label(unit), [told, self._powers["event"].hint("brings it on")]

    def card(self, card: Box) -> Box:
        unit = self._hud.view.active
        if unit is None or self._hud.mode.is_asking or self._gm.game.units.controller(unit) == PLAYER:
            return card
        return Content.assemble(card[0], (" · AI", "not bold $muted")), card[1]

    def resized(self) -> None:
        if self._gm.hosting:
            self._gm.hosting.fit()
        # A map that just fits is not made to scroll for the sake of this bar.
        self._bar.display = board_size(self._gm.game.grid)[1] + _BARS != self._hud.app.size.height

    def redraw(self) -> None:
        if self._gm.hosting:
            self._gm.hosting.redraw()
        log, command, width = self._hud.battle_log, watch_command(self._session), self._hud.room.width
        if cell_len(command) + _LOG_TITLE > log.size.width:
            command = f"{self._powers['watch'].key} shows it to the players"
        title = Content.assemble("Log", (f" · {command}", "not bold $muted"))
        if log.border_title != title.markup:
            log.border_title = title
        known = [self._powers["fog"].button(how_known(self._gm))] if self._gm.game.fog.on else []
        state = Content(" ").join([*known, *self._switches()])
        label = Content.assemble((f" {self._menu.key} ", "bold reverse $magic"), (" GM", "bold $magic"))
        line = flow([self._menu.button(label), *self._hints], width - state.cell_length - 1)[0]
        self._bar.show([spread(line, state, width)])

    def _switches(self) -> list[Content]:
        lit = [(" AI paused ", "pause")] * self._session.ai.paused + [(" table dice ", "dice")] * has_table_dice(
            self._gm
        )
        return [self._powers[label].button(Content.styled(text, "bold reverse $warning")) for text, label in lit]

    def key_hints(self, hints: list[Content]) -> list[Content]:
        mode, paused, powers = self._hud.mode, self._session.ai.paused, self._powers
        if isinstance(mode, Marking):
            return hints
        labels = {"pause": "resume AI" if paused else "pause AI", **({"step": ""} if paused else {})}
        labels |= {"players": "", **({"chat": ""} if self._gm.hosting else {})}
        labels |= {"control": "", "dice": "table dice", "rewind": "", "watch": ""}
        first = [] if self._bar.display else [self._menu.hint(), *self._switches()]
        cut = 0 if isinstance(mode, Waiting) else 3
        return [*first, *hints[:cut], *(powers[label].hint(text) for label, text in labels.items()), *hints[cut:]]
