"""Balancing a skirmish by playing it.

Even a squad's mirror image is often no fair match, since the side that strikes first keeps its lead. So the rivals
are tried in battle, and what is left of the difference is taken from the stronger side's health.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tactics.ai.evaluation.prices import FittedPrices
from tactics.ai.seats import Seats, play_out
from tactics.ai.weights import weights_for
from tactics.engine.battle import Battle, as_written
from tactics.engine.game import Game
from tactics.files.scenarios.reader import read_scenario
from tactics.files.scenarios.warnings import invulnerable_units
from tactics.skirmish.chance import chance_for
from tactics.skirmish.spec import SIDES, SkirmishSpec, recruits

# Work is counted in steps played, not timed, so that a seed gives the same skirmish on any machine.
_STEPS_TO_PICK_RIVALS = 600
_STEPS_TO_BALANCE = 1200
_LARGEST_TRIED = 12
_CANDIDATES = 6
_FEWEST_TRIALS, _MOST_TRIALS = 6, 30
_TRIALS_TO_JUDGE = 3
_USABLE_HANDICAPS = (-0.1, 0.3)
"""The handicaps that rivals may seem to need at first. Wounds are better on them than on the player's squad."""
_HANDICAP_STEP, _MOST_HANDICAP = 0.05, 0.6
"""Handicaps come in steps, so that the one chosen has been tried: a point of health can change an opening."""
_WIN_BONUS, _GAIN = 0.1, 1.3


class Match(NamedTuple):
    rivals: list[str]
    injuries: tuple[int, ...] = ()
    """For each unit, the west's first."""


def best_match(spec: SkirmishSpec) -> Match:
    if spec.size > _LARGEST_TRIED:
        return Match(spec.squad)
    tried: list[_Matchup] = []
    for rivals in _candidates(spec):
        if invulnerable_units(as_written(read_scenario(spec.tables(rivals)))):
            continue
        tried.append(matchup := _Matchup(spec, rivals))
        while matchup.trials < _TRIALS_TO_JUDGE and not matchup.excess:
            matchup.play()
        if not matchup.excess or sum(each.work for each in tried) > _STEPS_TO_PICK_RIVALS:
            break
    if not tried:
        return Match(spec.squad)
    matchup = min(tried, key=lambda each: each.excess)
    while matchup.trials < _FEWEST_TRIALS or (matchup.trials < _MOST_TRIALS and matchup.work < _STEPS_TO_BALANCE):
        matchup.play()
    return matchup.match()


def _candidates(spec: SkirmishSpec) -> Iterator[list[str]]:
    """Squads that have more and more in common with the player's, down to its mirror image."""
    chance = chance_for(spec.seed, "rivals")
    for attempt in range(_CANDIDATES):
        kept = chance.deal(spec.squad, round(spec.size * attempt / (_CANDIDATES - 1)))
        others = [name for name in recruits(spec.book) if name not in spec.squad] or recruits(spec.book)
        yield kept + chance.deal(others, spec.size - len(kept))


class _Matchup:
    """Trial battles against one squad of rivals, each at the handicap that the earlier ones suggest."""

    def __init__(self, spec: SkirmishSpec, rivals: list[str]) -> None:
        self._spec, self._rivals = spec, rivals
        game = as_written(read_scenario(spec.tables(rivals)))
        self._healths = [[game.health(unit).now for unit in game.units.of_side(side)] for side in SIDES]
        self.handicap = 0.0
        """The share of their health that the rivals start without; below 0, the player's squad does."""
        self.trials = self.work = self._draws = 0

    @property
    def excess(self) -> float:
        """How far these rivals seem from a match worth balancing. A standoff is no fight at all."""
        least, most = _USABLE_HANDICAPS
        return max(least - self.handicap, self.handicap - most, 0.0) + self._draws

    def play(self) -> None:
        battle = Battle(read_scenario(self._spec.tables(*self.match())), self.trials, narrating=False)
        play_out(battle, Seats())
        self.work += len(battle.steps)
        self.trials += 1
        if battle.game.outcome is None or battle.game.outcome.winner is None:
            self._draws += 1
            return
        # By Lanchester's square law, a winner with a share of its strength left was stronger by that share squared.
        lead = _lead(battle.game) / self._spec.size
        # The bare fact of a win counts too, since it is wins that are to come out even.
        edge = lead * abs(lead) + math.copysign(_WIN_BONUS, lead)
        self.handicap = max(-_MOST_HANDICAP, min(self.handicap - edge * _GAIN / (self.trials + 2), _MOST_HANDICAP))

    def match(self) -> Match:
        share = _HANDICAP_STEP * round(self.handicap / _HANDICAP_STEP)
        west, east = self._healths
        return Match(self._rivals, (*_injuries(west, max(-share, 0)), *_injuries(east, max(share, 0))))


def _lead(game: Game) -> float:
    """The west's units less the east's, each by what is left of it."""
    prices = FittedPrices(weights_for(game.book))
    left = {unit: game.health(unit).now / game.health(unit).most for unit in game.units.standing()}
    west, east = (sum(prices.standing(unit, left[unit]) for unit in game.units.of_side(side)) for side in SIDES)
    return west - east


def _injuries(healths: list[int], share: float) -> Iterator[int]:
    """What rounding spares one unit goes to the next, as some books count health in a few boxes."""
    owed = 0.0
    for health in healths:
        owed += health * share
        injury = max(min(round(owed), health - 1), 0)
        owed -= injury
        yield injury
