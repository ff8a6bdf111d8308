"""The book's rolls, as stages: the dice of a challenge, of damage and of healing."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tactics.authoring import Dice, Odds, Roll, odds

EXTRA = "extra die"
CHOSEN = "Overcharge"
INVOLUNTARY = "involuntary Overcharge"
REROLL = "Striker's reroll"
DAMAGE = "damage"
_IN_THE_LOG = {EXTRA: EXTRA, CHOSEN: CHOSEN, INVOLUNTARY: "involuntary"}


class DicePool(NamedTuple):
    """2d6, and what magic adds to it."""

    chosen: int = 0
    involuntary: int = 0
    """The most dice that 6s can add."""
    rerolls: bool = False
    extra: int = 0

    def __str__(self) -> str:
        return f"{2 + self.extra + self.chosen}d6"


class Thrown(NamedTuple):
    total: int = 0
    involuntary: int = 0
    dice: int = 0


class Damage(NamedTuple):
    dice: int
    flat: int
    blunted: bool = False
    """One more die is rolled, and the highest is dropped."""


def throw(dice: Dice, pool: DicePool, purpose: str = "") -> Thrown:
    return dice.fold(_next_die, Thrown(), 2 + pool.extra + pool.chosen + pool.involuntary, pool, purpose)


def _next_die(dice: Dice, so_far: Thrown, pool: DicePool, purpose: str) -> Thrown:
    plain = 2 + pool.extra
    if so_far.dice >= plain + pool.chosen + so_far.involuntary:
        return so_far
    if so_far.dice < plain:
        face = dice.roll(6, purpose if so_far.dice < 2 else EXTRA)
    else:
        face = dice.roll(6, CHOSEN if so_far.dice < plain + pool.chosen else INVOLUNTARY)
        if face == 1 and pool.rerolls:
            face = dice.roll(6, REROLL)
    return Thrown(so_far.total + face, min(pool.involuntary, so_far.involuntary + (face == 6)), so_far.dice + 1)


def damage_dice(dice: Dice, count: int, blunted: bool) -> int:
    faces = [dice.roll(6, DAMAGE) for _ in range(count + blunted)]
    return sum(sorted(faces)[:count])


@lru_cache(maxsize=4096)
def chance(pool: DicePool, need: int) -> float:
    """That the dice alone come to `need` or more."""
    return float(odds(throw, pool).chance(lambda thrown: thrown.total >= need))


@lru_cache(maxsize=4096)
def chance_pushed(pool: DicePool, need: int, chosen: int) -> float:
    """The same, with so many Overcharge dice chosen."""
    return chance(pool._replace(chosen=chosen), need)


@lru_cache(maxsize=1024)
def damage_odds(damage: Damage) -> Odds[int]:
    return odds(damage_dice, damage.dice, damage.blunted).map(lambda rolled: max(0, rolled + damage.flat))


def told(rolls: Iterable[Roll]) -> str:
    """Each face, after where its die came from: "dice 4 6, Overcharge 1→3, involuntary 2"."""
    groups: dict[str, list[str]] = {}
    last: list[str] = []
    for roll in rolls:
        if roll.label == REROLL:
            last[-1] += f"→{roll.face}"
        else:
            last = groups.setdefault(_IN_THE_LOG.get(roll.label, "dice"), [])
            last.append(str(roll.face))
    return ", ".join(f"{label} {' '.join(faces)}" for label, faces in groups.items())
