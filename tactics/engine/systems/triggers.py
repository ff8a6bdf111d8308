"""A scenario's triggers, each of which fires once."""

from __future__ import annotations

from tactics.engine.board.cells import Cell
from tactics.engine.commands.editing import apply_edit
from tactics.engine.errors import InputError
from tactics.engine.forms.scenario import When
from tactics.engine.history.events import GM_ONLY
from tactics.engine.state.tags import component
from tactics.engine.state.world import BATTLE
from tactics.engine.systems.system import System
from tactics.engine.systems.terrain import zone_cells


@component("fired")
class Fired:
    triggers: tuple[int, ...] = ()


class Triggers(System):
    def fired(self) -> tuple[int, ...]:
        """The indexes, in the scenario, of the triggers that have fired."""
        return (self.world.find(BATTLE, Fired) or Fired()).triggers

    def waits_for(self, unit: int, cell: Cell) -> bool:
        """Whether a trigger would fire with the unit in this cell, which then ends its move."""
        for _, when in self._armed():
            if when.enters and cell in zone_cells(when.enters) and unit in self._watched(when) and self._holds(when):
                return True
        return False

    def fire_next(self) -> bool:
        """Fire the first trigger whose time has come. Returns whether there was one."""
        for index, when in self._armed():
            if self._holds(when):
                self.fire(index)
                return True
        return False

    def fire(self, index: int) -> None:
        self.world.set(BATTLE, Fired((*self.fired(), index)))
        for edit in self.game.scenario.triggers[index].then:
            mark, events = self.world.mark(), len(self.game.events)
            try:
                apply_edit(self.game, edit)
            except InputError as error:
                # The battle may have outrun the script, as when the unit to move has fled.
                self.world.rollback(mark)
                del self.game.events[events:]
                self.game.log(f'A trigger skips its "{edit.do}": {error}', audience=GM_ONLY)

    def _armed(self) -> list[tuple[int, When]]:
        # Triggers are the GM's secret, so none fires in what a side supposes.
        if not self.game.scenario.triggers or self.game.viewer is not None:
            return []
        fired, triggers = self.fired(), enumerate(self.game.scenario.triggers)
        return [(index, each.when) for index, each in triggers if each.when is not None and index not in fired]

    def _watched(self, when: When) -> list[int]:
        return self.game.units.named(when.unit or self.game.scenario.sides[0])

    def _holds(self, when: When) -> bool:
        game, named = self.game, self.game.units.named
        if when.turn and game.timeline.turn < when.turn:
            return False
        if when.acts and game.timeline.active not in named(when.acts):
            return False
        if when.falls and not all(map(game.combat.is_down, named(when.falls))):
            return False
        if when.seen and not any(map(self._in_plain_sight, named(when.seen))):
            return False
        if when.enters is None and when.below is None:
            return True
        return any(self._matches(unit, when) for unit in self._watched(when))

    def _in_plain_sight(self, unit: int) -> bool:
        return not self.game.visibility.is_hidden(unit) and self.game.visibility.seen(unit)

    def _matches(self, unit: int, when: When) -> bool:
        point, health = self.game.units.standing().get(unit), self.game.health(unit)
        if point is None or (when.enters and point.cell not in zone_cells(when.enters)):
            return False
        return when.below is None or health.now * 100 < when.below * health.most
