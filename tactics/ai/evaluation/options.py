"""Scoring the ideas that a book proposes."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.harm import harm_at_best_range, harm_done
from tactics.ai.evaluation.prices import Harm, Prices
from tactics.ai.navigation.routes import Destination
from tactics.ai.weights import Features
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP, Grid
from tactics.engine.commands.actions import Action, Aim, Command, Idea
from tactics.engine.commands.execution import refusal
from tactics.engine.commands.legality import checked
from tactics.engine.errors import Refused
from tactics.engine.game import Game

_MOST_FOES_IN_REACH = 3
_HARMLESS = Harm()

Proposal = tuple[Action, Idea]


@dataclass(slots=True)
class Option:
    rate: float
    """Its value for each action that it uses up."""
    action: Action
    idea: Idea
    harm: Harm
    """The part of its value that the forecasts show."""
    destinations: tuple[Destination, ...]
    """What must be in range."""
    hostile: bool

    @property
    def free(self) -> bool:
        return not self.idea.actions

    def works_from(self, grid: Grid, point: Point) -> bool:
        return all(destination.reached_from(grid, point) for destination in self.destinations)

    def works_after_moving(self, grid: Grid, point: Point) -> bool:
        """An area was weighed with the unit where it is, so a move must not shift the area or enter it."""
        radius = self.action.radius
        if radius is not None and (not self.destinations or grid.in_range(point, self.destinations[0].at, radius)):
            return False
        return self.works_from(grid, point)


class Candidate(NamedTuple):
    """A command, with what the AI made of it."""

    command: Command
    option: Option | None = None
    score: float = 0.0
    motive: str = ""
    """Why it goes where it does, such as "to close on Ash"."""
    then: Point | None = None
    """Where it means to move afterwards."""
    features: Features = {}
    """What its score is made of, if it was planned."""


def proposals(
    context: DecisionContext, within: int | None = None, only: Container[str] | None = None
) -> list[Proposal]:
    """`within` keeps to the nearest enemies that a move so long brings in range, and `only` to some of the actions."""
    game, unit, distances, found = context.game, context.unit, context.distances, list[Proposal]()
    # A touching cell is in reach, however long the diagonal to it.
    least_reach = context.grid.step_lengths[3]
    for action in context.usable_actions:
        if only and action.id not in only:
            continue
        foes = context.foes
        if within is not None and (action.attack or action.aim is Aim.FOE):
            farthest = within + max(STEP * (action.range + (action.radius or 0)), least_reach)
            if not foes or distances[foes[0]] > farthest:
                continue
            foes = [foe for foe in foes[:_MOST_FOES_IN_REACH] if distances[foe] <= farthest]
        for idea in game.book.advice.ideas(game, unit, action, foes, context.friends):
            found.append((action, idea))
    return found


def weigh(context: DecisionContext, prices: Prices, proposed: Iterable[Proposal]) -> list[Option]:
    """Those that do some good, best first."""
    options: list[Option] = []
    for action, idea in proposed:
        command = idea.command
        if idea.worth <= 0 and not action.attack:
            continue
        destinations = _destinations(context, action, command)
        if action.attack and action.best_range and destinations:
            options += _near_and_far(context, prices, action, idea, destinations)
        else:
            harm = harm_done(context.game, prices, action, command) if action.attack else _HARMLESS
            options.append(_option(context, prices, action, idea, harm, destinations))
    return sorted([option for option in options if option.rate > 0], key=attrgetter("rate"), reverse=True)


def is_legal(game: Game, command: Command) -> bool:
    if command.via is not None:
        return not refusal(game, command)
    try:
        checked(game, command)
    except Refused:
        return False
    return True


def _destinations(context: DecisionContext, action: Action, command: Command) -> tuple[Destination, ...]:
    cells, needs_sight = (action.attack and action.best_range) or action.range, action.needs_sight
    if command.at:
        return (Destination(command.at, cells, needs_sight),)
    destinations: tuple[Destination, ...] = ()
    for target in command.targets:
        if target != context.unit:
            destinations += (Destination(context.game.at(target), cells, needs_sight),)
    return destinations


def _near_and_far(
    context: DecisionContext, prices: Prices, action: Action, idea: Idea, destinations: tuple[Destination, ...]
) -> Iterator[Option]:
    """An attack from its best range and, if that is still to be reached, as a long shot from here."""
    game, goal = context.game, destinations[0].at
    near = harm_at_best_range(game, prices, action, idea.command, goal)
    yield _option(context, prices, action, idea, near, destinations)
    if action.best_range < (cells := context.grid.cells_apart(context.here, goal)) <= action.range:
        far = harm_done(game, prices, action, idea.command)
        if idea.worth > 0 < near.face_value:
            # What comes with a hit is lost with it.
            idea = replace(idea, worth=idea.worth * min(1, far.face_value / near.face_value))
        yield _option(context, prices, action, idea, far, tuple([each._replace(range=cells) for each in destinations]))


def _option(
    context: DecisionContext,
    prices: Prices,
    action: Action,
    idea: Idea,
    harm: Harm,
    destinations: tuple[Destination, ...],
) -> Option:
    hostile = action.attack or not context.distances.keys().isdisjoint(idea.command.targets)
    return Option(prices.rate(action, idea, harm, hostile), action, idea, harm, destinations, hostile)
