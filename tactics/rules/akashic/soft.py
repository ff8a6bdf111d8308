"""Soft mechanics: statuses, and the named percentages that a GM attaches."""

from decimal import Decimal
from typing import NamedTuple

from tactics.engine.game import Game
from tactics.engine.state.tags import component
from tactics.engine.systems.conditions import Condition, Moment, Until
from tactics.rules.akashic.abilities import Stat
from tactics.rules.akashic.house import HouseRules

TIRED = "tired"
POOR_POSITION = "poor position"
SURPRISED = "surprised"
STUNNED = "stunned"
BURNING = "burning"
STATUSES = {
    TIRED: "Has less Base Damage.",
    POOR_POSITION: "Has less Base Resilience, as if flanked.",
    SURPRISED: "Has far less Base Resilience until the turn ends.",
    STUNNED: "Loses its next action.",
    BURNING: "Takes damage as each turn starts.",
}


class Attached(NamedTuple):
    name: str
    stat: Stat
    percent: Decimal
    last_turn: int = 0
    """0 if it lasts until it is taken off."""


@component("akashic.modifiers")
class Modifiers:
    attached: tuple[Attached, ...]


def attached(game: Game, unit: int) -> tuple[Attached, ...]:
    modifiers = game.world.each(Modifiers).get(unit)
    return modifiers.attached if modifiers else ()


def keep(game: Game, unit: int, modifiers: tuple[Attached, ...]) -> None:
    if modifiers:
        game.world.set(unit, Modifiers(modifiers))
    else:
        game.world.remove(unit, Modifiers)


def turn_ended(game: Game) -> None:
    for unit, modifiers in game.world.each(Modifiers).items():
        if over := [each for each in modifiers.attached if each.last_turn == game.timeline.turn]:
            game.log(f"{game.name(unit)}: {', '.join(each.name for each in over)} ends.", unit)
            keep(game, unit, tuple(each for each in modifiers.attached if each not in over))


def surprise(game: Game, unit: int, percent: int = 0) -> None:
    """With no `percent`, the house rule's."""
    game.conditions.attach(unit, Condition(SURPRISED, percent, until=Until(Moment.TURN_END)))


def stun(game: Game, unit: int) -> bool:
    return game.conditions.attach(unit, Condition(STUNNED, lock=True))


def ignite(game: Game, unit: int, damage: int, turns: int, source: int = 0) -> None:
    # The turn under way has had its start, so it does not count.
    until = Until(Moment.TURN_END, times=turns + bool(game.timeline.turn))
    game.conditions.attach(unit, Condition(BURNING, damage, source, until))


def set_status(game: Game, unit: int, status: str, on: bool) -> None:
    house = game.house(HouseRules)
    if not on:
        game.conditions.remove(unit, status)
    elif status == SURPRISED:
        surprise(game, unit)
    elif status == BURNING:
        ignite(game, unit, house.burn_damage, house.burn_turns)
    else:
        game.conditions.attach(unit, Condition(status, lock=status == STUNNED))
