"""A book's ideas, weighed."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from tactics.ai.harm import Harm, harm_at_best_range, harm_done
from tactics.ai.legs import Quarry
from tactics.ai.prices import Prices
from tactics.ai.survey import Survey
from tactics.engine.actions import Action, Aim, Command, Idea
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP, Grid
from tactics.engine.errors import Refused
from tactics.engine.execution import refusal
from tactics.engine.game import Game
from tactics.engine.legality import checked

_LEAST_EFFORT = 0.01
_MOST_MARKUP = 2.0
_MOST_FOES_AT_A_GLANCE = 3


class Option(NamedTuple):
    rate: float
    """Its value for each action that it uses up."""
    action: Action
    idea: Idea
    harm: Harm
    """The part of its value that the forecasts show."""
    quarries: tuple[Quarry, ...]
    """What must be in range."""
    hostile: bool

    @property
    def free(self) -> bool:
        return not self.idea.actions

    def works_from(self, grid: Grid, point: Point) -> bool:
        return all(quarry.reached_from(grid, point) for quarry in self.quarries)

    def works_after_moving(self, grid: Grid, point: Point) -> bool:
        """An area was weighed with the unit where it is, so it must neither carry one along nor step into one."""
        radius = self.action.radius
        if radius is not None and (not self.quarries or grid.in_range(point, self.quarries[0].at, radius)):
            return False
        return self.works_from(grid, point)


class Play(NamedTuple):
    """A command, with what the AI made of it."""

    command: Command
    option: Option | None = None
    score: float = 0.0
    motive: str = ""
    """Why it goes where it does, such as "to close on Ash"."""
    then: Point | None = None
    """Where it means to move afterwards."""


def weigh_ideas(
    survey: Survey, prices: Prices, within: int | None = None, only: Container[str] | None = None
) -> list[Option]:
    """The ideas that do some good, best first.

    `within` keeps to the nearest enemies that a move so long brings in range, and `only` to some of the actions.
    """
    game, options = survey.game, list[Option]()
    for action in survey.actions.values():
        if action.refusal or action.strides or action.kind in ("pass", "flee") or (only and action.id not in only):
            continue
        foes = survey.foes
        if within is not None and (action.attack or action.aim is Aim.FOE):
            # A touching cell is in reach, however long the diagonal to it.
            farthest = within + max(STEP * (action.range + (action.radius or 0)), survey.grid.step_lengths[3])
            if not (foes := [foe for foe in foes if survey.gaps[foe] <= farthest][:_MOST_FOES_AT_A_GLANCE]):
                continue
        for idea in game.book.ideas(game, survey.unit, action, foes, survey.friends):
            options += _weighed(survey, prices, action, idea)
    options.sort(key=lambda option: -option.rate)
    return options


def is_legal(game: Game, command: Command) -> bool:
    if command.via is not None:
        return not refusal(game, command)
    try:
        checked(game, command)
    except Refused:
        return False
    return True


def _weighed(survey: Survey, prices: Prices, action: Action, idea: Idea) -> Iterator[Option]:
    """The idea from its best range and, if that is still to be reached, as a long shot from here."""
    game, command = survey.game, idea.command
    points = [command.at] if command.at else [game.at(each) for each in command.targets if each != survey.unit]
    hostile = action.attack or any(target in survey.gaps for target in command.targets)
    shots = [(action.range, Harm())]
    if action.attack and action.best_range and points:
        shots = [(action.best_range, harm_at_best_range(game, prices, action, command, points[0]))]
        if action.best_range < (cells := survey.grid.cells_apart(survey.here, points[0])) <= action.range:
            shots.append((cells, harm_done(game, prices, action, command)))
    elif action.attack:
        shots = [(action.range, harm_done(game, prices, action, command))]
    markup = prices.weight(command.targets[0]) if hostile and command.targets else 1 if hostile else prices.for_help
    at_best = shots[0][1].face_value
    for cells, harm in shots:
        priced, face_value, _ = harm
        # What comes with a hit is lost with it.
        worth = idea.worth * min(1, face_value / at_best) if idea.worth > 0 < at_best else idea.worth
        # The book set its worth against plain damage, so it rises and falls with the price put on that.
        value = priced + worth * (min(priced / face_value, _MOST_MARKUP) if priced > 0 < face_value else markup)
        if value > 0:
            quarries = tuple([Quarry(point, cells, action.needs_sight) for point in points])
            yield Option(value / max(idea.actions, _LEAST_EFFORT), action, idea, harm, quarries, hostile)
