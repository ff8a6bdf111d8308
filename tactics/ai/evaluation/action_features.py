"""What an action is worth beyond its rate: whom it is aimed at, and what it spares the unit."""

from tactics.ai.evaluation.attack_profiles import attacker_of
from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.harm import harm_if_answered, reach_of
from tactics.ai.evaluation.might import against_the_usual
from tactics.ai.evaluation.options import Option
from tactics.ai.evaluation.position_value import is_out
from tactics.ai.evaluation.prices import FittedPrices
from tactics.ai.evaluation.risk import Risks
from tactics.ai.navigation.routes import ABOVE_MELEE
from tactics.ai.weights import Features
from tactics.engine.board.cells import Point
from tactics.engine.commands import execution
from tactics.engine.commands.actions import Aim, Command
from tactics.engine.knowledge import previews

ANSWERED = "answered harm"
"""The part of an attack's harm that its target's best reaction would prevent."""


class ActionFeatures:
    def __init__(self, context: DecisionContext, prices: FittedPrices, risks: Risks, wariness: float) -> None:
        self._context, self._prices, self._risks, self._wariness = context, prices, risks, wariness
        self._offense = against_the_usual(risks.offense())
        self._support = self._count_support()
        self._traits: dict[int, Features] = {}
        self._answered: dict[Command, float] = {}
        self._risks_by_guard: dict[str, Risks] = {}

    def of(self, option: Option, place: Point) -> Features:
        """With the unit left at `place`."""
        idea, harm = option.idea, option.harm
        features = self._prices.features(option.action, idea, harm, option.hostile)
        if idea.command.targets and (target := idea.command.targets[-1]) in self._offense:
            stake = max(features.get("harm", 0.0), 0.0) + features.get("side effect", 0.0)
            features |= {name: amount * stake for name, amount in self._traits_of(target).items()}
            # It takes a forecast for each reaction, so it is left out where it would not count.
            if harm.priced > 0 and self._prices.counts(ANSWERED):
                features[ANSWERED] = features["harm"] * self._share_answered(option, target)
            if harm.down:
                features["knockout before its slot"] = harm.down * bool(self._context.game.timeline.remaining(target))
                features["relief"] = harm.down * self._wariness * self._risks.danger_from(target, place)
        if idea.guard and self._wariness:
            relief = self._risks.exposure(place).added - self._risks_after(idea.guard).exposure(place).added
            features["change of guard"] = self._wariness * relief
        return features

    def _share_answered(self, option: Option, target: int) -> float:
        if (command := option.idea.command) not in self._answered:
            left = harm_if_answered(self._context.game, self._prices, option.action, command, target)
            self._answered[command] = 0.0 if left is None else max(0.0, 1 - left / option.harm.priced)
        return self._answered[command]

    def _traits_of(self, foe: int) -> Features:
        if foe not in self._traits:
            game, health = self._context.game, self._context.game.health(foe)
            self._traits[foe] = {
                "harm to the dangerous": self._offense[foe],
                "harm with support": self._support[foe],
                "harm to the wounded": max(0.0, 1 - health.now / health.most),
                "harm to the doomed": is_out(game, foe),
                "harm to a key unit": 1 - 1 / self._prices.importance(foe),
                "harm to a helper": any(action.aim is Aim.FRIEND for action in game.actions(foe).values()),
                "harm to a shooter": self._risks.longest_range(foe) > ABOVE_MELEE,
            }
        return self._traits[foe]

    def _count_support(self) -> dict[int, float]:
        """For each enemy, how many more friends than usual could join in on it."""
        context, support = self._context, dict.fromkeys(self._offense, 0)
        for friend in context.friends[1:] if len(support) > 1 else ():
            own = attacker_of(context.game, friend)
            cells = max(map(reach_of, previews.attacks(context.game, friend)), default=0)
            for foe in support if cells else ():
                support[foe] += bool(own.strikes(context.grid, context.places[friend], context.places[foe], cells))
        usual = sum(support.values()) / max(1, len(support))
        return {foe: count - usual for foe, count in support.items()}

    def _risks_after(self, guard: str) -> Risks:
        if guard not in self._risks_by_guard:
            context = self._context
            with context.game.supposing():
                execution.carry_out(context.game, Command(context.unit, guard))
                self._risks_by_guard[guard] = self._risks.afresh()
        return self._risks_by_guard[guard]
