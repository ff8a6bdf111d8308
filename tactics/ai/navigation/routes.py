"""Finding places to move to. It tries a few likely ones, and floods the ground only when they fail."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tactics.engine.board.cells import COMPASS, Point
from tactics.engine.board.doors import Door, disguised, doors_on_step
from tactics.engine.board.grid import STEP, Diagonals, Grid
from tactics.engine.board.routes import Route, fly_route, walk_field, walk_reach, walk_route
from tactics.engine.board.sight import reaches
from tactics.engine.board.terrain import LOCKED_DOOR
from tactics.engine.commands.actions import Action, Command
from tactics.engine.game import Game

ABOVE_MELEE = 2
"""The lowest altitude that a melee attack from the ground cannot reach."""

_MOST_ROUTES_TRIED = 3
_FAR = 1 << 62


class Destination(NamedTuple):
    """A point to get within range of."""

    at: Point
    range: int
    needs_sight: bool = True

    def reached_from(self, grid: Grid, point: Point) -> bool:
        return reaches(grid, point, self.at, self.range, self.needs_sight)

    def is_near(self, grid: Grid, point: Point, length: int) -> bool:
        """Whether a move so long could bring it in range, if nothing is in the way."""
        return grid.distance(point, self.at) <= length + (self.range + 1) * STEP


class Stops(NamedTuple):
    """The places to stop on the way to a destination, as far as one move goes."""

    stops: list[Point]
    arrives: bool = False


class Routes:
    """One unit's available moves, as one list of tiers: the prices of the first move, then any that go farther."""

    def __init__(self, game: Game, unit: int, moves: list[Action]) -> None:
        self.game, self.grid, self.unit, self.here = game, game.grid, unit, game.at(unit)
        self.move = move = moves[0]
        self._moves = moves
        self._trails: dict[tuple[Destination, int], Stops] = {}
        # It plans no move that goes on into the next turn.
        slots_left = 1 + len(game.timeline.remaining(unit))
        self._strides = [stride for stride in move.strides if stride.slots <= slots_left]
        self._own_tiers = len(self._strides)
        self.lengths = [max(stride.walk, stride.fly) for stride in self._strides]
        self.acting_tier = sum([each.then_act and each.slots < max(2, slots_left) for each in self._strides]) - 1
        """The dearest price that leaves an action in the same command; -1 if none does."""
        self.acting_length = self.lengths[self.acting_tier] if self.acting_tier >= 0 else 0
        for other in moves[1:]:
            stride = other.strides[-1]
            if (length := max(stride.walk, stride.fly)) > self.lengths[-1]:
                self._strides.append(stride)
                self.lengths.append(length)
        self.flies = move.strides[-1].fly > 0
        self.last_tier = len(self.lengths) - 1

    def to(self, point: Point) -> Command | None:
        """The first move that gets there."""
        for move in self._moves:
            command = Command(self.unit, move.id, at=point)
            if self.game.movement.plan(self.unit, move, point) and not self.game.book.play.refusal(
                self.game, move, command
            ):
                return command
        return None

    def first_leg(self, command: Command) -> Command:
        """A plain move cut to one slot's worth, which costs nothing and lets the unit think again in the next."""
        move = self.move
        if command.action != move.id or not command.at or move.strides[-1].slots <= 1:
            return command
        plan = self.game.movement.plan(self.unit, move, command.at)
        steps = self.game.ongoing.first_leg(self.unit, move, plan).route.points if plan else ()
        return command._replace(at=steps[-1]) if steps else command

    def likely_tier(self, point: Point) -> int | None:
        """The price of a move there if nothing is in the way; None if it is no place to stop."""
        grid = self.grid
        distance = grid.distance(self.here, point)
        if not 0 < distance <= self.lengths[-1] or grid.is_solid(point):
            return None
        if not self.flies and (point.z != self.here.z or grid.is_aloft(point)):
            return None
        if not self.game.movement.can_stop(self.unit, point):
            return None
        return next(tier for tier, length in enumerate(self.lengths) if distance <= length)

    def delay(self, point: Point, tier: int) -> int:
        """The slots that a move there, at its likely price, takes before the unit can act."""
        head_start, slots = self.move.head_start, self._strides[tier].slots
        if head_start and self.grid.distance(self.here, point) <= max(head_start.walk, head_start.fly):
            plan = self.game.movement.plan(self.unit, self.move, point)
            return self.game.ongoing.slots(self.unit, plan) if plan else slots
        return slots

    def reaches(self, point: Point, tier: int) -> bool:
        if tier >= self._own_tiers:
            return self.to(point) is not None
        plan = self.game.movement.plan(self.unit, self.move, point)
        return plan is not None and plan.tier <= tier

    def altitude_for(self, destination: Destination) -> int:
        """A flyer closes to its target's level for melee, and shoots from above the reach of those on foot."""
        if not self.flies:
            return self.here.z
        if destination.range <= ABOVE_MELEE:
            return destination.at.z
        slack = destination.range // 2
        wish = max(destination.at.z - slack, min(self.here.z, destination.at.z + slack))
        return min(max(wish, ABOVE_MELEE), self.grid.ceiling)

    def ring(self, destination: Destination, altitude: int) -> Iterator[Point]:
        """Places at the edge of range: straight toward the unit first, then the eight compass points, nearest first."""
        grid, here, (x, y, z) = self.grid, self.here, destination.at
        radius = min(destination.range, grid.span, (grid.distance(here, destination.at) + self.lengths[0]) // STEP)
        dx, dy = _edge_of_range(grid.diagonals, here.x - x, here.y - y, altitude - z, radius)
        yield Point(x + dx, y + dy, altitude)
        bearings = (_edge_of_range(grid.diagonals, east, south, altitude - z, radius) for east, south in COMPASS)
        places = [Point(x + east, y + south, altitude) for east, south in bearings if (east, south) != (dx, dy)]
        yield from sorted(places, key=lambda place: (place.x - here.x) ** 2 + (place.y - here.y) ** 2)

    def at_range(self, destination: Destination, tier: int) -> Point | None:
        """A place at the edge of the destination's range, for no more than the price of `tier`."""
        tries = _MOST_ROUTES_TRIED
        for place in self.ring(destination, self.altitude_for(destination)):
            likely = self.likely_tier(place)
            if likely is not None and likely <= tier and destination.reached_from(self.grid, place):
                if self.reaches(place, tier):
                    return place
                if not (tries := tries - 1):
                    break
        return None

    def toward(self, destination: Destination, tier: int) -> Stops:
        """One move on the way to having the destination in range."""
        if destination.is_near(self.grid, self.here, self.lengths[tier]) and (
            place := self.at_range(destination, tier)
        ):
            return Stops([place], arrives=True)
        return self.trail(destination, tier)

    def trail(self, destination: Destination, tier: int) -> Stops:
        """The shortest way round walls, up to the first place in range."""
        if (destination, tier) not in self._trails:
            self._trails[destination, tier] = self._find_trail(destination, tier)
        return self._trails[destination, tier]

    def lock_before(self, destination: Destination) -> Door | None:
        """The first locked door on the way, if there is no way without one."""
        way = None if self._route(destination, self.grid) else self._way_to_lock(destination)
        return way[1] if way else None

    def _way_to_lock(self, destination: Destination) -> tuple[Route, Door] | None:
        """The way that there would be if no door were locked, as far as the first that is."""
        grid = self.grid
        if LOCKED_DOOR not in grid.symbols or not self.game.scenario.force_doors:
            return None
        if route := self._route(destination, disguised(grid)):
            for taken, (start, end) in enumerate(pairwise((self.here, *route.points))):
                for door in doors_on_step(grid, start.cell, end.cell):
                    if door.symbol == LOCKED_DOOR:
                        return route._replace(points=route.points[:taken]), door
        return None

    def _find_trail(self, destination: Destination, tier: int) -> Stops:
        grid, stride = self.grid, self._strides[tier]
        route = self._route(destination, grid)
        if route is None and (way := self._way_to_lock(destination)):
            route = way[0]
            if not route.points:
                return Stops([])
        if route is None:
            return self._by_flood(destination, stride.walk, None)
        left, at, stops = stride.fly if route.flown else stride.walk, self.here, []
        for point in route.points:
            left -= route.step_cost(grid, at, point)
            if left < 0:
                break
            at = point
            if self.game.movement.can_stop(self.unit, point):
                stops.append(point)
                if destination.reached_from(grid, point):
                    return Stops(stops, arrives=True)
        if stops and (stops[-1] == at or route.flown):
            return Stops(stops)
        aside = (
            self._sidestep(at, destination, tier) if route.flown else self._by_flood(destination, stride.walk, point)
        )
        return Stops(stops + aside.stops, aside.arrives)

    def _route(self, destination: Destination, grid: Grid) -> Route | None:
        here = self.here
        goal = Point(destination.at.x, destination.at.y, self.altitude_for(destination))
        blocked = self.game.movement.blocked(self.unit) - {goal}
        if not self.flies:
            route = walk_route(grid, here, goal, blocked)
        else:
            route = fly_route(grid, here, destination.at if grid.is_solid(goal) else goal, blocked - {destination.at})
        return route if route and route.points else None

    def _sidestep(self, taken: Point, destination: Destination, tier: int) -> Stops:
        around = [Point(taken.x + dx, taken.y + dy, taken.z) for dx, dy in COMPASS]
        for place in sorted(around, key=lambda place: self.grid.distance(place, destination.at)):
            if self.likely_tier(place) is not None and self.reaches(place, tier):
                return Stops([place], destination.reached_from(self.grid, place))
        return Stops([])

    def _by_flood(self, destination: Destination, budget: int, waypoint: Point | None) -> Stops:
        """The best of all the cells in walking reach, when the way is crowded or there is none."""
        grid, here, movement = self.grid, self.here, self.game.movement
        field = walk_field(grid, frozenset([destination.at.cell])) if waypoint is None and not here.z else {}
        near = destination.is_near(grid, here, budget)
        taken, goal = self.game.units.columns(), waypoint or destination.at
        ranked: list[tuple[int, int, int, Point]] = []
        for cell in walk_reach(grid, here, movement.blocked(self.unit), budget):
            place = Point(*cell, here.z)
            if cell not in taken or movement.can_stop(self.unit, place):
                if near and place != here and destination.reached_from(grid, place):
                    return Stops([place], arrives=True)
                ranked.append((field.get(cell, _FAR), grid.distance(place, goal), len(ranked), place))
        best = min(ranked)[-1] if ranked else here
        return Stops([] if best == here else [best])


@lru_cache(maxsize=1 << 14)
def _edge_of_range(diagonals: Diagonals, dx: int, dy: int, dz: int, radius: int) -> tuple[int, int]:
    """The farthest offset along a bearing that is still in range, at a difference in height."""
    ruler, longest = Grid((".",), diagonals=diagonals), max(abs(dx), abs(dy)) or 1
    for cells in range(radius, 0, -1):
        offset = round(dx * cells / longest), round(dy * cells / longest)
        if ruler.in_range(Point(0, 0), Point(*offset, dz), radius):
            return offset
    return 0, 0
