"""Following a play through the real rules, with every unit then doing the greedy thing.

A line is played on imagined dice, and then its luck is taken back out: each attack counts for what it was expected to
do. So one run of a line tells about as much as many raw ones would.
"""

from itertools import islice

from tactics.ai.greedy import greedy_play, options_in_reach
from tactics.ai.harm import harm_done, reach_of
from tactics.ai.options import Play
from tactics.ai.prices import Prices
from tactics.ai.survey import Survey
from tactics.engine import execution
from tactics.engine.actions import PASS, Command
from tactics.engine.dice import scramble
from tactics.engine.errors import Refused
from tactics.engine.prompts import Question

Moment = tuple[int, tuple[int, ...], int]
"""A turn, the order of a slot in it, and whose slot it is."""

_MOST_SLOTS = 12
_LONGEST_LINE = 40
_MOST_FAVORITES = 2
_VICTORY = 1.0
_WEIGHT_OF_CONDITION = 0.5


def best_choice(question: Question) -> str:
    return max(question.choices, key=lambda choice: choice.worth).id


class Lookahead:
    def __init__(self, survey: Survey, prices: Prices) -> None:
        self._game, self._unit, self._side, self._prices = survey.game, survey.unit, survey.side, prices
        self._horizon = self._a_round_from_now()
        self._favorites: dict[int, set[str]] = {}
        self.positions = 0

    def follow(self, first: Play, run: int) -> float:
        """How the unit's side stands at the horizon. Lines of one `run` meet the same dice."""
        game = self._game
        with game.supposing():
            game.seed, game.ask = scramble(game.seed, run), best_choice
            luck = self._play(self._from_where_it_is_made(first))
            for _ in range(_LONGEST_LINE):
                unit = game.timeline.active
                if unit is None or self._now() > self._horizon:
                    break
                luck += self._play(self._reply(Survey(game, unit)))
            return self._standing() - luck

    def _reply(self, survey: Survey) -> Play:
        """Once a unit has weighed everything in a fight, it keeps to its best few actions for the rest of the search."""
        favorites = self._favorites.get(survey.unit)
        options = options_in_reach(survey, self._prices, favorites)
        if favorites is None and any(option.action.attack for option in options):
            ranked = dict.fromkeys(option.action.id for option in options if not option.free)
            longest = max((option.action for option in options if option.action.attack), key=reach_of)
            self._favorites[survey.unit] = {*islice(ranked, _MOST_FAVORITES), longest.id}
        return greedy_play(survey, options)

    def _now(self) -> Moment:
        clock = self._game.timeline.clock
        return clock.turn, clock.reached or (), clock.stack[0].unit

    def _a_round_from_now(self) -> Moment:
        """The present slot's like in the next turn, or in a crowd an earlier one, so that every line ends together."""
        game, (turn, order, unit) = self._game, self._now()
        coming = [(turn, slot.order, other) for other, slot in game.timeline.upcoming()]
        if len(coming) <= _MOST_SLOTS:
            units = game.units.standing()
            coming += sorted((turn + 1, slot.order, other) for other in units for slot in game.book.slots(game, other))
        return min((turn + 1, order, unit), max(coming[: _MOST_SLOTS + 1]))

    def _from_where_it_is_made(self, play: Play) -> Play:
        """The planner weighs an attack from where the unit stands. The rules may price it otherwise after a move."""
        game, command, option = self._game, play.command, play.option
        if option is None or command.via is None or not option.action.attack:
            return play
        with game.supposing():
            execution.suppose_move(game, command.unit, command.via)
            harm = harm_done(game, self._prices, option.action, option.idea.command)
        return play._replace(option=option._replace(harm=harm.priced))

    def _play(self, play: Play) -> float:
        """Returns how much better than expected it went, for the side that is thinking."""
        game, command, option = self._game, play.command, play.option
        self.positions += 1
        attacks = option is not None and option.action.attack
        targets = game.combat.affected(option.action, command) if option and attacks else []
        signs = [self._sign(target) for target in targets]
        before = [self._health_worth(target) for target in targets]
        expected = self._sign(command.unit) * option.harm if option else 0.0
        mark = game.world.mark()
        try:
            execution.play(game, command)
        except Refused:
            # What happened on the way there has spoiled it.
            game.world.rollback(mark)
            execution.play(game, Command(command.unit, PASS.id))
            return 0.0
        changes = zip(targets, signs, before, strict=True)
        return sum([sign * (self._health_worth(target) - was) for target, sign, was in changes]) - expected

    def _sign(self, unit: int) -> int:
        return 1 if self._game.side(unit) == self._side else -1

    def _health_worth(self, unit: int) -> float:
        health = self._game.health(unit)
        return self._prices.standing(unit, health.now / health.most) if self._game.units.stands(unit) else 0.0

    def _standing(self) -> float:
        game, total = self._game, 0.0
        everyone = game.units.everyone()
        for unit in game.units.standing():
            health = game.health(unit)
            condition = game.book.strength(game, unit) - health.now / health.most
            worth = self._health_worth(unit) + _WEIGHT_OF_CONDITION * condition
            total += worth if everyone[unit].home == self._side else -worth
        if game.outcome and game.outcome.winner:
            total += _VICTORY if game.outcome.winner == self._side else -_VICTORY
        return total
