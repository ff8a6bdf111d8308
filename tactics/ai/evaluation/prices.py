"""What harm and help are worth."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

from tactics.ai.weights import Features, Weights, score
from tactics.engine.commands.actions import Action, Aim, Forecast, Idea
from tactics.engine.dice.odds import Odds
from tactics.engine.state.components import Health

_KNOCKOUT_BONUS = 0.2
_LEAST_EFFORT = 0.01
_MOST_MARKUP = 2.0


@dataclass(slots=True)
class Harm:
    """What an attack is expected to cost the enemy, less what it costs the unit's own side."""

    priced: float = 0.0
    face_value: float = 0.0
    """On the scale of `Idea.worth`."""
    down: float = 0.0
    """The chance that its last target falls."""


class Prices:
    """The greedy view: every share of health counts alike, and a little more if it is the last."""

    _for_standing = _KNOCKOUT_BONUS

    def __init__(
        self, importance: Mapping[int, float] | None = None, worths: Mapping[int, float] | None = None
    ) -> None:
        self._importance = importance or {}
        self._worths = {**(worths or {}), **self._importance}

    def importance(self, unit: int) -> float:
        """How much the unit matters to an objective or a temperament, against 1 for an ordinary one."""
        return self._importance.get(unit, 1.0)

    def worth(self, unit: int) -> float:
        """Of the unit when fresh: its importance if it has one, or else what it brings to a fight."""
        return self._worths.get(unit, 1.0)

    def standing(self, unit: int, share: float) -> float:
        """The worth of a unit that stands with this share of its health."""
        return self.worth(unit) * (self._for_standing + self._curve(share))

    def harm(self, target: int, health: Health, forecast: Forecast) -> tuple[float, float, float]:
        """What an attack is worth at these prices and at face value, and its chance to put the target down."""
        damage, finishes = capped(forecast.damage, health.now)
        down = finishes if forecast.down is None else forecast.down.numerator / forecast.down.denominator
        share, lost = health.now / health.most, damage / health.most
        priced = self._curve(share) - self._curve(max(0.0, share - lost)) + self._for_standing * down
        return self.worth(target) * priced, lost + _KNOCKOUT_BONUS * down, down

    def rate(self, action: Action, idea: Idea, harm: Harm, hostile: bool) -> float:
        """An idea's value for each action that it uses up."""
        return (harm.priced + idea.worth * self._markup(idea, harm, hostile)) / (idea.actions or _LEAST_EFFORT)

    def _markup(self, idea: Idea, harm: Harm, hostile: bool) -> float:
        """The book set its worth against plain damage, so it rises and falls with the price put on that."""
        if harm.priced > 0 < harm.face_value:
            return min(harm.priced / harm.face_value, _MOST_MARKUP)
        return self.worth(idea.command.targets[0]) if hostile and idea.command.targets else 1

    def _curve(self, share: float) -> float:
        return share


class FittedPrices(Prices):
    """A fresh unit is 1: a third each for standing, for its health, and for the root of that.

    That is only the measure in which features are given. Their weights say what each kind of harm is worth.
    """

    _for_standing = 1 / 3

    def __init__(
        self, weights: Weights, importance: Mapping[int, float] | None = None, worths: Mapping[int, float] | None = None
    ) -> None:
        super().__init__(importance, worths)
        self._weights = weights.play

    def rate(self, action: Action, idea: Idea, harm: Harm, hostile: bool) -> float:
        return score(self._weights, self.features(action, idea, harm, hostile))

    def counts(self, feature: str) -> bool:
        return bool(self._weights.get(feature))

    def features(self, action: Action, idea: Idea, harm: Harm, hostile: bool) -> Features:
        """Each is in proportion to what the idea does, so that no weight can make a useless one tempting."""
        actions = idea.actions or _LEAST_EFFORT
        priced, worth = harm.priced / actions, idea.worth * self._markup(idea, harm, hostile) / actions
        # A burst around the unit that catches no enemy is used only for the good that it does.
        strikes = hostile and (priced or action.aim is not Aim.NOTHING)
        part = "price" if worth < 0 else "side effect" if strikes else "help"
        features = {part: worth, f"{part} of {action.kind}": worth}
        if priced:
            features["harm"] = features[f"harm of {action.kind}"] = priced
            features["damage"] = harm.face_value / actions
            features["knockout"] = harm.down / actions
            if actions > 1:
                features["harm of a long action"] = priced
            if idea.command.options:
                features["harm with options"] = priced
            if action.radius is not None or len(idea.command.targets) > 1:
                features["harm to several"] = priced
        return features

    def _curve(self, share: float) -> float:
        return (share + sqrt(share)) / 3


@lru_cache(maxsize=1 << 12)
def capped(damage: Odds[int], health: int) -> tuple[float, float]:
    """The mean damage with none wasted past `health`, and the chance of taking it all."""
    dealt = lethal = 0
    for amount, weight in damage.weights.items():
        if amount >= health:
            lethal += weight
        else:
            dealt += amount * weight
    return (dealt + lethal * health) / damage.total, lethal / damage.total if health else 0.0
