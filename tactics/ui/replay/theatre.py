"""The replay screen."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen

from tactics.ai.background.thinker import Thinker
from tactics.engine.commands.actions import Command
from tactics.engine.game import Game
from tactics.engine.knowledge.secrets import ONLOOKER
from tactics.engine.state.components import PLAYER, Control
from tactics.files.exports.formats import FORMATS, export
from tactics.files.file_names import typed_destination
from tactics.files.saves.reading import SavedBattle
from tactics.files.saves.takeover import take_over
from tactics.ui.battle.dialogs.help import briefing
from tactics.ui.battle.display import Box
from tactics.ui.battle.hud.cards import unit_card, unit_title
from tactics.ui.board.picture import Layer, Overlay, Picture
from tactics.ui.board.widget import board_size
from tactics.ui.replay.chart import side_label, strength_chart
from tactics.ui.replay.player import Player
from tactics.ui.replay.rolls import step_lines
from tactics.ui.replay.verdict import Verdict, VerdictDialog
from tactics.ui.widgets.commands import Findable
from tactics.ui.widgets.dialogs import Ask, Pick
from tactics.ui.widgets.panel import hang, key_hint

_BARS = 6
_FRAMES = 5


class TheatreScreen(Player):
    """It opens as `side` knew the battle, by default the first that a person played, or with `gm` with no secrets."""

    DEFAULT_CSS = "TheatreScreen.-tight #order { display: none; }"
    MOUSE = (("Timeline", "click or drag to go anywhere; † is a knockout, and a number starts a turn"), *Player.MOUSE)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "review", "How it went: strength, swings and luck", priority=True),
        Binding("g", "hint", "Hint: what the hard AI would do next", priority=True),
        Binding("t", "take_over", "Take over from here, in a new save", priority=True),
        Binding("w", "watch_as", "Watch as another side, or as the GM", priority=True),
        Binding("x", "export", "Export a report or a recording", priority=True),
        Binding("escape", "leave"),
    ]

    def __init__(self, saved: SavedBattle, position: int = 1, *, gm: bool = False, side: str | None = None) -> None:
        """`position` counts the steps that the viewer knows of."""
        game = saved.battle().game
        super().__init__(saved, None if gm else _persons_side(game) if side is None else side, position)
        self._is_over = game.outcome is not None
        self._thinker = Thinker()
        self._hint: tuple[tuple[int, str | None], Command, str] | None = None

    def on_mount(self) -> None:
        if self.saved.warning:
            self.notify(f"{self.saved.warning}.", severity="warning", timeout=15)

    def on_resize(self) -> None:
        # The timeline takes the line of the turn order sooner than one of the board's.
        self.set_class(self.app.size.height < board_size(self.view.game.grid)[1] + _BARS, "-tight")

    def on_unmount(self) -> None:
        self._thinker.close()

    # What is shown

    def card(self) -> Box:
        strength = self.reel.review.strength
        rows = 1 if self.room.cramped or len(strength) > 3 else 2
        return Content("Strength"), strength_chart(strength, self.sides, self.room.side, rows, len(self.steps))

    def preview(self) -> Box:
        view, step, width = self.view, self.steps[-1], self.room.side
        if self.pointing and (unit := view.unit_at(self.cursor)) is not None:
            return unit_title(view, unit), unit_card(view, unit, width)
        if hint := self._present_hint():
            return Content.styled("Hint", "$magic"), hang(Content(hint[1]), width, 0)
        if len(self.steps) == 1:
            return Content("Briefing"), list(briefing(view))
        lines = step_lines(view, step, width)
        room = self.room.lines - len(self.card()[1]) - _FRAMES
        for unit in self.cast():
            card = [Content(), view.label(unit), *unit_card(view, unit, width)]
            if len(lines) + len(card) > room:
                break
            lines += card
        return Content("This action"), lines

    def picture(self) -> Picture:
        picture = super().picture()
        if (hint := self._present_hint()) is None:
            return picture
        command, tokens = hint[0], self.view.tokens
        places = frozenset(point.cell for point in (command.via, command.at) if point)
        targets = frozenset(tokens[unit].cell for unit in command.targets if unit in tokens)
        return replace(
            picture, overlays=(*picture.overlays, Overlay(Layer.AREA, places), Overlay(Layer.TARGET, targets))
        )

    def status(self) -> Content:
        if len(self.steps) == self.reel.length:
            ending = "The end." if self.view.game.outcome else "The save goes no further."
            return Content.assemble(f"{ending} ", key_hint("r", "shows how it went", "review"))
        return Content.assemble(("Replay, as seen by ", "$muted"), self._viewer_label(self.view.viewer))

    def key_hints(self) -> list[Content]:
        return [
            key_hint("Space", "pause" if self.playing else "play", "toggle_play"),
            key_hint("←→", "action"),
            key_hint("↑↓", "turn"),
            key_hint("r", "review", "review"),
            key_hint("t", "take over", "take_over"),
            key_hint("q", "leave", "leave"),
            key_hint("g", "hint", "hint"),
            key_hint("i", "inspect", "inspect"),
            key_hint("+-", "speed"),
            key_hint("w", "view", "watch_as"),
            key_hint("x", "export", "export"),
        ]

    def findable(self) -> Iterator[Findable]:
        yield from super().findable()
        for moment in self.reel.review.knockouts:
            yield Findable(f"Go to turn {moment.turn}, {moment.text}", f"seek({moment.position})")

    def _viewer_label(self, viewer: str | None) -> Content:
        if viewer in self.sides and viewer is not None:
            return side_label(self.sides, viewer)
        return Content.styled("the GM" if viewer is None else "an onlooker", "bold")

    def _present_hint(self) -> tuple[Command, str] | None:
        return self._hint[1:] if self._hint and self._hint[0] == (self.position, self.view.viewer) else None

    # Commands

    def action_review(self) -> None:
        verdict = Verdict(self.sides, self.reel.review)
        self.app.push_screen(VerdictDialog(verdict), lambda position: self.seek(position) if position else None)

    def action_hint(self) -> None:
        self.pause()
        unit, viewer = self.view.active, self.view.viewer
        if self.view.game.outcome:
            self.say("The battle is over. Go back for a hint.")
        elif unit is None or not (viewer in (None, self.view.game.side(unit)) or self._is_over):
            self.say("A hint would tell what another side knows. Press w to watch as that side.")
        else:
            self.say("Thinking…", "$muted")
            self.run_worker(self._think(), group="hint", exclusive=True)

    async def _think(self) -> None:
        asked = self.position, self.view.viewer
        battle = self.saved.battle(self.playback.true_position)
        if battle.game.timeline.active != self.view.active:
            # The save stops in the slot of a unit that the viewer does not know of.
            battle.game = self.view.game
        decision = await self._thinker.hint(battle)
        self._hint, self.pointing, self.message = (asked, decision.command, decision.why), False, Content()
        self.redraw_cursor(self.view.tokens[self.view.active].cell if self.view.active else None)

    def action_take_over(self) -> None:
        self.pause()
        game, position = self.view.game, self.playback.true_position
        if game.outcome:
            self.say("The battle is over. Go back to take over.")
            return
        sides = list(dict.fromkeys(game.units.everyone()[unit].home for unit in game.units.standing()))

        def battle_as(side: str) -> Screen[Any]:
            # The battle screen opens this one for its review, so it is imported late.
            from tactics.ui.battle.screen import BattleScreen

            return BattleScreen(take_over(self.saved, position, side))

        def picked(choice: int | None) -> None:
            if choice is not None:
                self.app.open(lambda: battle_as(sides[choice]))

        entries = [Content.assemble("Play as ", side_label(self.sides, side)) for side in sides]
        text = "Play on from this moment in a new save. This one stays as it is."
        self.app.push_screen(Pick(f"Take over in turn {game.timeline.turn}", entries, text), picked)

    def action_watch_as(self) -> None:
        viewers = [*self.sides, ONLOOKER, None]
        text = "A side sees what it knew at the time. The GM sees every secret."
        picker = Pick("Watch as", [self._viewer_label(viewer) for viewer in viewers], text)
        self.app.push_screen(picker, lambda choice: None if choice is None else self.watch_as(viewers[choice]))

    def action_export(self) -> None:
        viewer = self.view.viewer

        def write(typed: str) -> Path:
            path = typed_destination(typed, Path())
            export(self.saved, path, viewer)
            self.notify(f"Wrote {path.absolute()}")
            return path

        holds = "every secret" if viewer is None else f"only what {viewer or 'every side'} knows"
        text = f"Type the name or path of a new file, ending in {FORMATS}. "
        text += f"It will hold {holds}; for another view, press Esc and then w."
        self.app.push_screen(Ask("Export", text, write, f"{self.saved.path.stem}.md"))


def _persons_side(game: Game) -> str:
    everyone = game.units.everyone()
    return next((each.home for unit, each in everyone.items() if game.world.get(unit, Control).by == PLAYER), ONLOOKER)
