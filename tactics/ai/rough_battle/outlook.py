"""How a position is likely to go on, from a few playouts of its rough copy."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, islice
from random import Random
from typing import NamedTuple

from tactics.ai.evaluation.position_value import is_out
from tactics.ai.evaluation.prices import Prices
from tactics.ai.rough_battle.aims import Aims
from tactics.ai.rough_battle.fighters import FACES, Blow, fighters_of
from tactics.ai.rough_battle.playout import ROLLS, Playout, Setting
from tactics.engine.game import Game

_ROUNDS_WITH_OBJECTIVES = 3
_LONGEST_ROUND = 24
_SLOTS_IN_ALL, _FEWEST_PLAYOUTS = 96, 3
_KEPT_PER_ROUND = 0.7


class Outlook(NamedTuple):
    exchange: float
    """The harm done in the next round less the harm taken, in fresh units."""
    result: float
    """From 1 for a win at once to -1 for a loss. A later one counts for less."""


class RoughBattle:
    """Made for one decision. It then looks ahead from any position that the decision may lead to."""

    def __init__(self, game: Game, side: str, prices: Prices, units: Sequence[int]) -> None:
        self._game, self._prices, self._indexes = game, prices, {unit: index for index, unit in enumerate(units)}
        self._fighters = fighters_of(game, prices, units)
        self._aims = Aims(game, self._fighters)
        self._guard = game.book.advice.idle_guard(game)
        on_guard = self._guard.damage_taken if self._guard else 1.0
        self._setting = Setting(game.grid, side, self._fighters, self._aims, cache(self._loss), on_guard)
        slots = sorted((slot.order, unit) for unit in units for slot in game.book.play.slots(game, unit))
        self._order = [self._indexes[unit] for _, unit in slots]
        self._round = max(1, min(len(slots), _LONGEST_ROUND))
        self._slots = self._round * (_ROUNDS_WITH_OBJECTIVES if self._aims.any else 1)

    def outlook(self, seed: int) -> Outlook:
        """From the game as it now is. One seed gives every position the same luck."""
        game, side = self._game, self._setting.side
        if game.outcome:
            return Outlook(0.0, 0.0 if game.outcome.winner is None else 1.0 if game.outcome.winner == side else -1.0)
        places = {index: game.at(unit) for unit, index in self._indexes.items() if not is_out(game, unit)}
        left = [game.health(unit).now - game.book.advice.damage_due(game, unit) for unit in self._indexes]
        # One that still stands with no health left must be hit again.
        healths = [max(1.0, each) for each in left]
        shares = [self._damage_taken(unit) for unit in self._indexes]
        rest_of_turn = [self._indexes[unit] for unit, _ in game.timeline.order() if unit in self._indexes]
        playouts, random = max(_FEWEST_PLAYOUTS, _SLOTS_IN_ALL // self._slots), Random(seed).random
        exchange = result = 0.0
        for _ in range(playouts):
            playout = Playout(self._setting, places, healths, shares, [random() for _ in range(ROLLS)] * 2)
            outlook = self._play(playout, rest_of_turn)
            exchange, result = exchange + outlook.exchange, result + outlook.result
        return Outlook(exchange / playouts, result / playouts)

    def _damage_taken(self, unit: int) -> float:
        guard = self._guard
        return guard.damage_taken if guard and self._game.conditions.has(unit, guard.status) else 1.0

    def _play(self, playout: Playout, rest_of_turn: list[int]) -> Outlook:
        exchange, kept = 0.0, 1.0
        for number, index in enumerate(islice(self._slots_of(playout, rest_of_turn), self._slots)):
            if index in playout.places:
                playout.play_slot(index)
            if number < self._round:
                exchange = playout.gain
            kept -= kept * (1 - _KEPT_PER_ROUND) / self._round
            if playout.won is not None:
                break
        return Outlook(exchange, 0.0 if playout.won is None else kept if playout.won else -kept)

    def _slots_of(self, playout: Playout, rest_of_turn: list[int]) -> Iterator[int]:
        """Whose each slot is, until the end of a turn decides the battle."""
        game, aims, slots = self._game, self._aims, rest_of_turn
        held = [game.objectives.turns_held(hold.objective) for hold in aims.holds]
        for turn in count(game.timeline.turn):
            yield from slots
            if winner := aims.end_turn(turn, playout.places, held):
                playout.won = winner == self._setting.side
            if winner or not (slots := self._order):
                return

    def _loss(self, index: int, health: float, blow: Blow) -> float:
        unit, most, standing = self._fighters[index].unit, self._fighters[index].most_health, self._prices.standing
        health, left = max(health, 0.0), 0.0
        for damage in blow.damages:
            left += standing(unit, (health - damage) / most) if damage < health else 0.0
        return standing(unit, health / most) - left / FACES
