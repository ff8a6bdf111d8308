"""Where one unit can go, for the screen: the cursor names a cell, and a move needs a point."""

from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.routes import walk_field
from tactics.engine.board.straight_route import NO_LIMIT
from tactics.engine.commands.actions import Action
from tactics.engine.game import Game
from tactics.engine.knowledge.previews import reach
from tactics.ui.board.picture import Layer, Overlay


class Reach:
    """The ends of one move action at one altitude. Over anything taller, the move ends on its roof."""

    def __init__(self, game: Game, unit: int, action: Action, altitude: int) -> None:
        self._game, self._unit, self._action, self._altitude = game, unit, action, altitude
        self.tiers = reach(game, unit, action, altitude)
        if action.strides[-1].fly:
            landings = reach(game, unit, action)
            roofs = (cell for cell in landings.keys() - self.tiers.keys() if self.point(cell).z > altitude)
            self.tiers |= {cell: landings[cell] for cell in roofs}
        near = frozenset(cell for cell, tier in self.tiers.items() if tier == 0)
        self.overlays = (Overlay(Layer.FAR_REACH, frozenset(self.tiers) - near), Overlay(Layer.REACH, near))
        self._near = near or frozenset(self.tiers)

    def point(self, cell: Cell) -> Point:
        return Point(*cell, max(self._altitude, self._game.grid.surface(cell) or 0))

    def toward(self, goal: Cell) -> Point | None:
        """The end of the cheapest move that gets nearest to `goal`; None if none is nearer than where the unit is."""
        start = self._game.at(self._unit).cell
        on_foot = {} if self._action.strides[-1].fly else walk_field(self._game.grid, frozenset({goal}))

        def remoteness(cell: Cell) -> tuple[int, int, Cell]:
            return on_foot.get(cell, NO_LIMIT), (cell[0] - goal[0]) ** 2 + (cell[1] - goal[1]) ** 2, cell

        nearest = min((start, *self._near), key=remoteness)
        return None if nearest == start else self.point(nearest)
