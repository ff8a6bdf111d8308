"""The players' view of a battle in progress."""

import asyncio
from dataclasses import replace

from textual.app import ComposeResult
from textual.content import Content

from tactics.engine.board.cells import Cell, cell_name
from tactics.engine.errors import InputError
from tactics.engine.history.events import Event, EventKind
from tactics.ui.battle.dialogs.help import briefing
from tactics.ui.battle.display import BattleDisplay, Box
from tactics.ui.battle.hud.cards import health_bar, states
from tactics.ui.board.picture import Layer, Overlay, Picture, Sprite
from tactics.ui.gm.form.wording import printable
from tactics.ui.look.screen import StyledScreen
from tactics.ui.watch.following import Follower
from tactics.ui.widgets.panel import Panel

POLL_SECONDS = 0.1

_MOST_ANIMATED = 6
_STEPS_RECALLED = 5
_NAME = 16
_NUMBERS = 10


def watch_screen(follower: Follower, side: str | None = None) -> StyledScreen[None]:
    """Shows what `side` knows; with none, what the scenario's audience does. It never takes the GM's view."""
    return (Watch if follower.battle.steps else Waiting)(follower, side)


class Waiting(StyledScreen[None]):
    BINDINGS = [("q", "app.quit")]

    def __init__(self, follower: Follower, side: str | None) -> None:
        super().__init__()
        self._follower, self._side = follower, side

    def compose(self) -> ComposeResult:
        scenario = self._follower.battle.game.scenario
        told = [Content(" ".join(each.split()) + "\n") for each in scenario.briefing.split("\n\n") if each.strip()]
        panel = Panel(*told, Content.styled("Waiting for the battle to begin…", "$muted"), classes="box")
        panel.border_title = Content(scenario.title)
        yield panel

    def on_mount(self) -> None:
        self._timer = self.set_interval(POLL_SECONDS, self._look)

    def _look(self) -> None:
        try:
            self._follower.poll()
        except InputError:
            return
        if self._follower.battle.steps and self.is_active:
            self._timer.stop()
            self.app.switch_screen(Watch(self._follower, self._side))


class Watch(BattleDisplay):
    """Everything drawn comes from `view`, which never held the secrets."""

    def __init__(self, follower: Follower, side: str | None) -> None:
        viewer = follower.battle.game.scenario.audience if side is None else side
        super().__init__(follower.battle.game, viewer, follower.record)
        self.follower, self._side, self._viewer = follower, side, viewer
        self._trouble = ""
        self._pointing = False
        """Someone at this screen has moved the cursor since the battle last moved."""

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    async def _follow(self) -> None:
        follower = self.follower
        while True:
            if self._poll():
                # The dialog's own screen would be the one replaced.
                while not self.is_active:
                    await asyncio.sleep(POLL_SECONDS)
                self.app.switch_screen(watch_screen(follower, self._side))
                return
            if not follower.backlog:
                await asyncio.sleep(POLL_SECONDS)
                continue
            # When it falls behind the GM, it catches up without acting everything out.
            while len(follower.backlog) > _MOST_ANIMATED:
                follower.take()
                if len(follower.backlog) == _MOST_ANIMATED:
                    self.show(follower.battle.game, self._viewer, follower.record)
            self.skipping.clear()
            self._pointing = False
            await self.act_out(follower.take(), follower.battle.game, self._viewer, follower.record)
            active = self.view.tokens.get(self.view.active or 0)
            self.cursor = self.pointer or (active.cell if active else self.cursor)
            self.redraw_cursor(self.cursor)

    def _poll(self) -> bool:
        before, afresh = self._trouble, False
        try:
            afresh = self.follower.poll()
            saved = self.follower.reader.saved
            self._trouble = saved.warning if saved.damage else ""
        except InputError as error:
            self._trouble = f"{error}. Waiting for it to come back."
        if self._trouble != before:
            self.redraw_cursor()
        return afresh

    def pace(self) -> float:
        return super().pace() / (1 + len(self.follower.backlog) / 2)

    def _lately(self, steps: int) -> list[Event]:
        """Newest first."""
        events = (event for step in reversed(self.steps[-steps:]) for event in reversed(step.events))
        return [event for event in events if event.shown_to(self._viewer)]

    @property
    def pointer(self) -> Cell | None:
        """Where the GM points, until something other than her words has happened."""
        for event in self._lately(_STEPS_RECALLED):
            if event.kind is not EventKind.NARRATION:
                return event.points[0].cell if event.kind is EventKind.POINTER and event.points else None
        return None

    def move_cursor(self, cell: Cell, *, follow: bool = True) -> None:
        self._pointing = True
        super().move_cursor(cell, follow=follow)

    def picture(self) -> Picture:
        picture = super().picture() if self._pointing else self.view.picture
        if (cell := self.pointer) is None:
            return picture
        x, y = cell
        arrows = {(x - 1, y): " ▸", (x + 1, y): "◂ ", (x, y - 1): "▾ ", (x, y + 1): "▴ "}
        ring = frozenset((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        sprites = (Sprite(at, arrow) for at, arrow in arrows.items())
        overlays = (*picture.overlays, Overlay(Layer.RANGE, ring), Overlay(Layer.AREA, frozenset([cell])))
        return replace(picture, overlays=overlays, sprites=(*picture.sprites, *sprites))

    def preview(self) -> Box:
        if self._pointing:
            return super().preview()
        view, lately = self.view, self._lately(_STEPS_RECALLED)
        if len(self.steps) == 1 and view.game.scenario.briefing:
            return Content("Briefing"), list(briefing(view))
        told = next((each.text for each in lately if each.kind is EventKind.NARRATION), "")
        lines = [Content.styled(told, "italic $magic"), Content()] if told else []
        for unit in sorted(view.tokens, key=view.side_number)[: self.room.lines]:
            gauge, state = next(iter(view.game.book.presentation.gauges(view.game, unit))), states(view, unit)
            numbers = f" {gauge.now}/{gauge.most}" if gauge.known else ""
            name = view.label(unit).truncate(_NAME, ellipsis=True, pad=True)
            lines.append(name + health_bar(gauge, max(self.room.side - _NAME - _NUMBERS, 1)) + numbers)
            if state and not self.room.cramped:
                lines.append(
                    Content(" · ")
                    .join(state)
                    .stylize_before("$muted")
                    .pad_left(3)
                    .truncate(self.room.side, ellipsis=True)
                )
        return Content("The field"), lines

    def status(self) -> Content:
        view, question = self.view, self.steps[-1].question
        if self._trouble:
            return Content.styled(printable(self._trouble), "$warning")
        if outcome := view.game.outcome:
            result = f"Victory for {outcome.winner}" if outcome.winner else "A draw"
            return Content.styled(f"★ {result}: {outcome.reason}.", "bold $accent")
        live = Content.styled("● live  ", "$good")
        if cell := self.pointer:
            return live + Content.styled(f"The GM points at {cell_name(cell)}.", "$accent")
        unit = question.unit if question else view.active
        doing = " rolls the dice…" if question and question.sides else " decides…" if question else " is next to act."
        return Content.assemble(live, view.name(unit), (doing, "$muted")) if unit in view.tokens and unit else live
