"""The `normal` level: every likely place and action, scored by the fitted weights of its features."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from tactics.ai.evaluation.action_features import ActionFeatures
from tactics.ai.evaluation.attack_profiles import attacker_of
from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.future_attacks import FutureAttacks
from tactics.ai.evaluation.harm import harm_done
from tactics.ai.evaluation.options import Candidate, Option, is_legal, proposals, weigh
from tactics.ai.evaluation.place_features import PlaceFeatures
from tactics.ai.evaluation.prices import FittedPrices
from tactics.ai.evaluation.risk import Risks
from tactics.ai.evaluation.unit_worth import unit_worths
from tactics.ai.goals.stance import DUTY, Stance
from tactics.ai.navigation.places import likely_places
from tactics.ai.weights import Features, Weights, score
from tactics.engine.board.cells import Point
from tactics.engine.commands import execution
from tactics.engine.commands.actions import Command
from tactics.engine.errors import Refused

# What is left of an action's worth for each slot that it must wait, in which its target may act.
_KEPT_PER_SLOT = 0.5
_MOST_ACTIONS_FROM_A_PLACE = 2
_MOST_RESCORED = 5


class Sketch(NamedTuple):
    """A play that has been scored, but that the rules have not been asked about."""

    play: Candidate
    tier: int = 0
    """The dearest price at which its move is still what was scored."""


class UtilityPlanner:
    def __init__(self, context: DecisionContext, stance: Stance, weights: Weights) -> None:
        self.context, self.stance, self.weights = context, stance, weights
        self.play_weights = {**weights.play, DUTY: 1.0}
        self.prices = prices = FittedPrices(weights, stance.importance, unit_worths(context, weights))
        foes = context.foes if stance.tactical or stance.caution else []
        self.risks = Risks(context, prices, foes, stance.minds_walls)
        self.proposals = proposals(context)
        self._options = _best_of_each_aim(weigh(context, prices, self.proposals))
        self._attacker = attacker_of(context.game, context.unit)._replace(round_walls=stance.minds_walls)
        self._future = FutureAttacks(context, stance, prices, self._attacker, self._options)
        self.places = PlaceFeatures(context, stance, prices, self._attacker, self.risks, self._future)
        self._actions = ActionFeatures(context, prices, self.risks, self.places.wariness)

    def best_play(self) -> Candidate:
        return max(map(self.on_a_closer_look, islice(self.plays(), _MOST_RESCORED)), key=lambda play: play.score)

    def plays(self) -> Iterator[Candidate]:
        """Legal plays, best first. Waiting is always among them."""
        return self.legal(sorted(self.sketches, key=lambda sketch: -sketch.play.score))

    @cached_property
    def sketches(self) -> list[Sketch]:
        context, routes = self.context, self.context.routes
        wait = self._candidate(context.wait, None, self.places.at(context.here))
        at_hand = [option for option in self._options if option.works_from(context.grid, context.here)]
        given_up = max((option.rate for option in at_hand if option.idea.actions >= 1), default=0.0)
        moves = list(self._moves(given_up)) if routes else []
        retreat = self._retreat(at_hand[0], moves, wait.score) if at_hand else None
        then, after = (retreat.command.at, retreat.features) if retreat else (None, wait.features)
        plays = [self.acting(option, after, then or context.here)._replace(then=then) for option in at_hand]
        return [*map(Sketch, [*plays, wait]), *moves]

    def legal(self, sketches: Iterable[Sketch]) -> Iterator[Candidate]:
        context, routes = self.context, self.context.routes
        for play, tier in sketches:
            place = self.destination(play)
            if routes and place != context.here and not routes.reaches(place, tier):
                continue
            if routes and play.command.action == routes.move.id:
                if move := routes.to(place):
                    yield play._replace(command=move)
            elif is_legal(context.game, play.command):
                yield play

    def acting(self, option: Option, besides: Features, place: Point, via: Point | None = None) -> Candidate:
        """The play of an option. `besides` are the features of all else in it, such as the place that it ends in."""
        features, routes = self._actions.of(option, place), self.context.routes
        if via and routes and (delay := routes.delay(via, routes.likely_tier(via) or 0)):
            features = {name: amount * _KEPT_PER_SLOT**delay for name, amount in features.items()}
            features["delayed harm"] = features.get("harm", 0.0)
        return self._candidate(option.idea.command.with_via(via), option, besides | features)

    def on_a_closer_look(self, play: Candidate) -> Candidate:
        """The play scored again, with what only the rules can tell about it."""
        if play.option is None:
            return play
        if play.option.action.attack:
            return self._from_where_it_strikes(play, play.option) if play.command.via else play
        return self._where_it_leaves_the_unit(play, play.option) if play.command.at else play

    def _where_it_leaves_the_unit(self, play: Candidate, option: Option) -> Candidate:
        """An action at a cell may take the unit there."""
        game, unit = self.context.game, self.context.unit
        with game.supposing():
            if play.command.via:
                execution.suppose_move(game, unit, play.command.via)
            start = game.at(unit)
            with suppress(Refused):
                execution.carry_out(game, option.idea.command)
            end = game.units.standing().get(unit, start)
        if end == start:
            return play
        return self._candidate(play.command, option, self.acting(option, self.places.at(end), end).features)

    def _from_where_it_strikes(self, play: Candidate, option: Option) -> Candidate:
        """An attack is first weighed from where the unit stands. From a flank or out of a dive it may be worth more."""
        game, via = self.context.game, self.destination(play)
        with game.supposing():
            execution.suppose_move(game, self.context.unit, via)
            harm = harm_done(game, self.prices, option.action, option.idea.command)
        return play if harm == option.harm else self.instead(play, replace(option, harm=harm))

    def instead(self, play: Candidate, option: Option) -> Candidate:
        """The same move with another action."""
        via = play.command.via
        assert via is not None and play.option is not None
        of_the_action = self.acting(play.option, {}, via, via).features
        besides = {name: amount for name, amount in play.features.items() if name not in of_the_action}
        return self.acting(option, besides, via, via)

    def destination(self, play: Candidate) -> Point:
        command = play.command
        moves = self.context.actions[command.action].strides
        return command.via or (command.at if moves and command.at else self.context.here)

    def _candidate(self, command: Command, option: Option | None, features: Features) -> Candidate:
        return Candidate(command, option, score(self.play_weights, features), features=features)

    def _moves(self, given_up: float) -> Iterator[Sketch]:
        """`given_up` is the action at hand that a move may take the place of."""
        context, routes, future, heights = self.context, self.context.routes, self._future, self.places.heights
        assert routes is not None
        destinations = [attack.destination for attack in future.best[:2]]
        destinations += [option.destinations[0] for option in self._options[:2] if option.destinations]
        usual = future.best[0].rate if future.harm_from(context.here) else 0.0
        trails, wary = [path.stops for path in self.places.paths], bool(self.places.wariness or context.marks)
        for place, tier in likely_places(routes, dict.fromkeys(destinations), trails, wary=wary).items():
            there = self.places.at(place) | {"move": 1.0}
            if tier:
                there |= {"action given up": tier * given_up, "long move in a fight": tier * usual}
            move = self._candidate(Command(context.unit, routes.move.id, at=place), None, there)
            yield Sketch(move, routes.last_tier if any(place in stops for stops in trails) else tier)
            if tier > routes.acting_tier:
                continue
            if not (self._attacker.free_moves or (routes.move.head_start and not routes.delay(place, tier))):
                there = there | {"action given up": (tier + 1) * given_up}
            possible = (each for each in self._options if each.works_after_moving(context.grid, place))
            for option in islice(possible, _MOST_ACTIONS_FROM_A_PLACE):
                from_there = heights.adjusted(option, place) if heights else option
                yield Sketch(self.acting(from_there, there, place, place), routes.acting_tier)

    def _retreat(self, first: Option, moves: list[Sketch], stay: float) -> Candidate | None:
        """The best move to make after acting, if the rules leave one."""
        game, unit, routes, command = self.context.game, self.context.unit, self.context.routes, first.idea.command
        better = [play for play, tier in moves if play.score > stay and not (play.option or tier)]
        if not (routes and better and self._attacker.free_moves and is_legal(game, command)):
            return None
        with game.supposing():
            execution.carry_out(game, command)
            if not (game.timeline.has_open_slot(unit) and game.units.stands(unit) and game.movement.move_action(unit)):
                return None
        better.sort(key=lambda play: -play.score)
        return next((play for play in better if routes.reaches(self.destination(play), 0)), None)


def _best_of_each_aim(options: list[Option]) -> list[Option]:
    """Of the variants of one action on one target that take as long, only the best can be chosen."""
    best: dict[object, Option] = {}
    for option in options:
        if not option.free:
            best.setdefault((option.action.id, option.destinations, option.idea.actions), option)
    return list(best.values())
