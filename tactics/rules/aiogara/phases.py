"""The order of play: one phase a side, fastest first within it."""

from tactics.engine.game import Game
from tactics.engine.state.tags import component
from tactics.engine.state.world import BATTLE
from tactics.engine.systems.timeline import Slot
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.sheet import Character
from tactics.rules.aiogara.statuses import HASTED, SLOWED, Stat, modifiers


@component("aiogara.phases")
class Phases:
    ranks: dict[str, int]
    """By side; the lowest goes first. A rank only ever rises, so a turn under way never runs backward."""


def admit(game: Game, side: str) -> None:
    """A side that is new to the battle goes after all the others."""
    phases = game.world.find(BATTLE, Phases)
    if phases is None or side not in phases.ranks:
        send_last(game, side)


def send_last(game: Game, side: str) -> None:
    ranks = (game.world.find(BATTLE, Phases) or Phases({})).ranks
    game.world.set(BATTLE, Phases({**ranks, side: max(ranks.values(), default=0) + 1}))
    for unit in game.units.everyone():
        game.timeline.reschedule(unit)


def flip_coin(game: Game) -> None:
    """Under the house rule, and unless an ambush settles it, tails sends the players last."""
    if game.house(House).coin_flip and not game.scenario.ambushed:
        players = game.scenario.sides[0]
        heads = game.roll_die(BATTLE, 2, "coin flip (1 is heads)") == 1
        game.log(f"The coin shows {'heads' if heads else 'tails'}: {players} will go {'first' if heads else 'last'}.")
        if not heads:
            send_last(game, players)


def speed(game: Game, unit: int) -> int:
    amount = game.conditions.amount
    changes = amount(unit, HASTED) - amount(unit, SLOWED) + sum(by for _, by in modifiers(game, unit, Stat.SPEED))
    return game.world.get(unit, Character).speed + changes


def slot(game: Game, unit: int) -> Slot:
    side = game.side(unit)
    return Slot((game.world.get(BATTLE, Phases).ranks[side], -speed(game, unit)), f"{side} phase")
