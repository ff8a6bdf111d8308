"""Following a play through the real rules, with every unit then doing the best thing in its reach.

A line is played on imagined dice, and then its luck is taken back out: each attack counts for what it was expected to
do. So one run of a line tells about as much as many raw ones would.
"""

from collections import Counter
from itertools import islice

from tactics.ai.greedy import best_in_reach, proposals_in_reach
from tactics.ai.harm import reach_of
from tactics.ai.options import Play, weigh
from tactics.ai.prices import Prices
from tactics.ai.survey import Survey
from tactics.engine import execution
from tactics.engine.actions import PASS, Command
from tactics.engine.dice import scramble
from tactics.engine.errors import Refused
from tactics.engine.game import DiceState
from tactics.engine.prompts import Question
from tactics.engine.world import BATTLE

Moment = tuple[int, tuple[int, ...], int]
"""A turn, the order of a slot in it, and whose slot it is."""

_MOST_SLOTS = 12
LONGEST_LINE = 40
_MOST_FAVORITES = 2
# What a typical slot is worth, for one that a unit loses by falling or has in hand when a line ends.
_A_BLOW = 0.15
_SHARE_OF_A_BLOW = 0.7
_VICTORY = 1.0
_WEIGHT_OF_CONDITION = 0.5


def best_choice(question: Question) -> str:
    return max(question.choices, key=lambda choice: choice.worth).id


class Lookahead:
    def __init__(self, survey: Survey, prices: Prices) -> None:
        self._game, self._unit, self._side, self._prices = survey.game, survey.unit, survey.side, prices
        self._horizon = self._a_round_from_now()
        self._favorites: dict[int, set[str]] = {}
        self._dice, self._deeds = 0, Counter[int]()
        self._attacking: object = None
        """The turn and slot of the attack being made, if one is."""
        self._blows: dict[int, float] = {}
        self.positions = 0

    def follow(self, first: Play, run: int) -> float:
        """How the unit's side stands at the horizon."""
        game = self._game
        with game.supposing():
            game.ask = self._answer
            self._dice, self._deeds = scramble(game.seed, run), Counter()
            slot = game.timeline.current
            luck = self._play(first)
            goes_on = first.then and game.outcome is None and game.timeline.current == slot
            if goes_on and (move := game.movement.move_action(self._unit)):
                luck += self._play(Play(Command(self._unit, move.id, at=first.then)))
            for _ in range(LONGEST_LINE):
                unit = game.timeline.active
                if unit is None or self._now() > self._horizon:
                    break
                luck += self._play(self._reply(Survey(game, unit)))
            return self._standing() + self._tempo() - luck

    def _reply(self, survey: Survey) -> Play:
        """Once a unit has weighed everything in a fight, it keeps to its best few actions in every line."""
        favorites = self._favorites.get(survey.unit)
        proposed = [(action, idea) for action, idea in proposals_in_reach(survey, favorites) if idea.actions]
        options = weigh(survey, self._prices, proposed)
        if favorites is None and (attacks := [option.action for option in options if option.action.attack]):
            ranked = dict.fromkeys(option.action.id for option in options)
            self._favorites[survey.unit] = {*islice(ranked, _MOST_FAVORITES), max(attacks, key=reach_of).id}
        return best_in_reach(survey, options) or Play(survey.wait)

    def _answer(self, question: Question) -> str:
        """An attack counts for its forecast, which assumes that nobody answers it, so nobody pays for an answer."""
        timeline = self._game.timeline
        if self._attacking == (timeline.turn, timeline.current):
            return question.choices[0].id
        return best_choice(question)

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

    def _play(self, play: Play) -> float:
        """Returns how much better than expected it went, for the side that is thinking."""
        game, command, option = self._game, play.command, play.option
        self.positions += 1
        if option:
            self._hand_out_dice(command.unit)
        # An area may take time to land, so it counts for what it really does.
        targets = command.targets if option and option.action.attack and option.action.radius is None else ()
        before = [(target, self._sign(target), self._health_worth(target)) for target in targets]
        own, mark, rolled = self._sign(command.unit), game.world.mark(), len(game.rolls)
        named = (command.unit, *command.targets)
        fallen = {unit for unit in named if not game.units.stands(unit) and game.book.comeback(game, unit)}
        self._attacking = (game.timeline.turn, game.timeline.current) if targets else None
        try:
            execution.play(game, command)
        except Refused:
            # What happened on the way there has spoiled it.
            game.world.rollback(mark)
            execution.play(game, Command(command.unit, PASS.id))
            return 0.0
        if fallen:
            # What a unit may regain by getting up is in its price already.
            return sum([self._sign(unit) * self._health_worth(unit) for unit in sorted(fallen)])
        # With no dice there was no luck, and an attack that lands later will be counted then.
        if not (option and targets) or len(game.rolls) == rolled:
            return 0.0
        gained = sum([sign * (self._health_worth(target) - was) for target, sign, was in before])
        self._blows.setdefault(command.unit, option.harm.priced)
        felled = (not self._health_worth(targets[-1])) - option.harm.down
        return gained - own * option.harm.priced - before[-1][1] * felled * self._a_blow(targets[-1])

    def _a_blow(self, unit: int) -> float:
        """What the unit's slot is worth, going by its first attack in any line."""
        return _SHARE_OF_A_BLOW * self._blows[unit] if unit in self._blows else _A_BLOW

    def _hand_out_dice(self, unit: int) -> None:
        """A unit meets the same dice in every line of a run, whatever was rolled before, so lines compare fairly."""
        self._deeds[unit] += 1
        self._game.seed = scramble(self._dice + unit, self._deeds[unit])
        self._game.world.set(BATTLE, DiceState())

    def _sign(self, unit: int) -> int:
        return 1 if self._game.side(unit) == self._side else -1

    def _health_worth(self, unit: int) -> float:
        game = self._game
        if not game.units.stands(unit):
            return 0.0
        health, due = game.health(unit), game.book.damage_due(game, unit)
        return 0.0 if due >= max(1, health.now) else self._prices.standing(unit, (health.now - due) / health.most)

    def _tempo(self) -> float:
        """The slots left in the horizon's turn, since a rule may take its price out of a unit's last ones."""
        timeline = self._game.timeline
        if timeline.active is None or timeline.turn > self._horizon[0]:
            return 0.0
        return _A_BLOW * sum([self._sign(unit) for unit, _ in timeline.upcoming()])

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
