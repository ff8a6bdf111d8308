"""What the enemy could do to a unit, wherever it might stand."""

from typing import NamedTuple

from tactics.ai.evaluation.attack_profiles import Attacker, AttackProfile, attack_profiles, attacker_of, harm_of
from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.prices import Prices
from tactics.engine.board.cells import Point
from tactics.engine.board.sight import in_cover

_SHARE_IN_COVER = 0.8


class Threat(NamedTuple):
    foe: int
    at: Point
    attacker: Attacker
    attacks: list[AttackProfile]
    elsewhere: float
    """The most that it could do to someone else. Only harm beyond that counts as this unit's risk."""
    yet_to_act: bool


class Exposure(NamedTuple):
    """The harm that enemies could do to a unit in a turn."""

    total: float
    added: float
    """The part that they could not as well do to someone else."""
    this_turn: float
    """The part that could come before the turn ends."""


class OpportunityAttacks:
    """The free attacks that a move would draw, from enemies that strike at whoever steps near them."""

    def __init__(self, context: DecisionContext, prices: Prices) -> None:
        game, self._here = context.game, context.here
        self._each = [
            (mark, harm_of(game, prices, mark.owner, action, context.unit))
            for mark in context.marks
            if mark.strikes_with and (action := game.actions(mark.owner).get(mark.strikes_with))
        ]

    def harm(self, place: Point) -> float:
        if not self._each:
            return 0.0
        x, y, _ = self._here
        first_step = Point(x + (place.x > x) - (place.x < x), y + (place.y > y) - (place.y < y), place.z)
        halfway = Point((x + place.x) // 2, (y + place.y) // 2, place.z)
        way = (first_step, halfway, place) if place != self._here else ()
        return sum(harm for mark, harm in self._each if any(map(mark.covers, way)))


class Risks:
    def __init__(self, context: DecisionContext, prices: Prices, foes: list[int], round_walls: bool = False) -> None:
        self._context, self._grid, self._prices, self._round_walls = context, context.grid, prices, round_walls
        self._vantage = context.game.book.advice.vantage(context.game)
        self._each = {foe: self._threat(foe, prices) for foe in foes}
        self.friends_are_exposed = any(threat.elsewhere for threat in self._each.values())

    def afresh(self) -> "Risks":
        """Inside `Game.supposing`: the same, as the game now is."""
        return Risks(self._context, self._prices, self._context.foes, self._round_walls)

    def offense(self) -> dict[int, float]:
        """The harm that each enemy could do to the unit in a turn, if it were in range."""
        return {
            foe: each.attacks[0].harm * each.attacker.attacks if each.attacks else 0.0
            for foe, each in self._each.items()
        }

    def longest_range(self, foe: int) -> int:
        return max((attack.range for attack in self._each[foe].attacks), default=0)

    def exposure(self, point: Point) -> Exposure:
        total = added = this_turn = 0.0
        for threat in self._each.values():
            if harm := self._harm(threat, point):
                total += harm
                added += max(0.0, harm - threat.elsewhere)
                this_turn += harm * threat.yet_to_act
        return Exposure(total, added, this_turn)

    def danger_from(self, foe: int, point: Point) -> float:
        """The harm that one enemy could do there beyond what it could do to someone else."""
        threat = self._each[foe]
        return max(0.0, self._harm(threat, point) - threat.elsewhere)

    def reaching(self, point: Point) -> list[int]:
        return [foe for foe, threat in self._each.items() if self._harm(threat, point)]

    def _threat(self, foe: int, prices: Prices) -> Threat:
        context, game = self._context, self._context.game
        at, theirs, attacks = (
            context.places[foe],
            attacker_of(game, foe)._replace(round_walls=self._round_walls),
            attack_profiles(game, prices, foe, context.unit),
        )
        elsewhere = 0.0
        for friend in context.friends[1:]:
            for action, cells, _ in attacks:
                if strikes := theirs.strikes(self._grid, at, context.places[friend], cells):
                    elsewhere = max(elsewhere, strikes * harm_of(game, prices, foe, action, friend))
                    break
        return Threat(foe, at, theirs, attacks, elsewhere, bool(game.timeline.remaining(foe)))

    def _harm(self, threat: Threat, point: Point) -> float:
        grid, vantage, here, worst = self._grid, self._vantage, self._context.here, 0.0
        for _, cells, harm in threat.attacks:
            if strikes := threat.attacker.strikes(grid, threat.at, point, cells):
                overlooking = threat.at.z if vantage and vantage.is_high(cells, threat.at.z, point.z) else 0
                share = _SHARE_IN_COVER if cells > 2 and in_cover(grid, point, threat.at, overlooking) else 1
                if vantage and point.z != here.z:
                    share *= vantage.factor(cells, threat.at.z, point.z) / vantage.factor(cells, threat.at.z, here.z)
                worst = max(worst, strikes * harm * share)
                if strikes == threat.attacker.attacks:
                    break
        return worst
