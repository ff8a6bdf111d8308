"""The facts that one decision starts from: the unit, its actions, and the nearest enemies and friends."""

from collections.abc import Iterable

from tactics.ai.navigation.routes import Routes
from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP
from tactics.engine.commands.actions import FLEE, PASS, Action, Command
from tactics.engine.commands.door_actions import DOOR_KIND
from tactics.engine.forms.sheet import Sheet
from tactics.engine.game import Game
from tactics.engine.knowledge.stand_ins import known_marks
from tactics.engine.state.world import BATTLE
from tactics.engine.systems.stalemate import Progress

# Looking only at the nearest few keeps a decision as quick in a crowd as in a duel.
_MOST_FOES = 5
_MOST_FRIENDS = 5
_FAR_OFF = 24 * STEP
_NOT_OF_THE_BOOK = (PASS.kind, FLEE.kind, DOOR_KIND)


class DecisionContext:
    """Made inside `Game.known_by`, and good until the world changes."""

    def __init__(self, game: Game, unit: int) -> None:
        self.game = game
        self.unit = unit
        self.grid = grid = game.grid
        self.here = here = game.at(unit)
        self.side = side = game.side(unit)
        self.sheet: Sheet = game.world.get(unit, game.book.sheet_type)
        self.actions = game.actions(unit)
        self.places = places = game.units.standing()
        self.usable_actions: list[Action] = []
        """What it could do now, other than move, give up or use a door."""
        moves: list[Action] = []
        for action in self.actions.values():
            if not action.refusal and action.kind not in _NOT_OF_THE_BOOK:
                (moves if action.strides else self.usable_actions).append(action)
        self.routes = Routes(game, unit, moves) if moves else None

        distance = grid.distance
        self.distances = {foe: distance(here, places[foe]) for foe in game.units.foes(unit)}
        """How far away each enemy is."""
        self.foes = sorted(self.distances, key=self.distances.__getitem__)[:_MOST_FOES]
        others = sorted([(distance(here, places[other]), other) for other in game.units.friends(unit)])
        self.friends = [unit, *[other for _, other in others[: _MOST_FRIENDS - 1]]]
        self.marks = [mark for mark in known_marks(game) if mark.danger and mark.spares != side]

    @property
    def wait(self) -> Command:
        return Command(self.unit, PASS.id)

    def include_foes(self, units: Iterable[int]) -> None:
        """Count these among the enemies to weigh, however many others are nearer."""
        self.foes += [unit for unit in units if unit in self.distances and unit not in self.foes][:_MOST_FOES]

    def hazard(self, point: Point) -> float:
        """What it costs to stay at a point, under the marks on the board."""
        if not self.marks:
            return 0.0
        return sum(mark.danger for mark in self.marks if mark.covers(point))

    @property
    def enemy_is_far_off(self) -> bool:
        """There is one in sight, but no fight to think of yet."""
        return min(self.distances.values(), default=0) > _FAR_OFF

    @property
    def idle_turns(self) -> int:
        """Whole turns in which the battle has got nowhere."""
        progress = self.game.world.find(BATTLE, Progress)
        return max(0, self.game.timeline.turn - 1 - max(progress.turn, progress.calm)) if progress else 0

    @property
    def draw_is_near(self) -> bool:
        """A draw is in sight, so it is time to leave a post or a hiding place."""
        scenario = self.game.scenario
        return 2 * self.idle_turns >= scenario.stall_limit - 1 or 2 * self.game.timeline.turn > scenario.turn_limit
