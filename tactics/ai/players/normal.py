"""The `normal` level: every likely place and deed, scored for harm done, harm risked and ground gained."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from tactics.ai.evaluation.attack_profiles import blows, fighter
from tactics.ai.evaluation.harm import harm_done
from tactics.ai.evaluation.options import Option, Play, is_legal, proposals, weigh
from tactics.ai.evaluation.prices import FarsightedPrices, FocusedPrices, Prices
from tactics.ai.evaluation.risk import OpportunityAttacks, Risks
from tactics.ai.evaluation.survey import Survey
from tactics.ai.goals.stance import Stance, Waypoint, combined, patience
from tactics.ai.navigation.places import likely_places
from tactics.ai.navigation.routes import Destination
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP
from tactics.engine.commands import execution
from tactics.engine.commands.actions import Command

# What next turn's blows count for, against one struck now.
_PROMISE = 0.28
# The same for those that it expects to take.
_FEAR = 1.2
_CLOSE_BY = 3
_MOST_COMPANIONS = 3
_INERTIA = 0.001
_MOST_PROSPECTS = 3
_MOST_WEIGHED_IN_PLACE = 8


class Prospect(NamedTuple):
    """An attack that the unit would like to be in a place to make."""

    destination: Destination
    rate: float


class Lead(NamedTuple):
    """A waypoint, and the places on the way to it. Nearness to the last one stands for the way round walls."""

    waypoint: Waypoint
    stops: list[Point]


class Planner:
    def __init__(self, survey: Survey, stance: Stance) -> None:
        game = survey.game
        self.survey, self.stance = survey, stance
        pricing = FarsightedPrices if stance.farsighted else FocusedPrices if stance.shrewd else Prices
        self._own_prices = pricing(combined(stance.weights, stance.fates))
        self.risks = Risks(survey, self._own_prices, survey.foes if stance.shrewd or stance.caution else [])
        self.weights = combined(stance.weights, self.risks.weights() if stance.shrewd else {})
        self.prices = pricing(combined(self.weights, stance.fates))
        self._opportunity_attacks = OpportunityAttacks(survey, self.prices) if stance.shrewd else None
        self._threats_after: dict[str, Risks] = {}
        self.proposals = proposals(survey)
        self._deeds = _best_of_each_aim(weigh(survey, self.prices, self.proposals))
        self._fighter = fighter(game, survey.unit)
        self._slots = max(1, len(game.book.play.slots(game, survey.unit)))
        self._fear = _FEAR * stance.caution * (patience(survey, stance) if stance.hunts else 1.0)
        self._prospects = self._find_prospects()
        waypoints = [*stance.waypoints, *(self._hunt() if stance.hunts else ())]
        self._leads = [Lead(waypoint, self._way_to(waypoint)) for waypoint in waypoints]

    def best_play(self) -> Play:
        if not (self.stance.shrewd and any(deed.idea.positional for deed in self._deeds)):
            return next(self.plays())
        return max(map(self.in_place, islice(self.plays(), _MOST_WEIGHED_IN_PLACE)), key=lambda play: play.score)

    def in_place(self, play: Play) -> Play:
        """An attack is first weighed from where the unit stands. From a flank or out of a dive it may be worth more."""
        game, command, option = self.survey.game, play.command, play.option
        if option is None or command.via is None or not option.action.attack:
            return play
        with game.supposing():
            execution.suppose_move(game, command.unit, command.via)
            harm = harm_done(game, self.prices, option.action, option.idea.command)
        return play._replace(option=replace(option, harm=harm), score=play.score + harm.priced - option.harm.priced)

    def plays(self) -> Iterator[Play]:
        """Legal plays, best first. Waiting is always among them."""
        survey, routes = self.survey, self.survey.routes
        grid, stay = survey.grid, self.standing_at(survey.here)
        at_hand = [option for option in self._deeds if option.works_from(grid, survey.here)]
        forgone = max((option.rate for option in at_hand if option.idea.actions >= 1), default=0.0)
        moves = list(self._moves(forgone)) if routes else []
        retreat = self._retreat(at_hand[0], moves, stay) if at_hand else None
        then, after = (retreat.command.at, retreat.score) if retreat else (None, stay)
        plays = [
            (Play(option.idea.command, option, after + self.gain(option, then or survey.here), then=then), 0)
            for option in at_hand
        ]
        plays += [(Play(survey.wait, None, stay), 0), *moves]
        for play, tier in sorted(plays, key=lambda entry: -entry[0].score):
            place = self.destination(play)
            if routes and place != survey.here and not routes.reaches(place, tier):
                continue
            if routes and play.command.action == routes.move.id:
                if move := routes.to(place):
                    yield play._replace(command=move)
            elif is_legal(survey.game, play.command):
                yield play

    def destination(self, play: Play) -> Point:
        command = play.command
        moves = self.survey.actions[command.action].strides
        return command.via or (command.at if moves and command.at else self.survey.here)

    def standing_at(self, place: Point) -> float:
        """What it is worth to be there until the unit's next slot."""
        trade = _PROMISE * self._promise(place) - (self._fear * self.risks.danger(place) if self._fear else 0)
        worth = trade / self._slots + sum([self._progress(lead, place) for lead in self._leads])
        return worth + self._company(place) / self._slots - self._hazard(place)

    def gain(self, option: Option, place: Point) -> float:
        """An enemy that falls does not strike back, and a change of guard changes what the others can do."""
        gain, targets = option.rate, option.idea.command.targets
        if option.harm.down and targets:
            gain += option.harm.down * self._fear * self.risks.danger_from(targets[-1], place) / self._slots
        if option.idea.guard and self.stance.shrewd:
            relief = self.risks.danger(place) - self._threats_behind(option.idea.guard).danger(place)
            gain += self._fear * relief / self._slots
        return gain

    def duty(self, place: Point) -> float:
        """The part of that which comes from objectives and temperament."""
        return sum(self._progress(lead, place) for lead in self._leads[: len(self.stance.waypoints)])

    def motive(self, play: Play) -> str:
        """What the unit gains most by going where it does, or by staying."""
        survey, here, place = self.survey, self.survey.here, self.destination(play)
        if play.option and not play.option.works_from(survey.grid, here):
            return "to get in range"
        if play.command == survey.wait and survey.routes and survey.foes and not self.risks.reaching(here):
            return "and let the enemy come"
        gains = [
            (self._progress(lead, place) - self._progress(lead, here), lead.waypoint.motive) for lead in self._leads
        ]
        gains.append((self._hazard(here) - self._hazard(place), "to get off the marked cells"))
        gains.append((_PROMISE * (self._promise(place) - self._promise(here)) / self._slots, "to get in range"))
        gains.append(((self._company(place) - self._company(here)) / self._slots, "to keep close to its friends"))
        escaped = [foe for foe in self.risks.reaching(here) if foe not in self.risks.reaching(place)]
        safer = f"to get out of {survey.game.name(escaped[0])}'s reach" if escaped else "to be harder to hit"
        gains.append((self._fear * (self.risks.danger(here) - self.risks.danger(place)) / self._slots, safer))
        gain, motive = max(gains)
        return motive if gain > 0 else ""

    def _moves(self, forgone: float) -> Iterator[tuple[Play, int]]:
        """`forgone` is the deed at hand that a move may take the place of."""
        survey, routes = self.survey, self.survey.routes
        assert routes is not None
        destinations = [prospect.destination for prospect in self._prospects[:2]]
        destinations += [option.destinations[0] for option in self._deeds[:2] if option.destinations]
        usual = self._prospects[0].rate * _PROMISE / 2 if self._promise(survey.here) else 0.0
        trails, wary = [lead.stops for lead in self._leads], bool(self._fear or survey.marks)
        for place, tier in likely_places(routes, dict.fromkeys(destinations), trails, wary=wary).items():
            score = self.standing_at(place) - _INERTIA - tier * max(forgone, usual)
            move = Command(survey.unit, routes.move.id, at=place)
            yield Play(move, None, score), routes.last_tier if self._on_a_trail(place) else tier
            if tier <= routes.acting_tier:
                option = next((each for each in self._deeds if each.works_after_moving(survey.grid, place)), None)
                if option:
                    score += self.gain(option, place) - (0 if self._fighter.free_moves else forgone)
                    yield Play(option.idea.command._replace(via=place), option, score), routes.acting_tier

    def _company(self, place: Point) -> float:
        survey = self.survey
        if not self.stance.company or survey.idle_turns > 1:
            return 0.0
        near = sum([survey.grid.in_range(place, survey.places[friend], _CLOSE_BY) for friend in survey.friends[1:]])
        return self.stance.company * min(near, _MOST_COMPANIONS)

    def _hazard(self, place: Point) -> float:
        return self.survey.hazard(place) + (
            self._opportunity_attacks.correction(place) if self._opportunity_attacks else 0.0
        )

    def _threats_behind(self, guard: str) -> Risks:
        if guard not in self._threats_after:
            survey = self.survey
            with survey.game.supposing():
                execution.carry_out(survey.game, Command(survey.unit, guard))
                self._threats_after[guard] = Risks(survey, self._own_prices, survey.foes)
        return self._threats_after[guard]

    def _retreat(self, first: Option, moves: list[tuple[Play, int]], stay: float) -> Play | None:
        """The best move to make after acting, if the rules leave one."""
        game, unit, routes, command = self.survey.game, self.survey.unit, self.survey.routes, first.idea.command
        better = [play for play, tier in moves if play.score > stay and not (play.option or tier)]
        if not (routes and better and self._fighter.free_moves and is_legal(game, command)):
            return None
        with game.supposing():
            execution.carry_out(game, command)
            if not (game.timeline.has_open_slot(unit) and game.units.stands(unit) and game.movement.move_action(unit)):
                return None
        better.sort(key=lambda play: -play.score)
        return next((play for play in better if routes.reaches(self.destination(play), 0)), None)

    def _on_a_trail(self, place: Point) -> bool:
        return any(place in lead.stops for lead in self._leads)

    def _promise(self, place: Point) -> float:
        grid, strikes, best = self.survey.grid, self._fighter.strikes, 0.0
        for (at, cells, _), rate in self._prospects:
            if rate * self._fighter.attacks > best:
                best = max(best, rate * strikes(grid, place, at, cells))
        return best

    def _progress(self, lead: Lead, place: Point) -> float:
        waypoint, survey = lead.waypoint, self.survey
        if waypoint.done_at(survey.grid, place):
            return waypoint.reward
        ahead = survey.grid.distance(place, lead.stops[-1] if lead.stops else survey.here) + STEP // 2
        return -waypoint.pull * ahead / max(self._fighter.stride, STEP)

    def _find_prospects(self) -> list[Prospect]:
        """The best attacks on any enemy, the far ones marked down for the time that it takes to get there."""
        survey, own = self.survey, self._fighter
        found = [
            Prospect(each.destinations[0], each.rate)
            for each in self._deeds
            if each.action.attack and each.destinations
        ]
        if not found:
            found = [
                Prospect(Destination(survey.places[foe], max(1, cells)), harm)
                for foe in survey.foes[:_MOST_PROSPECTS]
                for _, cells, harm in blows(survey.game, self.prices, survey.unit, foe)
            ]

        def appeal(prospect: Prospect) -> float:
            at, cells, _ = prospect.destination
            short = max(0, survey.grid.distance(survey.here, at) - cells * STEP)
            return prospect.rate / (1 + short / max(own.stride * own.attacks, STEP))

        found = [
            each for each in found if own.flies or abs(each.destination.at.z - survey.here.z) <= each.destination.range
        ]
        return sorted(found, key=appeal, reverse=True)[:_MOST_PROSPECTS]

    def _hunt(self) -> Iterator[Waypoint]:
        survey = self.survey
        if self._prospects:
            destination, rate = self._prospects[0]
        elif survey.foes and not any(action.attack for action in survey.actions.values()):
            destination, rate = Destination(survey.places[survey.friends[-1]], 2), 0.1
        elif survey.foes:
            destination, rate = Destination(survey.places[survey.foes[0]], 1), 0.02
        else:
            return
        foe = survey.game.units.in_column(destination.at.cell)
        pull = self.stance.eagerness * max(rate, 0.02) * (1 + survey.idle_turns**2)
        yield Waypoint(destination, pull, f"to close on {survey.game.name(foe) if foe else 'the enemy'}")

    def _way_to(self, waypoint: Waypoint) -> list[Point]:
        routes = self.survey.routes
        if routes is None or waypoint.done_at(routes.grid, routes.here):
            return []
        return routes.trail(waypoint.destination, routes.last_tier).stops


def _best_of_each_aim(options: list[Option]) -> list[Option]:
    """Of the variants of one action on one target, only the best can be chosen."""
    best: dict[object, Option] = {}
    for option in options:
        if not option.free:
            best.setdefault((option.action.id, option.destinations), option)
    return list(best.values())
