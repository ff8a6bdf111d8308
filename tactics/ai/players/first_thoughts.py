"""The few ideas that `easy` thinks of. It takes its attacks in turn, and looks no further than the first good one."""

from math import inf
from operator import attrgetter

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.options import Option, Proposal, weigh
from tactics.ai.evaluation.prices import Prices
from tactics.engine.board.grid import STEP
from tactics.engine.board.sight import reaches
from tactics.engine.commands.actions import Action, Aim

_GOOD_ENOUGH = 0.06
_MOST_FOES = 3
_LONGEST_MELEE = 2


class FirstThoughts:
    """Every way to help, one way to hinder, and as few attacks as give the unit something worth doing."""

    def __init__(self, context: DecisionContext, prices: Prices) -> None:
        self._context, self._prices = context, prices
        self.options: list[Option] = []
        """Best first."""
        self.free: list[Proposal] = []
        """The ideas that use up no action. They are not among `options`."""
        attacks, hindrances, nearest = [], [], context.foes[:_MOST_FOES]
        self._favored_first = sorted(nearest, key=prices.importance, reverse=True)
        for action in context.usable_actions:
            if action.attack:
                attacks.append(action)
            elif action.aim is Aim.FOE:
                hindrances.append(action)
            else:
                self._think_of(action, nearest)
        for action in self._in_turn(hindrances)[:1] if attacks else hindrances:
            in_range, farther = self._targets(action)
            if foes := in_range + farther:
                self._think_of(action, foes[: action.targets] if attacks else foes)
        if attacks:
            self._think_of_attacks(attacks)
        self.options.sort(key=attrgetter("rate"), reverse=True)

    def _think_of_attacks(self, attacks: list[Action]) -> None:
        """Each at one enemy, and at the others only if that gives nothing. Each try lowers what it will settle for.

        Once it has a good attack that needs a move, it looks only for one that needs none.
        """
        enough, has_any, has_good, untried = _GOOD_ENOUGH, False, False, list[tuple[Action, int]]()
        for action in self._in_order(attacks):
            in_range, farther = self._targets(action)
            foes = in_range + farther
            if not foes or (has_good and not in_range):
                continue
            rate = self._think_of(action, foes if action.targets > 1 else foes[:1], enough)
            if rate >= enough and in_range:
                return
            has_any, has_good, enough = has_any or rate > 0, has_good or rate >= enough, enough / 2
            if action.targets == 1:
                untried += [(action, foe) for foe in foes[1:]]
        for action, foe in () if has_any else untried:
            if self._think_of(action, [foe], enough):
                return

    def _in_order(self, attacks: list[Action]) -> list[Action]:
        """A chance that will not last comes first. A shooter's blows come last, as do a brawler's shots."""
        if len(attacks) <= 1:
            return attacks
        shoots = next(each for each in self._context.actions.values() if each.attack).range > _LONGEST_MELEE
        fleeting, usual, others = list[Action](), list[Action](), list[Action]()
        for each in attacks:
            (fleeting if each.fleeting else usual if (each.range > _LONGEST_MELEE) == shoots else others).append(each)
        return fleeting + self._in_turn(usual) + self._in_turn(others)

    def _in_turn(self, actions: list[Action]) -> list[Action]:
        """A different one comes first in each slot. Counting from the unit's place keeps a squad out of step."""
        if len(actions) <= 1:
            return actions
        context, timeline = self._context, self._context.game.timeline
        first = (timeline.turn + len(timeline.remaining(context.unit)) + sum(context.here)) % len(actions)
        return actions[first:] + actions[:first]

    def _targets(self, action: Action) -> tuple[list[int], list[int]]:
        """The enemies that it reaches from here, and those that a move in the same command might bring in range."""
        context, in_range, farther = self._context, [], []
        grid, cells = context.grid, action.range + (action.radius or 0)
        # A touching cell is in reach, however long the diagonal to it.
        farthest = max(STEP * cells, grid.step_lengths[3]) + (context.routes.acting_length if context.routes else 0)
        cells = cells if action.aim is Aim.NOTHING else action.range
        for foe in self._favored_first:
            if context.distances[foe] > farthest:
                continue
            if reaches(grid, context.here, context.places[foe], cells, action.needs_sight):
                in_range.append(foe)
            else:
                farther.append(foe)
        return in_range, farther

    def _think_of(self, action: Action, foes: list[int], enough: float = inf) -> float:
        """Returns the best rate among the action's ideas. Against one enemy, it stops at one that is enough."""
        context, best = self._context, 0.0
        for idea in context.game.book.advice.ideas(context.game, context.unit, action, foes, context.friends):
            if not idea.actions:
                self.free.append((action, idea))
            elif options := weigh(context, self._prices, [(action, idea)]):
                self.options += options
                best = max(best, options[0].rate)
                if best >= enough and len(foes) == 1:
                    break
        return best
