"""A unit's turn (a move, a supplementary action and an attack), and the defensive mode that may follow it."""

from typing import NamedTuple

from tactics.engine.game import Game
from tactics.engine.state.world import BATTLE
from tactics.engine.systems.conditions import Condition
from tactics.engine.systems.uses import Per
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.sheet import Character
from tactics.rules.aiogara.statuses import DEFENDING

MOVE = "move"
SUPPLEMENTARY = "supplementary"
ATTACK = "attack"


class Spent(NamedTuple):
    move: int = 0
    supplementary: int = 0
    attacks: int = 0


_NOTHING = Spent()


def attacks_a_turn(sheet: Character) -> int:
    return sheet.actions or 1


def spent(game: Game, unit: int) -> Spent:
    """What the unit has used of its turn; nothing, if it is waiting for one."""
    if not game.timeline.under_way(unit):
        return _NOTHING
    count = game.uses.count
    return Spent(count(unit, MOVE), count(unit, SUPPLEMENTARY), count(unit, ATTACK))


def spend(game: Game, unit: int, part: str) -> None:
    game.uses.spend(unit, part, Per.SLOT)


def began(game: Game, unit: int) -> None:
    """A side's phase ends the defensive modes of the round before. A unit moved out of its place opens no phase."""
    side, current = game.side(unit), game.timeline.current
    game.conditions.remove(unit, DEFENDING)
    if current and not current.slot.shift and not game.uses.count(BATTLE, side):
        game.uses.spend(BATTLE, side, Per.TURN)
        for friend in filter(game.timeline.remaining, game.units.friends(unit)):
            game.conditions.remove(friend, DEFENDING)


def attacked(game: Game, unit: int) -> None:
    spend(game, unit, ATTACK)
    game.conditions.remove(unit, DEFENDING)


def ended(game: Game, unit: int) -> None:
    if game.units.stands(unit) and not game.uses.count(unit, ATTACK):
        game.conditions.attach(unit, Condition(DEFENDING))
        game.log(f"{game.name(unit)} defends: −{game.house(House).defending_reduction}% damage.", unit)


def drop_guard(game: Game, side: str) -> None:
    for unit, identity in game.units.everyone().items():
        if identity.side == side:
            game.conditions.remove(unit, DEFENDING)
