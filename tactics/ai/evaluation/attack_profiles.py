"""A rough model of how often a unit could strike a place in one turn, to weigh threats without playing them out."""

from typing import NamedTuple

from tactics.ai.evaluation.harm import forecast_at_best_range, harm_at_best_range, reach_of
from tactics.ai.evaluation.prices import Prices
from tactics.ai.navigation.ways import way_to
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP, Grid
from tactics.engine.board.sight import reaches, unwalled
from tactics.engine.commands.actions import Action, Aim, Command, Forecast, Stride
from tactics.engine.game import Game
from tactics.engine.knowledge import previews

_MOST_ATTACKS_WEIGHED = 4
_MOST_STRIKES = 6
_NO_HEAD_START = Stride(0)


class AttackProfile(NamedTuple):
    action: Action
    range: int
    harm: float


class Attacker(NamedTuple):
    attacks: int
    """In a turn."""
    stride: int
    flies: bool
    free_moves: int
    """1 if a move comes with an attack, 0 if it takes the place of one."""
    head_start: int = 0
    round_walls: bool = False
    """Whether a way round walls is measured. Otherwise it is guessed, which is quicker."""

    def strikes(self, grid: Grid, origin: Point, goal: Point, cells: int) -> int:
        """How many attacks of a range it has left after getting to where they reach."""
        short = grid.distance(origin, goal) - cells * STEP
        if self.round_walls and self._strikes_after(short) and not unwalled(grid, origin, goal):
            short = way_to(grid, origin, goal, cells, self.flies).needed
            if not short:
                return self.attacks
        elif short <= 0 or (short <= 2 * STEP and grid.in_range(origin, goal, cells)):
            if reaches(grid, origin, goal, cells):
                return self.attacks
            short = self.stride * 2 // 3 + 1
        return self._strikes_after(short) if self.flies or abs(origin.z - goal.z) <= cells else 0

    def _strikes_after(self, short: int) -> int:
        """With so far to go first."""
        if not self.stride:
            return 0
        return max(0, self.attacks + self.free_moves + max(0, short - self.head_start) // -self.stride)


def attacker_of(game: Game, unit: int) -> Attacker:
    attacks = max(1, min(game.book.presentation.pace(game, unit)[0], _MOST_STRIKES))
    move = game.movement.move_action(unit)
    if move is None and (game.timeline.has_open_slot(unit) or not game.timeline.remaining(unit)):
        # It has most likely only spent its move for this turn.
        move = next((action for action in game.actions(unit).values() if action.strides), None)
    if move is None:
        return Attacker(attacks, 0, False, 0)
    stride, extra = move.strides[0], move.head_start or _NO_HEAD_START
    length = max(stride.walk - extra.walk, stride.fly - extra.fly)
    return Attacker(attacks, length, stride.fly > 0, moves_for_free(game, unit, move), max(extra.walk, extra.fly))


def moves_for_free(game: Game, unit: int, move: Action) -> bool:
    """Whether the unit can move without giving up an attack."""
    comes_with_one = move.strides[0].then_act and not move.strides[0].slots
    return comes_with_one and (len(move.strides) == 1 or game.book.presentation.pace(game, unit)[0] <= 1)


def attack_profiles(game: Game, prices: Prices, unit: int, target: int) -> list[AttackProfile]:
    return best_of(game, prices, unit, target, ready_attacks(game, unit))


def ready_attacks(game: Game, unit: int) -> list[Action]:
    """The first few. If none is available now, those that it has spent are taken to come back."""
    attacks = previews.attacks(game, unit)
    return ([action for action in attacks if not action.refusal] or attacks)[:_MOST_ATTACKS_WEIGHED]


def best_of(game: Game, prices: Prices, unit: int, target: int, attacks: list[Action]) -> list[AttackProfile]:
    """Some attacks on a target, hardest first, less those that a harder one outranges."""
    found = [AttackProfile(action, reach_of(action), harm_of(game, prices, unit, action, target)) for action in attacks]
    kept: list[AttackProfile] = []
    for profile in sorted(found, key=lambda profile: (-profile.harm, -profile.range)):
        if profile.harm > 0 and (not kept or profile.range > kept[-1].range):
            kept.append(profile)
    return kept


def harm_of(game: Game, prices: Prices, unit: int, action: Action, target: int) -> float:
    """What the plainest use of an attack would do to one target."""
    command = _plainest_use(game, unit, action, target)
    return harm_at_best_range(game, prices, action, command, game.at(target), [target]).priced


def forecast_of(game: Game, unit: int, action: Action, target: int) -> Forecast:
    return forecast_at_best_range(game, action, _plainest_use(game, unit, action, target), target)


def _plainest_use(game: Game, unit: int, action: Action, target: int) -> Command:
    named = (target,) if action.aim in (Aim.FOE, Aim.UNIT) else ()
    return Command(unit, action.id, named, game.at(target) if action.aim is Aim.CELL else None)
