"""The conditions that a unit can be in, and the GM's named modifiers."""

from typing import NamedTuple

from tactics.engine.game import Game
from tactics.engine.state.tags import component
from tactics.engine.text.names import Named

DEFENDING = "defending"
CRIPPLED = "crippled"
HASTED = "hasted"
SLOWED = "slowed"
WARDED = "warded"

STATUSES = {
    DEFENDING: "In defensive mode: it takes less damage until its side's next phase.",
    CRIPPLED: "Its armor has a lower rating and, unless light, hinders its movement.",
    HASTED: "It has more speed and movement.",
    SLOWED: "It has less speed and movement.",
    WARDED: "It takes less damage from spells and techniques.",
}


class Stat(Named):
    ACCURACY = "accuracy"
    DAMAGE = "damage"
    SPEED = "speed"
    MOVEMENT = "movement"


class Modifier(NamedTuple):
    name: str
    stat: Stat
    amount: int


@component("aiogara.modifiers")
class Modified:
    modifiers: tuple[Modifier, ...] = ()


def modifiers(game: Game, unit: int, stat: Stat) -> tuple[tuple[str, int], ...]:
    """The name and amount of each of the GM's modifiers to one of the unit's stats."""
    modified = game.world.each(Modified).get(unit)
    return tuple((each.name, each.amount) for each in modified.modifiers if each.stat is stat) if modified else ()
