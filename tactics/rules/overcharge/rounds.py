"""What happens as each round and each turn in it begins and ends."""

from tactics.engine.game import Game
from tactics.engine.state.world import BATTLE
from tactics.rules.overcharge import between_turns, damage, holding, interrupts, recovery, turns
from tactics.rules.overcharge.statuses import MODIFIERS


def turn_began(game: Game) -> None:
    turns.begin_round(game)
    game.world.remove(BATTLE, between_turns.LastTurn)


def turn_ended(game: Game) -> None:
    for unit in game.world.each(turns.Holding):
        holding.lose_turn(game, unit)
    MODIFIERS.expire(game)


def slot_began(game: Game, unit: int) -> None:
    damage.regenerate(game, unit)
    recovery.note_chance_to_revive(game, unit)
    turns.begin_slot(game, unit)


def slot_ended(game: Game, unit: int) -> None:
    between_turns.turn_ended(game, unit)
    interrupts.slot_ended(game, unit)
