"""What there is to be said for and against each place that a unit might end its slot in."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from tactics.ai.evaluation.attack_profiles import Attacker
from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.formation import Formation
from tactics.ai.evaluation.future_attacks import FutureAttacks
from tactics.ai.evaluation.heights import Heights
from tactics.ai.evaluation.prices import Prices
from tactics.ai.evaluation.risk import OpportunityAttacks, Risks
from tactics.ai.goals.stance import DUTY, Stance, Waypoint, patience
from tactics.ai.weights import Features
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP

_CLOSE_BY = 3 * STEP
_TOUCHING = 3 * STEP // 2
_NEAR_THE_ZONE = 4 * STEP
_MOST_COMPANIONS = 3
_MOST_STRIDES = 2.0
_BY_ROLE = ("danger", "exposure", "friends near", "straying", "next attack")


class WaypointPath(NamedTuple):
    """A waypoint, and the places on the way to it. Progress is measured to the last, so it goes round walls."""

    waypoint: Waypoint
    stops: list[Point]


class PlaceFeatures:
    def __init__(
        self,
        context: DecisionContext,
        stance: Stance,
        prices: Prices,
        attacker: Attacker,
        risks: Risks,
        future: FutureAttacks,
    ) -> None:
        game, unit = context.game, context.unit
        self._context, self._risks, self._future = context, risks, future
        self._role, self._rally = stance.role, stance.rally
        self._stride = max(attacker.stride, STEP)
        self._per_slot = 1 / max(1, len(game.book.play.slots(game, unit)))
        # All but the wish to fight fades as a battle gets nowhere.
        self._patience = patience(context, stance) if stance.hunts else 1.0
        calm = self._per_slot * self._patience
        self.wariness = stance.caution * calm
        self._company = calm * (stance.tactical and stance.caution > 0)
        self._worth = prices.standing(unit, game.health(unit).now / game.health(unit).most)
        self._opportunity_attacks = OpportunityAttacks(context, prices) if stance.tactical else None
        vantage = game.book.advice.vantage(game) if attacker.flies else None
        self.heights = vantage and Heights(context, vantage, future.best)
        waypoints = [*stance.waypoints, *(future.approach() if stance.hunts else ())]
        self.paths = [WaypointPath(waypoint, self._way_to(waypoint)) for waypoint in waypoints]
        self._foes = [context.places[foe] for foe in context.foes]
        self._friends = [context.places[friend] for friend in context.friends[1:]]
        self._formation = Formation(context)
        self._friends_from_the_enemy = fmean(map(self._from_the_enemy, self._friends or [context.here]))
        self._known: dict[Point, Features] = {}

    def at(self, place: Point) -> Features:
        if place not in self._known:
            features = self._known[place] = dict(self._features(place))
            if self._role:
                features |= {f"{name} of a {self._role}": features[name] for name in _BY_ROLE if name in features}
        return self._known[place]

    def progress(self, path: WaypointPath, place: Point) -> float:
        waypoint, context = path.waypoint, self._context
        if waypoint.done_at(context.grid, place):
            return waypoint.reward
        ahead = context.grid.distance(place, path.stops[-1] if path.stops else context.here) + STEP // 2
        return -waypoint.pull * ahead / self._stride

    def _features(self, place: Point) -> Iterator[tuple[str, float]]:
        context, gained = self._context, {DUTY: 0.0}
        for path in self.paths:
            progress = self.progress(path, place)
            for name in path.waypoint.features:
                gained[name] = gained.get(name, 0.0) + progress
        yield from gained.items()
        if self._rally:
            beyond = context.grid.distance(place, self._rally) - _NEAR_THE_ZONE
            yield "away from the zone", max(0, beyond) / self._stride
        if next_attack := self._future.harm_from(place):
            yield "next attack", next_attack * self._per_slot
        if context.marks:
            yield "hazard", self._hazard(place)
            if self._opportunity_attacks:
                yield "free attacks", self._patience * self._opportunity_attacks.harm(place)
        if self.heights:
            yield "height", self.heights.worth(place)
        if self.wariness:
            yield from self._of_enemies(place, next_attack)
        if self._company and self._friends:
            yield from self._of_friends(place)

    def _hazard(self, place: Point) -> float:
        """A mark that harms only those who step in it is counted among the free attacks, if the unit heeds those."""
        heeded = self._opportunity_attacks is not None
        marks = (mark for mark in self._context.marks if not (heeded and mark.strikes_with))
        return sum([mark.danger for mark in marks if mark.covers(place)])

    def _of_enemies(self, place: Point, next_attack: float) -> Iterator[tuple[str, float]]:
        exposure, wariness = self._risks.exposure(place), self.wariness
        if not exposure.total:
            return
        yield "danger", wariness * exposure.added
        yield "exposure", wariness * exposure.total
        yield "exposure this turn", wariness * exposure.this_turn
        yield "deadly exposure", wariness * self._worth * min(1.0, exposure.total / self._worth) ** 2
        if not self._risks.friends_are_exposed:
            yield "exposure alone", wariness * exposure.total
        if not next_attack:
            yield "exposure with no reply", wariness * exposure.total
        gap = self._from_the_enemy(place)
        yield "room", wariness * min(gap / self._stride, _MOST_STRIDES)
        if gap <= _TOUCHING and self._future.keeps_range:
            yield "crowded shooter", wariness

    def _of_friends(self, place: Point) -> Iterator[tuple[str, float]]:
        gaps, company = [self._context.grid.distance(place, friend) for friend in self._friends], self._company
        yield "friends near", company * min(sum([gap <= _CLOSE_BY for gap in gaps]), _MOST_COMPANIONS)
        yield "friends touching", company * sum([gap <= _TOUCHING for gap in gaps])
        yield "straying", company * self._formation.straying(place)
        if self._foes:
            ahead = (self._friends_from_the_enemy - self._from_the_enemy(place)) / self._stride
            yield "ahead of friends" if ahead > 0 else "behind friends", company * min(abs(ahead), _MOST_STRIDES)

    def _from_the_enemy(self, place: Point) -> int:
        distance = self._context.grid.distance
        return min([distance(place, foe) for foe in self._foes], default=0)

    def _way_to(self, waypoint: Waypoint) -> list[Point]:
        routes = self._context.routes
        if routes is None or waypoint.done_at(routes.grid, routes.here):
            return []
        return routes.trail(waypoint.destination, routes.last_tier).stops
