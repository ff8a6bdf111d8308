"""A book's ideas, weighed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tactics.ai.harm import harm_at_best_range, harm_done
from tactics.ai.legs import Quarry
from tactics.ai.prices import Prices
from tactics.ai.survey import Survey
from tactics.engine.actions import Action, Command, Idea
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP, Grid
from tactics.engine.errors import Refused
from tactics.engine.execution import refusal
from tactics.engine.game import Game
from tactics.engine.legality import checked

_LEAST_EFFORT = 0.01


class Option(NamedTuple):
    rate: float
    """Its value for each action that it uses up."""
    action: Action
    idea: Idea
    harm: float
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


def weigh_ideas(survey: Survey, prices: Prices, within: int | None = None) -> list[Option]:
    """The ideas that do some good, best first. With `within`, only attacks that a move so long could bring to bear."""
    game, options = survey.game, []
    for action in survey.actions.values():
        if action.refusal or action.strides or action.kind in ("pass", "flee"):
            continue
        foes: Sequence[int] = survey.foes
        if action.attack and within is not None:
            farthest = within + (action.range + (action.radius or 0)) * STEP + (STEP if action.range <= 2 else 0) * 2
            if not (foes := [foe for foe in foes if survey.gaps[foe] <= farthest]):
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
    shots = [(action.range, 0.0)]
    if action.attack and action.best_range and points:
        shots = [(action.best_range, harm_at_best_range(game, prices, action, command, points[0]))]
        if action.best_range < (cells := survey.grid.cells_apart(survey.here, points[0])) <= action.range:
            shots.append((cells, harm_done(game, prices, action, command)))
    elif action.attack:
        shots = [(action.range, harm_done(game, prices, action, command))]
    for cells, harm in shots:
        # What comes with a hit is lost with it.
        value = harm + (idea.worth * min(1, harm / shots[0][1]) if idea.worth > 0 < shots[0][1] else idea.worth)
        if value > 0:
            quarries = tuple([Quarry(point, cells, action.needs_sight) for point in points])
            yield Option(value / max(idea.actions, _LEAST_EFFORT), action, idea, harm, quarries, hostile)
