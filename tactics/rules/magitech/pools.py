"""Rolling d6s and counting successes."""

from typing import NamedTuple, Self

from tactics.authoring import Dice, Game, counted, faces
from tactics.rules.magitech.house import House


class Pool(NamedTuple):
    dice: int
    face: int
    """The lowest that is a success."""

    @classmethod
    def of(cls, dice: int, mastery: bool, house: House) -> Self:
        return cls(dice, min(house.mastery_face, house.success_face) if mastery else house.success_face)

    def __str__(self) -> str:
        return f"{self.dice}d6 at {self.face}+"


def _count_die(dice: Dice, so_far: int, face: int, label: str) -> int:
    return so_far + (dice.roll(6, label) >= face)


def successes(dice: Dice, pool: Pool, label: str = "") -> int:
    return dice.fold(_count_die, 0, pool.dice, pool.face, label)


def roll_pool(game: Game, unit: int, purpose: str, pool: Pool, target: int = 0) -> int:
    """Roll for `unit`, and log the faces."""
    rolled, rolls = game.roll(unit, successes, pool, f"{purpose}, a success on {pool.face}+")
    game.explain(lambda: [_told(pool, faces(rolls), rolled)], unit, target)
    return rolled


def _told(pool: Pool, dice: list[int], rolled: int) -> str:
    shown = " ".join(map(str, sorted(dice, reverse=True))) or "no dice"
    return f"{pool}: {shown} → {counted(rolled, 'success', 'es')}."
