"""Catching a key that was meant to end a turn which had just ended by itself."""

from time import monotonic

from tactics.engine.commands.actions import END_TURN, PASS, Command
from tactics.engine.game import Game
from tactics.engine.history.steps import Step

HABIT_SECONDS = 1.0


class Habit:
    def __init__(self, game: Game, last: Step, unit: int) -> None:
        """`unit`'s slot has just opened, after the `last` step."""
        self._until, self._doubt, cause = monotonic() + HABIT_SECONDS, "", last.cause
        if not (last.by_person and isinstance(cause, Command)) or cause.action in (PASS.id, END_TURN.id):
            return
        if cause.unit != unit and cause.unit in game.units.everyone():
            self._doubt = f"{game.name(cause.unit)} was done already. Press it again for {game.name(unit)}."

    def doubt(self) -> str:
        """Why a pass should not be taken at its word. The second is."""
        doubt, self._doubt = self._doubt, ""
        return doubt if monotonic() < self._until else ""
