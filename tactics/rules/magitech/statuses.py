"""The conditions that a scenario, an ambush or the GM can put on a unit."""

from tactics.engine.game import Game
from tactics.engine.systems.conditions import Condition, Moment, Until
from tactics.rules.magitech import aiding, mind, turns, wounds
from tactics.rules.magitech.house import House
from tactics.rules.magitech.terms import AMBUSHED, CONTROLLED, DISABLED, EDGE, SPRINTING, WARDED

STATUSES = {
    EDGE: "Its next attack or check has an edge.",
    AMBUSHED: "Attacks on it have an edge until the round ends.",
    SPRINTING: "Brace 0 and Dodge +1 until its next turn.",
    WARDED: "It has more armor for a few rounds.",
    CONTROLLED: "It fights for the enemy until the end of its next turn.",
    DISABLED: "It is at 0 hit points. Lifting this leaves it with 1.",
}


def give(game: Game, unit: int, status: str) -> None:
    house = game.house(House)
    if status == SPRINTING:
        turns.start_sprinting(game, unit)
    elif status == WARDED:
        aiding.ward(game, unit, house.ward_armor)
    elif status == CONTROLLED:
        mind.turn_against_its_own(game, unit)
    elif status == DISABLED:
        wounds.set_health(game, unit, 0)
    elif status == EDGE:
        game.conditions.attach(unit, Condition(EDGE))
    elif status == AMBUSHED and house.ambush_turns:
        game.conditions.attach(unit, Condition(AMBUSHED, until=Until(Moment.TURN_END, times=house.ambush_turns)))


def lift(game: Game, unit: int, status: str) -> None:
    if status == DISABLED and wounds.is_disabled(game, unit):
        wounds.set_health(game, unit, 1)
    game.conditions.remove(unit, status)
