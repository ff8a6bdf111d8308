"""Winning, losing and drawing."""

from __future__ import annotations

from dataclasses import replace

from tactics.engine.forms.scenario import Goal, Objective
from tactics.engine.history.events import EventKind
from tactics.engine.state.components import Down, Outcome
from tactics.engine.state.tags import component
from tactics.engine.state.world import BATTLE
from tactics.engine.systems.combat import Tally
from tactics.engine.systems.system import System
from tactics.engine.systems.terrain import zone_cells


@component("held")
class Held:
    """For each objective of the scenario, the turns that it has been held."""

    turns: tuple[int, ...]


@component("progress")
class Progress:
    """When the battle last got anywhere."""

    turn: int = 0
    damage: int = 0
    gap: int | None = None


class Objectives(System):
    def side_of(self, objective: Objective) -> str:
        return objective.side or self.game.scenario.sides[0]

    def turns_held(self, index: int) -> int:
        held = self.world.find(BATTLE, Held)
        return held.turns[index] if held else 0

    def describe(self, index: int) -> str:
        """What one of the scenario's objectives asks, and how far along it is."""
        objective = self.game.scenario.objectives[index]
        unit = objective.unit
        if unit and not any(
            self.game.visibility.shown_to(each, self.game.viewer) for each in self._subjects(objective)
        ):
            unit = "a unit not yet seen"
        return {
            Goal.ROUT: "Rout the enemy",
            Goal.DEFEAT: f"Defeat {unit}",
            Goal.SURVIVE: f"Survive {objective.turns} turns",
            Goal.REACH: f"Reach {objective.zone} on the ground" + (f" with {unit}" if unit else ""),
            Goal.HOLD: f"Hold {objective.zone} on the ground ({self.turns_held(index)}/{objective.turns} turns)",
            Goal.PROTECT: f"Protect {unit}",
        }[objective.type]

    def occupants(self, objective: Objective) -> list[int]:
        """The units that stand in an objective's zone. Flyers must land to count."""
        cells, aloft = zone_cells(objective.zone or ""), self.game.flight.aloft
        return [unit for unit, at in self.game.units.standing().items() if at.cell in cells and not aloft(unit)]

    def check(self, *, turn_over: bool = False) -> None:
        """End the battle if a side has met an objective, or is the last one left."""
        game = self.game
        if game.outcome is not None or (not game.scenario.objectives and game.units.rivals_stand()):
            return
        sides, reason = self._sides_in_play(turn_over), "by rout"
        for objective in self.game.scenario.objectives:
            side = self.side_of(objective)
            if objective.type is Goal.PROTECT and any(self._out(unit, turn_over) for unit in self._subjects(objective)):
                sides.discard(side)
                reason = f"as {self._told_to_all(objective)} is lost"
        for index, objective in enumerate(self.game.scenario.objectives):
            if self.side_of(objective) in sides and (deed := self._met(index, objective, turn_over)):
                self._end(self.side_of(objective), deed)
                return
        if len(sides) < 2:
            self._end(*((sides.pop(), reason) if sides else (None, "no side is left")))

    def turn_ended(self) -> None:
        game, scenario = self.game, self.game.scenario
        if any(objective.type is Goal.HOLD for objective in scenario.objectives):
            held = (self.turns_held(index) + self._holds(each) for index, each in enumerate(scenario.objectives))
            self.world.set(BATTLE, Held(tuple(held)))
        self.check(turn_over=True)
        if game.outcome is not None:
            return
        if game.timeline.turn >= scenario.turn_limit:
            self._end(None, f"the limit of {scenario.turn_limit} turns is reached")
        elif self._stalled():
            self._end(None, f"nothing has changed in {scenario.stall_limit} turns")

    def _subjects(self, objective: Objective) -> list[int]:
        return self.game.units.named(objective.unit or self.side_of(objective))

    def _told_to_all(self, objective: Objective) -> str:
        """Every side hears how the battle ends, so a unit that is still hidden goes unnamed."""
        hidden = all(map(self.game.visibility.is_hidden, self._subjects(objective)))
        return "a hidden unit" if hidden else objective.unit or ""

    def _out(self, unit: int, turn_over: bool) -> bool:
        down = self.world.find(unit, Down)
        return down is not None and (turn_over or not down.acts)

    def _sides_in_play(self, turn_over: bool) -> set[str]:
        everyone, down = self.game.units.everyone(), self.world.each(Down)
        return {
            everyone[unit].home
            for unit in self.game.units.on_board()
            if unit not in down or not self._out(unit, turn_over)
        }

    def _holds(self, objective: Objective) -> bool:
        if objective.type is not Goal.HOLD:
            return False
        everyone = self.game.units.everyone()
        return {everyone[unit].home for unit in self.occupants(objective)} == {self.side_of(objective)}

    def _met(self, index: int, objective: Objective, turn_over: bool) -> str:
        """How the objective is met, or nothing if it is not."""
        match objective.type:
            case Goal.DEFEAT if all(self._out(unit, turn_over) for unit in self._subjects(objective)):
                return f"by defeating {self._told_to_all(objective)}"
            case Goal.SURVIVE if turn_over and self.game.timeline.turn >= (objective.turns or 0):
                return f"by surviving {objective.turns} turns"
            case Goal.REACH if set(self._subjects(objective)).intersection(self.occupants(objective)):
                return f"by reaching {objective.zone}"
            case Goal.HOLD if self.turns_held(index) >= (objective.turns or 0):
                return f"by holding {objective.zone}"
        return ""

    def _stalled(self) -> bool:
        """Whether for too long nobody has been hurt, no enemies have come nearer, and no clock has been running."""
        game, turn = self.game, self.game.timeline.turn
        last = self.world.find(BATTLE, Progress) or Progress()
        damage = sum(tally.taken for tally in self.world.each(Tally).values())
        if damage > last.damage or self._clock_runs():
            self.world.set(BATTLE, Progress(turn, damage))
            return False
        gap = self._narrowest_gap()
        if gap is not None and (last.gap is None or gap < last.gap):
            last = replace(last, turn=last.turn if last.gap is None else turn, gap=gap)
        self.world.set(BATTLE, last)
        return turn - last.turn >= game.scenario.stall_limit

    def _narrowest_gap(self) -> int | None:
        """Between enemies that are not hidden, since the AI's patience follows it."""
        game = self.game
        shown = {unit: at for unit, at in game.units.standing().items() if not game.visibility.is_hidden(unit)}
        gaps = (game.grid.distance(at, shown[foe]) for unit, at in shown.items() for foe in game.units.foes(unit))
        return min(gaps, default=None)

    def _clock_runs(self) -> bool:
        scenario, turn = self.game.scenario, self.game.timeline.turn
        return any(each.type is Goal.SURVIVE or self._holds(each) for each in scenario.objectives) or any(
            trigger.when and (trigger.when.turn or 0) > turn for trigger in scenario.triggers
        )

    def _end(self, winner: str | None, reason: str) -> None:
        outcome = Outcome(winner, reason)
        self.world.set(BATTLE, outcome)
        self.game.log(f"{outcome}.", kind=EventKind.END)
