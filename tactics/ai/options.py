"""A book's ideas, weighed."""

from collections.abc import Sequence
from typing import NamedTuple

from tactics.ai.legs import Quarry
from tactics.ai.prices import Prices
from tactics.ai.survey import Survey
from tactics.engine import previews
from tactics.engine.actions import Action, Aim, Command, Idea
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


def reach_of(action: Action) -> int:
    return action.range if action.aim is not Aim.NOTHING else action.radius or action.range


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
            harm = harm_done(game, prices, action, idea.command) if action.attack else 0.0
            if harm + idea.worth > 0:
                options.append(_option(survey, action, idea, harm))
    options.sort(key=lambda option: -option.rate)
    return options


def harm_done(game: Game, prices: Prices, action: Action, command: Command) -> float:
    """What an attack is expected to cost the enemy, less what it costs the unit's own side."""
    side, total = game.side(command.unit), 0.0
    for target in game.combat.affected(action, command):
        harm = prices.harm(game, target, previews.forecast(game, command, target))
        total += -harm if game.side(target) == side else harm
    return total


def is_legal(game: Game, command: Command) -> bool:
    if command.via is not None:
        return not refusal(game, command)
    try:
        checked(game, command)
    except Refused:
        return False
    return True


def _option(survey: Survey, action: Action, idea: Idea, harm: float) -> Option:
    game, command = survey.game, idea.command
    points = [command.at] if command.at else [game.at(each) for each in command.targets if each != survey.unit]
    quarries = tuple([Quarry(point, action.range, action.needs_sight) for point in points])
    hostile = action.attack or any(target in survey.gaps for target in command.targets)
    return Option((harm + idea.worth) / max(idea.actions, _LEAST_EFFORT), action, idea, harm, quarries, hostile)
