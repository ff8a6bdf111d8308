"""Seeing what comes of a play: at once, in a rough battle, and when every unit does the best thing in its reach."""

from collections import Counter
from itertools import islice

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.harm import reach_of
from tactics.ai.evaluation.options import Candidate, weigh
from tactics.ai.evaluation.position_value import PositionValue
from tactics.ai.evaluation.prices import FittedPrices
from tactics.ai.players.easy import best_in_reach, proposals_in_reach
from tactics.ai.players.luck import LuckMeter
from tactics.ai.players.reactions import fitted_choice
from tactics.ai.rough_battle.outlook import RoughBattle
from tactics.ai.weights import Features, Weights
from tactics.engine.commands import execution
from tactics.engine.commands.actions import PASS, Command
from tactics.engine.commands.questions import Question
from tactics.engine.dice.rolls import scramble
from tactics.engine.errors import Refused
from tactics.engine.game import DiceState
from tactics.engine.state.world import BATTLE
from tactics.engine.systems.timeline import Open

SlotTime = tuple[int, tuple[int, ...], int]
"""A turn, the order of a slot in it, and whose slot it is."""

_MOST_SLOTS = 12
LONGEST_LINE = 40
_MOST_FAVORITES = 2
_MOST_COMMANDS_IN_A_SLOT = 4


class Lookahead:
    def __init__(self, context: DecisionContext, prices: FittedPrices, weights: Weights) -> None:
        self._game, self._unit, self._weights, self._prices = context.game, context.unit, weights, prices
        engaged = [*context.friends, *context.foes]
        self._value = PositionValue(context.game, context.side, weights, engaged)
        self._rough = RoughBattle(context.game, context.side, prices, engaged)
        self._luck = LuckMeter(context.game, self._value)
        self._horizon = self._a_round_from_now()
        self._favorites: dict[int, set[str]] = {}
        self._dice, self._actions_taken = 0, Counter[int]()
        self.positions = 0

    def glance(self, first: Candidate, run: int) -> Features:
        """How the unit's side stands after a play, less its luck, and how a rough battle goes on from there."""
        with self._game.supposing():
            return self._seen_after(first, run)

    def follow(self, first: Candidate, run: int) -> Features:
        """The same, and what a round of real replies then changes."""
        game = self._game
        with game.supposing():
            seen, before, luck = self._seen_after(first, run), self._value.now(threats=False), 0.0
            for _ in range(LONGEST_LINE):
                unit = game.timeline.active
                if unit is None or self._now() > self._horizon:
                    break
                luck += self._play(self._reply(DecisionContext(game, unit)))
            return seen | {"a round later": self._value.now() - before - luck}

    def _seen_after(self, first: Candidate, run: int) -> Features:
        luck = self._begin(first, run)
        exchange, result = self._rough.outlook(self._dice)
        return {"at once": self._value.now(threats=False) - luck, "rough exchange": exchange, "rough result": result}

    def _begin(self, first: Candidate, run: int) -> float:
        """The play and the rest of its slot, since a slot left open would flatter it. Returns the luck in them."""
        game = self._game
        game.ask, game.witness = self._answer, self._luck
        self._dice, self._actions_taken = scramble(game.seed, run), Counter()
        slot = game.timeline.turn, game.timeline.current
        luck = self._play(first)
        if first.then and self._is_still(slot) and (move := game.movement.move_action(self._unit)):
            luck += self._play(Candidate(Command(self._unit, move.id, at=first.then)))
        for _ in range(_MOST_COMMANDS_IN_A_SLOT):
            if not self._is_still(slot):
                break
            luck += self._play(self._reply(DecisionContext(game, self._unit)))
        return luck

    def _is_still(self, slot: tuple[int, Open | None]) -> bool:
        game = self._game
        return game.outcome is None and (game.timeline.turn, game.timeline.current) == slot

    def _reply(self, context: DecisionContext) -> Candidate:
        """Once a unit has weighed everything in a fight, it keeps to its best few actions in every line."""
        favorites = self._favorites.get(context.unit)
        proposed = [(action, idea) for action, idea in proposals_in_reach(context, favorites) if idea.actions]
        options = weigh(context, self._prices, proposed)
        if favorites is None and (attacks := [option.action for option in options if option.action.attack]):
            ranked = dict.fromkeys(option.action.id for option in options)
            self._favorites[context.unit] = {*islice(ranked, _MOST_FAVORITES), max(attacks, key=reach_of).id}
        return best_in_reach(context, options) or Candidate(context.wait)

    def _answer(self, question: Question) -> str:
        choice = fitted_choice(question, self._weights)
        if choice != question.choices[0].id:
            self._luck.answered()
        return choice

    def _now(self) -> SlotTime:
        clock = self._game.timeline.clock
        return clock.turn, clock.reached or (), clock.stack[0].unit

    def _a_round_from_now(self) -> SlotTime:
        """The present slot's like in the next turn, or in a crowd an earlier one, so that every line ends together."""
        game, (turn, order, unit) = self._game, self._now()
        coming = [(turn, slot.order, other) for other, slot in game.timeline.upcoming()]
        if len(coming) <= _MOST_SLOTS:
            units = game.units.standing()
            coming += sorted(
                (turn + 1, slot.order, other) for other in units for slot in game.book.play.slots(game, other)
            )
        return min((turn + 1, order, unit), max(coming[: _MOST_SLOTS + 1]))

    def _play(self, play: Candidate) -> float:
        """Returns the luck in it."""
        game, command = self._game, play.command
        self.positions += 1
        if play.option:
            self._seed_dice_for(command.unit)
        mark = game.world.mark()
        try:
            execution.play(game, command)
        except Refused:
            # What happened on the way there has spoiled it.
            game.world.rollback(mark)
            execution.play(game, Command(command.unit, PASS.id))
        return self._luck.take()

    def _seed_dice_for(self, unit: int) -> None:
        """A unit meets the same dice in every line of a run, whatever was rolled before, so lines compare fairly."""
        self._actions_taken[unit] += 1
        self._game.seed = scramble(self._dice + self._game.units.rank(unit), self._actions_taken[unit])
        self._game.world.set(BATTLE, DiceState())
