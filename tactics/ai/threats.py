"""What the enemy could do to a unit, wherever it might stand."""

from typing import NamedTuple

from tactics.ai.fighters import Blow, Fighter, blows, fighter
from tactics.ai.prices import Prices
from tactics.ai.survey import Survey
from tactics.engine.board.cells import Point
from tactics.engine.board.sight import in_cover

# An enemy that already has someone else in reach will do its harm either way.
_SHARE_IF_BUSY = 0.3
_SHARE_IN_COVER = 0.8
_WEIGHT_OF_OFFENSE = 0.6


class Threat(NamedTuple):
    foe: int
    at: Point
    fighter: Fighter
    blows: list[Blow]
    attention: float
    """The share of its harm that would be this unit's doing."""


class Threats:
    def __init__(self, survey: Survey, prices: Prices, foes: list[int]) -> None:
        self._grid = grid = survey.grid
        self.each: list[Threat] = []
        game, others = survey.game, [survey.places[friend] for friend in survey.friends[1:]]
        for foe in foes:
            at, theirs, attacks = survey.places[foe], fighter(game, foe), blows(game, prices, foe, survey.unit)
            busy = attacks and any(theirs.strikes(grid, at, other, attacks[0].range) for other in others)
            self.each.append(Threat(foe, at, theirs, attacks, _SHARE_IF_BUSY if busy else 1.0))

    def weights(self) -> dict[int, float]:
        """How much each enemy matters, by the harm that it can do in a turn."""
        offense = {each.foe: each.blows[0].harm * each.fighter.attacks if each.blows else 0.0 for each in self.each}
        mean = sum(offense.values()) / len(offense) if offense else 0.0
        return {foe: 1 + _WEIGHT_OF_OFFENSE * (min(harm / mean, 2.5) - 1) for foe, harm in offense.items() if mean}

    def danger(self, point: Point) -> float:
        """The harm to be expected in a turn spent there."""
        return sum([self._harm(threat, point) * threat.attention for threat in self.each])

    def reaching(self, point: Point) -> list[int]:
        return [threat.foe for threat in self.each if self._harm(threat, point)]

    def _harm(self, threat: Threat, point: Point) -> float:
        grid, worst = self._grid, 0.0
        for cells, harm in threat.blows:
            if strikes := threat.fighter.strikes(grid, threat.at, point, cells):
                covered = cells > 2 and in_cover(grid, point, threat.at)
                worst = max(worst, strikes * harm * (_SHARE_IN_COVER if covered else 1))
        return worst
