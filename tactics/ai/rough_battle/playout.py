"""One playing of a rough battle. Each fighter hits the enemy that it can hurt most, or else closes in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tactics.ai.navigation.ways import Way, way_to
from tactics.ai.rough_battle.aims import Aims, Places
from tactics.ai.rough_battle.fighters import FACES, Blow, Fighter, softened
from tactics.engine.board.grid import STEP, Grid

ROLLS = 251
"""How many random numbers a playout is given. It goes round them."""

# Players are less predictable than this simple rule, so chance blurs it.
_WHIM = 0.5
_CHANCE_TO_START_A_FIGHT, _CHANCE_TO_SPEND, _CHANCE_OF_A_SHORT_MOVE = 0.4, 0.4, 0.5
_WITH_A_MOVE = 0.95


class Setting(NamedTuple):
    """What every playout of one decision shares."""

    grid: Grid
    side: str
    fighters: Sequence[Fighter]
    aims: Aims
    loss: Callable[[int, float, Blow], float]
    """What a blow is expected to take from the worth of a fighter with so much health."""
    on_guard: float
    """The share of the usual damage that a fighter takes after a slot with no attack."""


class Strike(NamedTuple):
    target: int
    blow: Blow
    way: Way
    moves: int


class Playout:
    def __init__(
        self, setting: Setting, places: Places, healths: list[float], shares: list[float], rolls: Sequence[float]
    ) -> None:
        """`shares` are those of the usual damage that the fighters now take."""
        self._grid, self._side, self._fighters, self._aims, self._loss, self._on_guard = setting
        self._shares = list(shares)
        self.places, self._healths, self._rolls = dict(places), list(healths), rolls
        self._slots_taken = [0] * len(healths)
        self._has_spent: set[int] = set()
        self._is_joined = False
        self.gain = 0.0
        """The harm that the thinking side was expected to do, less what it was to take. The dice are not in it."""
        self.won: bool | None = None

    def play_slot(self, index: int) -> None:
        fighter, self._shares[index] = self._fighters[index], self._on_guard
        # A fighter meets the same numbers in every playout that is given them, whatever the others do.
        self._slots_taken[index] += 1
        start = (index * 53 + self._slots_taken[index] * 17) % ROLLS
        rolls = self._rolls[start : start + 32]
        attacker, actions = fighter.attacker, fighter.actions
        stride = attacker.stride
        if stride > STEP and rolls[0] < _CHANCE_OF_A_SHORT_MOVE:
            stride -= STEP
        spare = actions + attacker.free_moves
        if self._aims.any and (post := self._aims.post(index, self.places)):
            way = way_to(self._grid, self.places[index], post, 0, attacker.flies)
            moves = min(-(-way.length // stride), actions) if stride else 0
            self.places[index], spare, stride = way.after(moves * stride), spare - moves, 0
            if self._aims.is_out_by(index, self.places[index]):
                self.won = fighter.side == self._side
        left = min(actions, spare)
        while left > 0 and self.won is None and (strike := self._best_strike(index, stride, left, spare, rolls)):
            self.places[index], spare = strike.way.points[-1], spare - strike.moves
            left = min(left, spare)
            if not left:
                return
            self._strike(index, strike, rolls[3 + left])
            left, spare, stride = left - 1, spare - 1, 0
        if stride and index not in self._aims.shy and (self._is_joined or rolls[1] < _CHANCE_TO_START_A_FIGHT):
            self._close_in(index, stride * actions)

    def _best_strike(self, index: int, stride: int, actions: int, spare: int, rolls: Sequence[float]) -> Strike | None:
        """A strike that a move leaves no action for is still worth heading for, if the fighter has other slots."""
        fighter, grid, places, best, most = self._fighters[index], self._grid, self.places, None, 0.0
        here, (attacks, _, flies, _, head_start, _) = places[index], fighter.attacker
        spends = index not in self._has_spent and rolls[2] < _CHANCE_TO_SPEND
        most_moves = spare if attacks > fighter.actions else min(spare - 1, fighter.actions)
        farthest = head_start + stride * most_moves
        for target, blows in fighter.blows.items():
            if target not in places:
                continue
            gap, whim = grid.distance(here, places[target]), 1 + _WHIM * (2 * rolls[12 + target] - 1)
            share = self._shares[target]
            for blow in blows if share == 1 else [softened(each, share) for each in blows]:
                if gap > farthest + (blow.range + 1) * STEP or (blow.scarce and not spends):
                    continue
                worth = whim * self._loss(target, self._healths[target], blow)
                if worth * actions <= most:
                    continue
                way = way_to(grid, here, places[target], blow.range, flies)
                if way.needed > farthest:
                    continue
                moves = -((head_start - way.needed) // stride) if way.needed > head_start else 0
                worth *= (min(actions, spare - moves) or 0.5) * (_WITH_A_MOVE if moves else 1)
                if worth > most:
                    best, most = Strike(target, blow, way, moves), worth
        return best

    def _strike(self, index: int, strike: Strike, roll: float) -> None:
        target, blow, is_ours = strike.target, strike.blow, self._fighters[index].side == self._side
        loss = self._loss(target, self._healths[target], blow)
        self.gain += loss if is_ours else -loss if self._fighters[target].side == self._side else 0.0
        self._is_joined, self._shares[index] = True, 1.0
        if blow.scarce:
            self._has_spent.add(index)
        self._healths[target] -= blow.damages[int(roll * FACES)]
        if self._healths[target] <= 0:
            del self.places[target]
            if target in self._aims.keys or self.places.keys().isdisjoint(self._fighters[index].blows):
                self.won = is_ours

    def _close_in(self, index: int, length: int) -> None:
        fighter, grid, places = self._fighters[index], self._grid, self.places
        gaps = [
            (grid.distance(places[index], places[foe]), foe)
            for foe, blows in fighter.blows.items()
            if blows and foe in places
        ]
        if gaps:
            nearest = min(gaps)[1]
            cells, flies = fighter.blows[nearest][0].range, fighter.attacker.flies
            places[index] = way_to(grid, places[index], places[nearest], cells, flies).after(length)
