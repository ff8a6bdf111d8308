"""Evening a skirmish by playing it.

Even a squad's mirror image is often no fair match, since the side that strikes first keeps its lead. So the rivals
are tried in battle, and what is left of the difference is taken from the stronger side's health.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tactics.ai.seats import Seats, play_out
from tactics.engine.battle import Battle, as_written
from tactics.engine.game import Game
from tactics.files.scenarios.reader import read_scenario
from tactics.files.scenarios.warnings import unanswered
from tactics.skirmish.chance import chance_for
from tactics.skirmish.order import SIDES, Order, recruits

# Work is counted in steps played, not timed, so that a seed gives the same skirmish on any machine.
_SEARCH = 600
_EVENING = 1200
_LARGEST_TRIED = 12
_CANDIDATES = 6
_FEWEST_TRIALS, _MOST_TRIALS = 6, 30
_FIRST_LOOK = 3
_WORTH_EVENING = (-0.1, 0.3)
"""The handicaps that rivals may seem to need at first. Wounds are better on them than on the player's squad."""
_RUNG, _HEAVIEST = 0.05, 0.6
"""Handicaps come in rungs, so that the one chosen has been tried: a point of health can change an opening."""
_A_WIN, _GAIN = 0.1, 1.3


class Match(NamedTuple):
    rivals: list[str]
    injuries: tuple[int, ...] = ()
    """For each unit, the west's first."""


def best_match(order: Order) -> Match:
    if order.size > _LARGEST_TRIED:
        return Match(order.squad)
    tried: list[_Bout] = []
    for rivals in _candidates(order):
        if unanswered(as_written(read_scenario(order.tables(rivals)))):
            continue
        tried.append(bout := _Bout(order, rivals))
        while bout.trials < _FIRST_LOOK and not bout.excess:
            bout.play()
        if not bout.excess or sum(each.work for each in tried) > _SEARCH:
            break
    if not tried:
        return Match(order.squad)
    bout = min(tried, key=lambda each: each.excess)
    while bout.trials < _FEWEST_TRIALS or (bout.trials < _MOST_TRIALS and bout.work < _EVENING):
        bout.play()
    return bout.match()


def _candidates(order: Order) -> Iterator[list[str]]:
    """Squads that have more and more in common with the player's, down to its mirror image."""
    chance = chance_for(order.seed, "rivals")
    for attempt in range(_CANDIDATES):
        kept = chance.deal(order.squad, round(order.size * attempt / (_CANDIDATES - 1)))
        others = [name for name in recruits(order.book) if name not in order.squad] or recruits(order.book)
        yield kept + chance.deal(others, order.size - len(kept))


class _Bout:
    """Trial battles against one squad of rivals, each at the handicap that the earlier ones suggest."""

    def __init__(self, order: Order, rivals: list[str]) -> None:
        self._order, self._rivals = order, rivals
        game = as_written(read_scenario(order.tables(rivals)))
        self._healths = [[game.health(unit).now for unit in game.units.of_side(side)] for side in SIDES]
        self.handicap = 0.0
        """The share of their health that the rivals start without; below 0, the player's squad does."""
        self.trials = self.work = self._draws = 0

    @property
    def excess(self) -> float:
        """How far these rivals seem from a match worth evening. A standoff is no fight at all."""
        least, most = _WORTH_EVENING
        return max(least - self.handicap, self.handicap - most, 0.0) + self._draws

    def play(self) -> None:
        battle = Battle(read_scenario(self._order.tables(*self.match())), self.trials, narrating=False)
        play_out(battle, Seats())
        self.work += len(battle.steps)
        self.trials += 1
        if battle.game.outcome is None or battle.game.outcome.winner is None:
            self._draws += 1
            return
        # By Lanchester's square law, a winner with a share of its strength left was stronger by that share squared.
        lead = _lead(battle.game) / self._order.size
        # The bare fact of a win counts too, since it is wins that are to come out even.
        edge = lead * abs(lead) + math.copysign(_A_WIN, lead)
        self.handicap = max(-_HEAVIEST, min(self.handicap - edge * _GAIN / (self.trials + 2), _HEAVIEST))

    def match(self) -> Match:
        share = _RUNG * round(self.handicap / _RUNG)
        west, east = self._healths
        return Match(self._rivals, (*_injuries(west, max(-share, 0)), *_injuries(east, max(share, 0))))


def _lead(game: Game) -> float:
    """The west's strength less the east's."""
    west, east = (sum(game.book.advice.strength(game, unit) for unit in game.units.of_side(side)) for side in SIDES)
    return west - east


def _injuries(healths: list[int], share: float) -> Iterator[int]:
    """What rounding spares one unit goes to the next, as some books count health in a few boxes."""
    owed = 0.0
    for health in healths:
        owed += health * share
        injury = max(min(round(owed), health - 1), 0)
        owed -= injury
        yield injury
