"""Counting what may be done only so often."""

from __future__ import annotations

from enum import StrEnum

from tactics.engine.state.tags import component
from tactics.engine.systems.system import System


class Per(StrEnum):
    """When a count goes back to 0."""

    BATTLE = "battle"
    TURN = "turn"
    SLOT = "slot"
    """When the unit's next slot opens."""


@component("uses")
class Used:
    counts: tuple[tuple[str, Per, int], ...]


class Uses(System):
    def count(self, unit: int, name: str) -> int:
        if used := self.world.find(unit, Used):
            for each, _, count in used.counts:
                if each == name:
                    return count
        return 0

    def spend(self, unit: int, name: str, per: Per = Per.BATTLE, amount: int = 1) -> None:
        used, others = self.world.find(unit, Used), []
        for entry in used.counts if used else ():
            if entry[0] == name:
                amount += entry[2]
            else:
                others.append(entry)
        self.world.set(unit, Used((*others, (name, per, amount))))

    def turn_began(self) -> None:
        for unit in self.world.each(Used):
            self._reset(unit, Per.TURN)

    def slot_began(self, unit: int) -> None:
        self._reset(unit, Per.SLOT)

    def _reset(self, unit: int, per: Per) -> None:
        if used := self.world.find(unit, Used):
            kept = tuple([entry for entry in used.counts if entry[1] is not per])
            if len(kept) < len(used.counts):
                self.world.set(unit, Used(kept))
