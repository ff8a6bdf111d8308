"""What a position is worth to a side: features that any book gives, by their fitted weights."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from math import sqrt

from tactics.ai.evaluation.might import mights
from tactics.ai.evaluation.objective_features import key_units, objective_features
from tactics.ai.weights import Features, Weights, score
from tactics.engine.game import Game
from tactics.engine.knowledge.stand_ins import known_marks
from tactics.engine.state.components import Down
from tactics.engine.systems.uses import Per, Used

_VICTORY = 0.6
_MOST_HEALTH = 1.5
_MOST_USES = 4

Feature = tuple[str, float]


def is_out(game: Game, unit: int) -> bool:
    """It is down, or will be once it feels what it has been dealt."""
    return not game.units.stands(unit) or game.book.advice.damage_due(game, unit) >= max(1, game.health(unit).now)


def fresh_unit(weights: Weights) -> float:
    """What an ordinary unit at full health adds to the log-odds of winning."""
    return weights.position["standing"] + weights.position["health"] + weights.position["root of health"]


class PositionValue:
    """Of the positions that may follow the present one, in fresh units."""

    def __init__(self, game: Game, side: str, weights: Weights, engaged: Collection[int]) -> None:
        """Only the `engaged` units are sized up, and watched for more than their health."""
        self._game, self._side = game, side
        self._weights, self._fresh_unit = weights.position, fresh_unit(weights)
        self._mights, self._keys = mights(game, engaged), key_units(game)
        self._gauges = {unit: self._gauges_of(unit) for unit in engaged}

    def now(self, *, threats: bool = True) -> float:
        value = score(self._weights, self.features(threats=threats)) / self._fresh_unit
        if (outcome := self._game.outcome) is None:
            return value
        sign = 0 if outcome.winner is None else 1 if outcome.winner == self._side else -1
        return sign * (_VICTORY + max(0.0, sign * value))

    def features(self, *, threats: bool = True) -> Features:
        """The side's own, less those of all the others."""
        game, totals = self._game, defaultdict[str, float](float)
        for unit in game.units.on_board():
            sign = self._sign(unit)
            for name, amount in self._of_unit(unit):
                totals[name] += sign * amount
        for unit, part in self._keys.items():
            # Having one is a handicap, which must not end with its fall.
            totals["key unit"] += self._sign(unit) * part
        for name, amount in self._threats() if threats else ():
            totals[name] += amount
        for mark in known_marks(game):
            for unit, at in game.units.standing().items() if mark.danger else ():
                if mark.spares != game.side(unit) and mark.covers(at):
                    totals["hazard"] += self._sign(unit) * mark.danger
        for name, amount in objective_features(game, self._side):
            totals[name] += amount
        return totals

    def per_point(self, unit: int) -> float:
        """About what each point of its health adds; below 0 for an enemy."""
        health = self._game.health(unit)
        points = max(1, min(health.now, health.most))
        return (self._of_body(unit, points / health.most) - self._of_body(unit, 0.0)) / points

    def for_staying_up(self, unit: int) -> float:
        """About what it adds on its last point of health, against being down."""
        return self._of_body(unit, 0.0) + self._sign(unit) * _VICTORY * self._keys.get(unit, 0.0)

    def _sign(self, unit: int) -> int:
        return 1 if self._game.units.everyone()[unit].home == self._side else -1

    def _of_body(self, unit: int, share: float) -> float:
        return self._sign(unit) * score(self._weights, self._body(unit, share)) / self._fresh_unit

    def _body(self, unit: int, share: float) -> Features:
        features = {"standing": 1.0, "health": share, "root of health": sqrt(share)}
        if might := self._mights.get(unit):
            features["offense"] = might.offense
            features["offense times health"] = might.offense * share
            features["toughness times health"] = might.toughness * share
        if key := self._keys.get(unit):
            features["key unit's health"] = key * sqrt(share)
        return features

    def _of_unit(self, unit: int) -> Iterator[Feature]:
        game = self._game
        if is_out(game, unit):
            down = game.world.find(unit, Down)
            yield "may rise", bool(down and down.acts and not game.outcome)
            return
        health = game.health(unit)
        share = min((health.now - game.book.advice.damage_due(game, unit)) / health.most, _MOST_HEALTH)
        yield from self._body(unit, share).items()
        if game.side(unit) != game.units.everyone()[unit].home:
            yield "turned", 1
        if unit in self._gauges:
            yield from self._state(unit)
            yield "slots to come", self._to_come(unit)
            yield "aloft", game.flight.aloft(unit)

    def _state(self, unit: int) -> Iterator[Feature]:
        game, before = self._game, self._gauges[unit]
        for label, share in self._gauges_of(unit).items():
            if label in before:
                yield f"gauge {label.rstrip(' 0123456789')}", share - before[label]
        for condition in game.conditions.on(unit):
            if condition.name in game.book.statuses:
                yield f"is {condition.name}", 1
        if used := game.world.find(unit, Used):
            yield "uses spent", min(sum([count for _, per, count in used.counts if per is Per.BATTLE]), _MOST_USES)
        yield from game.book.advice.assets(game, unit)

    def _to_come(self, unit: int) -> float:
        """The share of its slots in this turn."""
        game, timeline = self._game, self._game.timeline
        slots = len(timeline.remaining(unit)) + timeline.has_open_slot(unit)
        return slots / max(1, len(game.book.play.slots(game, unit)))

    def _threats(self) -> Iterator[Feature]:
        """The most that each unit could do to any one enemy."""
        game, upcoming = self._game, self._game.timeline.upcoming()
        soon = {unit: 1 - place / len(upcoming) for place, (unit, _) in reversed(list(enumerate(upcoming)))}
        places = {unit: game.at(unit) for unit in self._mights if not is_out(game, unit)}
        for unit, here in places.items():
            might, best = self._mights[unit], 0.0
            for foe in might.shares:
                if foe in places:
                    best = max(best, min(might.threat(game.grid, here, foe, places[foe]), 1.0))
            if best:
                best *= self._sign(unit)
                yield "threat", best
                yield "threat this turn", best * self._to_come(unit)
                yield "threat soon", best * soon.get(unit, 0.0)

    def _gauges_of(self, unit: int) -> dict[str, float]:
        _health, *others = self._game.book.presentation.gauges(self._game, unit)
        return {each.label: each.now / each.most for each in others if each.most}
