"""Hidden units, and what gives them away."""

from __future__ import annotations

from tactics.engine.board.cells import Point, point_name
from tactics.engine.board.sight import sees
from tactics.engine.history.events import GM_ONLY, EventKind
from tactics.engine.state.components import Hidden
from tactics.engine.systems.system import System
from tactics.engine.systems.units import Reserve


class Visibility(System):
    def hidden(self) -> list[int]:
        return list(self.world.each(Hidden))

    def is_hidden(self, unit: int) -> bool:
        return unit in self.world.each(Hidden)

    def shown_to(self, unit: int, viewer: str | None) -> bool:
        return viewer is None or not self.is_hidden(unit) or self.game.side(unit) == viewer

    def audience(self, audience: tuple[str, ...] | None, *units: int) -> tuple[str, ...] | None:
        """`audience`, less the sides that do not know of one of `units`. Only the GM knows of a reserve."""
        for unit in units:
            if unit in self.world.each(Reserve):
                return GM_ONLY
            if self.is_hidden(unit):
                side = self.game.side(unit)
                audience = (side,) if audience is None or side in audience else ()
        return audience

    def hide(self, unit: int) -> None:
        self.world.set(unit, Hidden())

    def reveal(self, unit: int, how: str = "is revealed") -> None:
        point = self.world.find(unit, Point)
        if point is not None and self.is_hidden(unit):
            self.world.remove(unit, Hidden)
            self.game.log(f"{self.game.name(unit)} {how} at {point_name(point)}.", unit, kind=EventKind.REVEAL)

    def seen(self, unit: int, within: int | None = None) -> bool:
        """Whether a standing enemy has the unit in sight."""
        game, grid = self.game, self.game.grid
        point, side = self.world.find(unit, Point), game.side(unit)
        return point is not None and any(
            game.side(other) != side and (within is None or grid.in_range(at, point, within)) and sees(grid, at, point)
            for other, at in game.units.standing().items()
        )

    def moved(self, unit: int) -> None:
        """A hidden unit that ends a move in an enemy's sight is seen, however far away."""
        if self.is_hidden(unit) and self.seen(unit):
            self.reveal(unit, "breaks cover")

    def conceal(self, side: str) -> None:
        """Take the units that `side` does not know of off the board. The caller rolls this back."""
        for unit in self.world.each(Hidden):
            if self.game.side(unit) != side:
                self.game.units.take_off_board(unit)
