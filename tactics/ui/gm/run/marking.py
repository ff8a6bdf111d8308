"""The mode in which the GM points out a cell or a rectangle, whatever the battle is waiting for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.content import Content
from textual.geometry import clamp

from tactics.engine.board.cells import Cell, Point, point_name
from tactics.files.drafts import shapes
from tactics.ui.battle.hud.mode import Mode
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.board.picture import Layer, Overlay, Picture
from tactics.ui.board.widget import RIGHT_BUTTON
from tactics.ui.widgets.commands import Shortcut
from tactics.ui.widgets.panel import key_hint


class Marking(Mode):
    holds_the_ai = True

    def __init__(
        self, hud: Hud, purpose: str, then: Callable[[str], object], *, anchor: Cell | None = None, altitude: int = 0
    ) -> None:
        """`then` takes the name of the point or, with an `anchor` for its first corner, of the rectangle."""
        super().__init__(hud)
        self._purpose, self._then, self._anchor, self._altitude = purpose, then, anchor, altitude
        self._before: Mode = hud.mode._before if isinstance(hud.mode, Marking) else hud.mode

    @property
    def _marked(self) -> str:
        cursor = self.hud.cursor
        if self._anchor is not None:
            return shapes.zone_name([self._anchor, cursor])
        return point_name(Point(*cursor, max(self._altitude, self.hud.view.game.grid.surface(cursor) or 0)))

    def confirm(self) -> None:
        self._then(self._marked)

    def cancel(self) -> None:
        self.hud.enter(self._before)

    def climb(self, by: int) -> None:
        self._altitude = clamp(self._altitude + by, 0, self.hud.view.game.grid.ceiling)
        self.hud.move_cursor(self.hud.cursor)

    KEYS = (
        Shortcut("enter space", "confirm", "", confirm),
        Shortcut("escape", "cancel", "", cancel),
        Shortcut(">", "higher", "", partial(climb, by=1)),
        Shortcut("<", "lower", "", partial(climb, by=-1)),
    )

    def clicked(self, cell: Cell, button: int) -> None:
        self.hud.move_cursor(cell, follow=False)
        (self.cancel if button == RIGHT_BUTTON else self.confirm)()

    def picture(self) -> Picture:
        picture = super().picture()
        if self._anchor is None:
            return picture
        marked = Overlay(Layer.AREA, frozenset(shapes.rectangle(self._anchor, self.hud.cursor)))
        return replace(picture, overlays=(*picture.overlays, marked))

    def status(self) -> Content:
        keys = self.hud.keys
        altitude = [key_hint(f"{keys['lower'].key} {keys['higher'].key}", "altitude")] if self._anchor is None else []
        hints = [keys["confirm"].hint(f"{self._purpose} {self._marked}"), *altitude, keys["cancel"].hint("cancels")]
        return Content("  ").join(hints)

    def key_hints(self) -> list[Content]:
        return [key_hint("arrows", "point"), *self.hud.hints("cancel")]
