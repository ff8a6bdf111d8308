"""What the enemy could do to a unit, wherever it might stand."""

from typing import NamedTuple

from tactics.ai.evaluation.attack_profiles import Attacker, AttackProfile, blows, fighter, harm_of
from tactics.ai.evaluation.harm import reach_of
from tactics.ai.evaluation.prices import Prices
from tactics.ai.evaluation.survey import Survey
from tactics.engine.board.cells import Point
from tactics.engine.board.sight import in_cover
from tactics.engine.knowledge import previews

_SHARE_EITHER_WAY = 0.03
_SHARE_IN_COVER = 0.8
# A blow that one unit draws may spare the next.
_SHARE_OF_A_TOLL = 0.8
_WEIGHT_OF_OFFENSE = 0.4
_WEIGHT_OF_SUPPORT = 0.12


class Threat(NamedTuple):
    foe: int
    at: Point
    fighter: Attacker
    blows: list[AttackProfile]
    elsewhere: float
    """The most that it could do to someone else. Only what it could do here beyond that is this unit's doing."""


class OpportunityAttacks:
    """The blows that a move would draw, from enemies that strike at whoever steps near them."""

    def __init__(self, survey: Survey, prices: Prices) -> None:
        game, self._here = survey.game, survey.here
        self._each = [
            (mark, harm_of(game, prices, mark.owner, action, survey.unit))
            for mark in survey.marks
            if mark.strikes_with and (action := game.actions(mark.owner).get(mark.strikes_with))
        ]

    def correction(self, place: Point) -> float:
        """What ending a slot there costs, beyond the flat danger that the marks give for staying in them."""
        if not self._each:
            return 0.0
        x, y, _ = self._here
        first_step = Point(x + (place.x > x) - (place.x < x), y + (place.y > y) - (place.y < y), place.z)
        halfway = Point((x + place.x) // 2, (y + place.y) // 2, place.z)
        way = (first_step, halfway, place) if place != self._here else ()
        return sum(
            _SHARE_OF_A_TOLL * harm * any(map(mark.covers, way)) - mark.danger * mark.covers(place)
            for mark, harm in self._each
        )


class Risks:
    def __init__(self, survey: Survey, prices: Prices, foes: list[int]) -> None:
        self._survey, self._grid = survey, survey.grid
        self._each = {foe: self._threat(foe, prices) for foe in foes}

    def weights(self) -> dict[int, float]:
        """How much each enemy matters: by the harm that it does in a turn, and the friends that could join in on it."""
        offense = {
            foe: each.blows[0].harm * each.fighter.attacks if each.blows else 0.0 for foe, each in self._each.items()
        }
        mean = sum(offense.values()) / len(offense) if offense else 0.0
        support = self._support()
        usual = sum(support.values()) / max(1, len(support))
        return {
            foe: (1 + _WEIGHT_OF_OFFENSE * (min(harm / mean, 2.5) - 1 if mean else 0))
            * (1 + _WEIGHT_OF_SUPPORT * (support[foe] - usual))
            for foe, harm in offense.items()
        }

    def danger(self, point: Point) -> float:
        """The harm that a turn spent there adds to what the enemy will do anyway."""
        return sum([self.danger_from(foe, point) for foe in self._each])

    def danger_from(self, foe: int, point: Point) -> float:
        if (threat := self._each.get(foe)) is None:
            return 0.0
        harm = self._harm(threat, point)
        return max(harm * _SHARE_EITHER_WAY, harm - threat.elsewhere)

    def reaching(self, point: Point) -> list[int]:
        return [foe for foe, threat in self._each.items() if self._harm(threat, point)]

    def _threat(self, foe: int, prices: Prices) -> Threat:
        survey, game = self._survey, self._survey.game
        at, theirs, attacks = survey.places[foe], fighter(game, foe), blows(game, prices, foe, survey.unit)
        elsewhere = 0.0
        for friend in survey.friends[1:]:
            for action, cells, _ in attacks:
                if strikes := theirs.strikes(self._grid, at, survey.places[friend], cells):
                    elsewhere = max(elsewhere, strikes * harm_of(game, prices, foe, action, friend))
                    break
        return Threat(foe, at, theirs, attacks, elsewhere)

    def _support(self) -> dict[int, int]:
        survey, support = self._survey, dict.fromkeys(self._each, 0)
        for friend in survey.friends[1:] if len(support) > 1 else ():
            own = fighter(survey.game, friend)
            cells = max(map(reach_of, previews.attacks(survey.game, friend)), default=0)
            for foe, threat in self._each.items():
                support[foe] += bool(cells and own.strikes(self._grid, survey.places[friend], threat.at, cells))
        return support

    def _harm(self, threat: Threat, point: Point) -> float:
        grid, worst = self._grid, 0.0
        for _, cells, harm in threat.blows:
            if strikes := threat.fighter.strikes(grid, threat.at, point, cells):
                covered = cells > 2 and in_cover(grid, point, threat.at)
                worst = max(worst, strikes * harm * (_SHARE_IN_COVER if covered else 1))
                if strikes == threat.fighter.attacks:
                    break
        return worst
