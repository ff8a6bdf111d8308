"""The part of the theatre that moves through a recorded battle: play, pause, step, jump and seek."""

import asyncio
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.worker import Worker

from tactics.engine.board.cells import Cell
from tactics.engine.errors import InputError
from tactics.engine.knowledge.record import KnownPlayback
from tactics.files.saves.reading import SavedBattle
from tactics.ui.battle.display import BattleDisplay
from tactics.ui.replay.reel import Reel, beside
from tactics.ui.replay.timeline import Timeline
from tactics.ui.widgets.panel import Panel, clickable

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)

_REST = 0.45
_REST_UNANIMATED = 0.9


class Player(BattleDisplay):
    DEFAULT_CSS = """
    Player #transport { height: 1; padding: 0 1; }
    Player #buttons, Player #counter { width: auto; height: 1; }
    """
    # These come before the skipping of an animation, so that they work while one is playing.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "toggle_play", "Play or pause", key_display="Space", priority=True),
        Binding("right,full_stop", "advance", "Next action", key_display="→ .", priority=True),
        Binding("left,comma", "jump('actions', -1)", "Previous action", key_display="← ,", priority=True),
        Binding(
            "down,pagedown,right_square_bracket", "jump('turns', 1)", "Next turn", key_display="↓ ]", priority=True
        ),
        Binding(
            "up,pageup,left_square_bracket", "jump('turns', -1)", "Previous turn", key_display="↑ [", priority=True
        ),
        Binding("n", "jump('knockouts', 1)", "Next knockout", priority=True),
        Binding("N", "jump('knockouts', -1)", "Previous knockout", priority=True),
        Binding("home", "seek(1)", "Go to the start", key_display="Home", priority=True),
        Binding("end", "seek(-1)", "Go to the end", key_display="End", priority=True),
        Binding("plus,equals_sign", "speed(1)", "Faster", key_display="+", priority=True),
        Binding("minus", "speed(-1)", "Slower", key_display="-", priority=True),
        # The arrows move through time here, so the cursor keeps only its letters.
        Binding("up,k", "step(0, -1)", "Move the cursor", key_display="hjkl", show=False),
    ]

    def __init__(self, saved: SavedBattle, viewer: str | None, position: int) -> None:
        self.saved, self.playback = saved, KnownPlayback(saved.playback(), viewer)
        self.reel = Reel(self.playback.steps)
        self.sides = list(dict.fromkeys((*self.playback.game.scenario.sides, *self.reel.review.strength)))
        self.playback.seek(position)
        super().__init__(self.playback.game, viewer, self.playback.steps[: self.position])
        self.playing = False
        self.speed = 1.0
        self.pointing = False
        """The viewer has moved the cursor since the battle last moved."""
        self._timeline = Timeline(self.reel, self.sides)
        self._buttons, self._counter = Panel(id="buttons"), Panel(id="counter")
        self._acting: Worker[None] | None = None

    @property
    def position(self) -> int:
        return self.playback.position

    def compose_extras(self) -> ComposeResult:
        yield Horizontal(self._buttons, self._timeline, self._counter, id="transport")

    def redraw(self, follow: Cell | None = None) -> None:
        super().redraw(follow)
        self._show_transport()

    def move_cursor(self, cell: Cell, *, follow: bool = True) -> None:
        self.pointing = True
        super().move_cursor(cell, follow=follow)

    def cast(self) -> list[int]:
        """The units on the board that the last step is seen to involve."""
        units = dict.fromkeys(unit for event in self.steps[-1].events for unit in (event.unit, event.target))
        return [unit for unit in units if unit in self.view.tokens]

    def pace(self) -> float:
        return super().pace() / self.speed

    def moves_on(self) -> bool:
        return self.playing

    def seek(self, position: int) -> None:
        self.pause()
        if self._wind_to(position):
            self._show_position(self.view.viewer)

    def watch_as(self, viewer: str | None) -> None:
        self.pause()
        position, self.playback = self.playback.true_position, KnownPlayback(self.saved.playback(), viewer)
        self.reel = Reel(self.playback.steps)
        self.sides[:] = dict.fromkeys((*self.playback.game.scenario.sides, *self.reel.review.strength))
        self.playback.seek_true(position)
        self._show_position(viewer)

    def pause(self) -> None:
        """Stop at the end of the action that is being acted out."""
        if self._acting is not None:
            self._acting.cancel()
            self._acting, self.playing, self.animating = None, False, False
            self.show(self.playback.game, self.view.viewer, self.playback.steps[: self.position])

    def on_screen_suspend(self) -> None:
        if self.is_running:
            self.pause()

    def on_timeline_sought(self, message: Timeline.Sought) -> None:
        self.seek(message.position)

    def action_toggle_play(self) -> None:
        if self.playing:
            self.pause()
            return
        if self.position == self.reel.length:
            self.seek(1)
        self._act(playing=True)

    def action_advance(self) -> None:
        self._act(playing=False)

    def action_jump(self, stops: str, by: int) -> None:
        if (position := beside(getattr(self.reel, stops), self.position, by)) is not None:
            self.seek(position)
        else:
            self.say(f"There are no {'later' if by > 0 else 'earlier'} {stops}.", "$muted")

    def action_seek(self, position: int) -> None:
        self.seek(position if position > 0 else self.reel.length)

    def action_speed(self, by: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + by, 0), len(SPEEDS) - 1)]
        self._show_transport()

    def action_cycle_speed(self) -> None:
        self.action_speed(1 if self.speed < SPEEDS[-1] else -len(SPEEDS))

    def _act(self, *, playing: bool) -> None:
        self.pause()
        self.playing = playing
        self._acting = self.run_worker(self._act_on(self._next_action()))

    def _next_action(self) -> bool:
        """Move the record on at once, so that keys pressed faster than the animation all count."""
        following = beside(self.reel.actions, self.position, 1)
        moved = following is not None and self._wind_to(following)
        self._show_transport()
        return moved

    def _wind_to(self, position: int) -> bool:
        try:
            self.playback.seek(position)
        except InputError as error:
            self.notify(f"{error}.", severity="error")
            return False
        return True

    async def _act_on(self, moved: bool) -> None:
        while moved:
            self.skipping.clear()
            steps = self.playback.steps[: self.position]
            await self.act_out(steps[-1].events, self.playback.game, self.view.viewer, steps)
            self._look_at_the_action()
            if not self.playing:
                break
            await asyncio.sleep((_REST if self.pace() else _REST_UNANIMATED) / self.speed)
            moved = self._next_action()
        self._acting, self.playing = None, False
        self.redraw()

    def _show_position(self, viewer: str | None) -> None:
        self.show(self.playback.game, viewer, self.playback.steps[: self.position])
        self._look_at_the_action()

    def _look_at_the_action(self) -> None:
        self.pointing = False
        if unit := next(iter(self.cast()), self.view.active):
            self.cursor = self.view.tokens[unit].cell
        self.redraw_cursor(self.cursor)

    def _show_transport(self) -> None:
        def button(label: str, action: str, style: str = "bold $accent") -> Content:
            return clickable(Content.styled(label, style), action)

        self._buttons.show(
            [
                Content.assemble(
                    button("« ", "jump('turns', -1)"),
                    button("‹ ", "jump('actions', -1)"),
                    button(" ║ pause " if self.playing else " ▸ play  ", "toggle_play", "bold reverse $accent"),
                    button(" ›", "advance"),
                    button(" » ", "jump('turns', 1)"),
                    button(f"{self.speed:g}×".center(6), "cycle_speed", "$foreground"),
                )
            ]
        )
        total = str(self.reel.length)
        self._counter.show([Content.styled(f" {self.position:>{len(total)}}/{total}", "$muted")])
        self._timeline.show(self.reel, self.position)
