"""Dice that are really rolled at the table, and typed in."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from tactics.engine.commands.questions import GAME_ROLLS, TYPED_ROLL, Question
from tactics.engine.dice.rolls import Dice, RecordedDice, Roll
from tactics.engine.forms.limits import MAX_POOL


class TableDice(RecordedDice):
    """Asks for each face of `stage`. The answer `GAME_ROLLS` takes all the dice of that question from `seeded`."""

    def __init__(
        self,
        unit: int,
        roller: str,
        stage: Callable[[Dice], object],
        ask: Callable[[Question], str],
        seeded: Callable[[int, str], int],
    ) -> None:
        super().__init__(unit, self._face)
        self._roller, self._stage, self._ask, self._seeded = roller, stage, ask, seeded
        self._left_to_the_game = 0

    def _face(self, sides: int, label: str) -> int:
        if not self._left_to_the_game:
            # A die's face may decide whether more are rolled, so only those that follow any face are counted.
            trials = {1, (sides + 1) // 2, sides}
            count = min(_in_a_row(self._stage, self.rolls, Roll(0, label, sides, face)) for face in trials)
            text = f"{self._roller} rolls d{sides}: {label}"
            answer = self._ask(Question(self._unit, TYPED_ROLL, text, sides=sides, dice=count))
            if answer != GAME_ROLLS:
                return int(answer)
            self._left_to_the_game = count
        self._left_to_the_game -= 1
        return self._seeded(sides, label)


class _OtherDie(Exception):
    pass


def _in_a_row(stage: Callable[[Dice], object], rolled: Sequence[Roll], die: Roll) -> int:
    """How many dice like `die` the stage rolls straight after `rolled`, if each shows its face."""

    def face(sides: int, label: str) -> int:
        place = len(trial.rolls)
        if place < len(rolled):
            return rolled[place].face
        if (sides, label) != (die.sides, die.label) or place == len(rolled) + MAX_POOL:
            raise _OtherDie
        return die.face

    trial = RecordedDice(0, face)
    with suppress(_OtherDie):
        stage(trial)
    return len(trial.rolls) - len(rolled)
