"""Scoring the ideas that a book proposes."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.harm import Harm, harm_at_best_range, harm_done
from tactics.ai.evaluation.prices import Prices
from tactics.ai.navigation.routes import Destination
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP, Grid
from tactics.engine.commands.actions import Action, Aim, Command, Idea
from tactics.engine.commands.execution import refusal
from tactics.engine.commands.legality import checked
from tactics.engine.errors import Refused
from tactics.engine.game import Game

_LEAST_EFFORT = 0.01
_MOST_MARKUP = 2.0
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
        command, worth = idea.command, idea.worth + prices.for_later * idea.later
        if worth <= 0 and not action.attack:
            continue
        destinations = _destinations(context, action, command)
        if action.attack and action.best_range and destinations:
            options += _near_and_far(context, prices, action, idea, worth, destinations)
        else:
            harm = harm_done(context.game, prices, action, command) if action.attack else _HARMLESS
            options.append(_option(context, prices, action, idea, worth, harm, destinations))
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
    context: DecisionContext,
    prices: Prices,
    action: Action,
    idea: Idea,
    worth: float,
    destinations: tuple[Destination, ...],
) -> Iterator[Option]:
    """An attack from its best range and, if that is still to be reached, as a long shot from here."""
    game, goal = context.game, destinations[0].at
    near = harm_at_best_range(game, prices, action, idea.command, goal)
    yield _option(context, prices, action, idea, worth, near, destinations)
    if action.best_range < (cells := context.grid.cells_apart(context.here, goal)) <= action.range:
        far = harm_done(game, prices, action, idea.command)
        if worth > 0 < near.face_value:
            # What comes with a hit is lost with it.
            worth *= min(1, far.face_value / near.face_value)
        yield _option(
            context, prices, action, idea, worth, far, tuple([each._replace(range=cells) for each in destinations])
        )


def _option(
    context: DecisionContext,
    prices: Prices,
    action: Action,
    idea: Idea,
    worth: float,
    harm: Harm,
    destinations: tuple[Destination, ...],
) -> Option:
    targets, priced = idea.command.targets, harm.priced
    hostile = action.attack or not context.distances.keys().isdisjoint(targets)
    # The book set its worth against plain damage, so it rises and falls with the price put on that.
    if priced > 0 < harm.face_value:
        markup = min(priced / harm.face_value, _MOST_MARKUP)
    else:
        markup = prices.weight(targets[0]) if hostile and targets else 1 if hostile else prices.for_help
    return Option(
        (priced + worth * markup) / (idea.actions or _LEAST_EFFORT), action, idea, harm, destinations, hostile
    )
