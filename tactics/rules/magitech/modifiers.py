"""Named bonuses and penalties. The GM's are conditions, so they show, end and are removed like any other."""

from collections.abc import Iterable
from typing import NamedTuple

from tactics.engine.game import Game
from tactics.engine.systems.conditions import Condition, Until
from tactics.engine.text.names import Named
from tactics.engine.text.wording import signed

_JOINT = ": "


class Stat(Named):
    SUCCESSES = "successes"
    DEFENSE = "defense"
    DAMAGE = "damage"
    ARMOR = "armor"


class Part(NamedTuple):
    """One term of a sum that the player is shown."""

    amount: int
    label: str


def total(parts: Iterable[Part]) -> int:
    return sum([amount for amount, _ in parts])


def adjustments(parts: Iterable[Part]) -> str:
    """Such as " +2 edge −1 smoke", to follow a number."""
    return "".join(f" {signed(amount)} {label}" for amount, label in parts if amount)


def modify(game: Game, unit: int, name: str, stat: Stat, amount: int, until: Until | None) -> None:
    game.conditions.attach(unit, Condition(f"{name}{_JOINT}{stat}", amount, until=until))


def modifiers(conditions: Iterable[Condition], stat: Stat) -> list[Part]:
    ending = _JOINT + stat
    return [Part(each.amount, each.name.removesuffix(ending)) for each in conditions if each.name.endswith(ending)]
