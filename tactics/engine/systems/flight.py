"""Staying in the air, and falling out of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tactics.engine.board.cells import Point, point_name
from tactics.engine.history.events import EventKind, Impact
from tactics.engine.state.components import Down
from tactics.engine.systems.system import System
from tactics.engine.systems.terrain import ChangedCells

if TYPE_CHECKING:
    from tactics.engine.game import Game


class Flight(System):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._unsupported: list[tuple[int, bool]] | None = None
        """The units that stand on nothing, and whether each is buried."""
        self.world.watch([Point, ChangedCells], self._forget_unsupported)

    def aloft(self, unit: int) -> bool:
        """In the air, rather than on the ground or a roof."""
        point = self.world.find(unit, Point)
        return point is not None and self.game.grid.is_aloft(point)

    def can_fly(self, unit: int) -> bool:
        book = self.game.book
        return book.sheets.flies(self.world.get(unit, book.sheet_type), self.game.house(book.house_type))

    def process(self) -> None:
        """Bring down whoever is aloft and cannot be, and dig out whoever changed terrain has buried."""
        game, grid, down = self.game, self.game.grid, self.world.each(Down)
        if self._unsupported is None:
            places = game.units.on_board().items()
            self._unsupported = [(unit, grid.is_solid(at)) for unit, at in places if grid.is_aloft(at)]
        for unit, buried in self._unsupported:
            if buried or unit in down or not self.can_fly(unit):
                self.fall(unit)

    def fall(self, unit: int) -> None:
        """Drop a unit to the nearest free ground, at the price that its book sets."""
        game = self.game
        start = self.world.find(unit, Point)
        if start is None:
            return
        ground = game.movement.free_ground_near(unit, start)
        if ground is None:
            game.combat.put_down(unit, "lost")
            game.units.take_off_board(unit)
            return
        game.movement.place(unit, ground)
        verb = "falls" if start.z else "is thrown clear"
        game.log(
            f"{game.name(unit)} {verb} to {point_name(ground)}.", unit, kind=EventKind.MOVE, points=(start, ground)
        )
        if start.z:
            game.book.play.impact(game, unit, start.z, Impact.FALL)

    def _forget_unsupported(self, _: int) -> None:
        self._unsupported = None
