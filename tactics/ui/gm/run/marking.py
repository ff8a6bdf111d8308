"""Having the GM point out a cell or a rectangle, whatever the battle is waiting for."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from textual import events, on
from textual.content import Content
from textual.geometry import clamp

from tactics.engine.board.cells import Cell, Point, point_name
from tactics.files.drafts import shapes
from tactics.ui.battle.display import BattleDisplay
from tactics.ui.board.picture import Layer, Overlay, Picture
from tactics.ui.gm.run.presiding import Presiding
from tactics.ui.widgets.panel import key_hint

_RIGHT_BUTTON = 3


@dataclass
class Errand:
    text: str
    then: Callable[[str], object]
    """Takes the name of the point, or of the rectangle."""
    anchor: Cell | None = None
    """A rectangle's first corner."""
    altitude: int = 0


class Marking(Presiding):
    errand: Errand | None = None

    def mark(self, errand: Errand) -> None:
        """The AI waits meanwhile."""
        self.workers.cancel_group(self, "battle")
        self.animating = False
        self.withdraw()
        self.errand = errand
        self.show(self.battle.game, None, self.record)

    @on(events.ScreenResume)
    def _keep_the_ai_waiting(self, event: events.ScreenResume) -> None:
        if self.errand:
            event.prevent_default()

    def withdraw(self) -> None:
        super().withdraw()
        self.errand = None

    def _marked(self, errand: Errand) -> str:
        if errand.anchor is not None:
            return shapes.zone_name([errand.anchor, self.cursor])
        return point_name(Point(*self.cursor, max(errand.altitude, self.view.game.grid.surface(self.cursor) or 0)))

    def action_confirm(self) -> None:
        if (errand := self.errand) is None:
            super().action_confirm()
        else:
            errand.then(self._marked(errand))

    def action_pass(self) -> None:
        (self.action_confirm if self.errand else super().action_pass)()

    def action_back(self) -> None:
        (self.advance if self.errand else super().action_back)()

    def action_climb(self, by: int) -> None:
        if self.errand is None:
            super().action_climb(by)
        else:
            self.errand.altitude = clamp(self.errand.altitude + by, 0, self.view.game.grid.ceiling)
            self.move_cursor(self.cursor)

    def action_step(self, dx: int, dy: int) -> None:
        """The arrows pick an answer to a question, so there Shift and an arrow moves the cursor by one cell."""
        if self.prompt and self.prompt.choice and abs(dx + dy) > 1:
            BattleDisplay.action_step(self, clamp(dx, -1, 1), clamp(dy, -1, 1))
        else:
            super().action_step(dx, dy)

    def action_cycle(self, by: int) -> None:
        BattleDisplay.action_cycle(self, by)

    def stops(self) -> list[Cell]:
        """Every unit, unless an action is being aimed."""
        aiming = self.planner is not None and self.planner.chosen is not None
        return super().stops() if aiming else [token.cell for token in self.view.tokens.values()]

    def clicked(self, cell: Cell, button: int) -> None:
        if self.errand is None:
            super().clicked(cell, button)
        else:
            self.move_cursor(cell, follow=False)
            (self.action_back if button == _RIGHT_BUTTON else self.action_confirm)()

    def picture(self) -> Picture:
        picture = replace(super().picture(), cursor=self.cursor)
        if self.errand is None or self.errand.anchor is None:
            return picture
        marked = Overlay(Layer.AREA, frozenset(shapes.rectangle(self.errand.anchor, self.cursor)))
        return replace(picture, overlays=(*picture.overlays, marked))

    def status(self) -> Content:
        if (errand := self.errand) is None:
            return super().status()
        hints = [key_hint("Enter", f"{errand.text} {self._marked(errand)}", "confirm")]
        hints += [key_hint("< >", "altitude")] if errand.anchor is None else []
        return Content("  ").join([*hints, key_hint("Esc", "cancels", "back")])
