"""Staying in the air, and falling out of it."""

from __future__ import annotations

from tactics.engine.board.cells import Point, point_name
from tactics.engine.events import EventKind, Impact
from tactics.engine.systems.system import System


class Flight(System):
    def aloft(self, unit: int) -> bool:
        """In the air, rather than on the ground or a roof."""
        point = self.world.find(unit, Point)
        return point is not None and self.game.grid.is_aloft(point)

    def process(self) -> None:
        """Bring down whoever is aloft and cannot be, and dig out whoever changed terrain has buried."""
        game, grid = self.game, self.game.grid
        for unit, point in game.units.on_board().items():
            if grid.surface(point[:2]) == point.z:
                continue
            if grid.is_solid(point) or game.combat.is_down(unit) or not game.book.can_fly(game, unit):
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
            game.book.impact(game, unit, start.z, Impact.FALL)
