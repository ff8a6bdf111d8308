"""All that a command would lead to, found by playing it on the real rules. Call these inside `Game.known_by`.

Every later choice takes its default, and nobody else acts meanwhile.
"""

from collections import Counter
from collections.abc import Generator, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.grid import Grid
from tactics.engine.commands.actions import Command, Forecast
from tactics.engine.commands.execution import execute, move_first
from tactics.engine.commands.legality import action_of
from tactics.engine.dice.odds import Odds
from tactics.engine.errors import Refused
from tactics.engine.game import Game
from tactics.engine.history.events import EventKind, Impact
from tactics.engine.knowledge.forecasts import targets_of
from tactics.engine.knowledge.stand_ins import is_stand_in
from tactics.engine.knowledge.trials import trials
from tactics.engine.systems.movement import Shove

# A marked spell, a long cast or a channelled ability is followed for so many of its user's slots.
_MOST_SLOTS_WAITED = 6
_SIGNS_OF_LANDING = (EventKind.ATTACK, EventKind.HEAL)


class Displacement(NamedTuple):
    """A push, a pull, a fall or a teleport."""

    end: Point
    path: tuple[Point, ...] = ()
    """Of a push or a pull, from where it began."""
    into: Point | None = None
    """What it runs into; its own place for a thin wall."""
    struck: int = 0
    """The unit that is there."""
    fall: int = 0


class Gain(NamedTuple):
    """A condition or a modifier that a unit may be given."""

    name: str
    chance: Fraction
    least: int = 0
    most: int = 0
    """Its strength, if it has one."""


class Fate(NamedTuple):
    """What may become of one unit."""

    change: Odds[int]
    """To its health. If the viewer does not know that, the damage is not cut to what it has left."""
    down: Fraction | None = Fraction(0)
    """The chance that it falls; None if the viewer cannot know."""
    raised: Fraction = Fraction(0)
    displacements: tuple[tuple[Displacement, Fraction], ...] = ()
    """The likeliest first."""
    gains: tuple[Gain, ...] = ()
    losses: tuple[Gain, ...] = ()


class Arrival(NamedTuple):
    name: str
    at: Point


class Consequences(NamedTuple):
    fates: Mapping[int, Fate] = {}
    arrivals: Mapping[Arrival, Fraction] = {}
    reshaped: Mapping[Cell, Fraction] = {}
    """The cells whose terrain may change."""
    exact: bool = True


class _Result(NamedTuple):
    """What became of one unit in one run."""

    change: int = 0
    fell: bool = False
    raised: bool = False
    displacement: Displacement | None = None
    gains: tuple[tuple[str, int], ...] = ()
    losses: tuple[tuple[str, int], ...] = ()


class _Run(NamedTuple):
    results: tuple[tuple[int, _Result], ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    reshaped: tuple[Cell, ...] = ()


class _State(NamedTuple):
    at: Point
    health: int
    down: bool
    conditions: tuple[tuple[str, int], ...]


class _Watch:
    """Notes how things stand, and hears what then happens."""

    def __init__(self, game: Game) -> None:
        self._game, self._grid = game, game.grid
        self.before = {unit: _state(game, unit) for unit in game.units.on_board()}
        self._damage, self._moves = Counter[int](), dict[int, Displacement]()
        game.witness = self

    def announced(self, target: int, forecast: Forecast) -> None:
        pass

    def hurt(self, target: int, amount: int, rolled: int | None) -> None:
        self._damage[target] += amount

    def struck(self, unit: int, cells: int, cause: Impact) -> None:
        if cause is Impact.FALL:
            self._moves[unit] = self._moves.get(unit, Displacement(self._game.at(unit)))._replace(fall=cells)

    def shoved(self, shove: Shove) -> None:
        earlier = self._moves[shove.unit].path[:-1] if shove.unit in self._moves else ()
        if len(shove.path) > 1 or shove.into:
            self._moves[shove.unit] = Displacement(shove.path[-1], earlier + shove.path, shove.into, shove.struck)

    def run(self) -> _Run:
        game = self._game
        results = ((unit, self._result(unit)) for unit in self.before if not is_stand_in(game, unit))
        new = (Arrival(game.name(unit), at) for unit, at in game.units.on_board().items() if unit not in self.before)
        changed = tuple((unit, result) for unit, result in results if result != _Result())
        return _Run(changed, tuple(new), _reshaped(self._grid, game.grid))

    def _result(self, unit: int) -> _Result:
        game, was = self._game, self.before[unit]
        if unit not in game.units.on_board():
            return _Result(fell=game.combat.is_down(unit) and not was.down)
        now, moved = _state(game, unit), self._moves.get(unit)
        if moved or now.at != was.at:
            moved = (moved or Displacement(now.at))._replace(end=now.at)
        change = now.health - was.health if game.health(unit).known else -self._damage[unit]
        had, has = dict(was.conditions), dict(now.conditions)
        # A shield that is only worn down is nothing new.
        gains = [(name, amount) for name, amount in has.items() if name not in had or amount > had[name]]
        losses = [(name, 0) for name in had if name not in has]
        if now.down:
            gains = losses = []
        return _Result(change, now.down > was.down, now.down < was.down, moved, tuple(gains), tuple(losses))


def foresee(game: Game, command: Command) -> Generator[None, None, Consequences]:
    """`consequences`, yielding between runs. There are none to show if they hang on a concealed unit's stats."""
    if is_stand_in(game, command.unit, *targets_of(game, command)):
        return Consequences()
    runs, exact = yield from trials(game, partial(_play, game, command))
    units = sorted({unit for run in runs.weights for unit, _ in run.results})
    fates = {unit: _fate(game, unit, runs.map(partial(_result_of, unit))) for unit in units}
    arrivals, reshaped = dict[Arrival, Fraction](), dict[Cell, Fraction]()
    for run, chance in runs.chances().items():
        arrivals |= {each: arrivals.get(each, 0) + chance for each in run.arrivals}
        reshaped |= {each: reshaped.get(each, 0) + chance for each in run.reshaped}
    return Consequences(fates, arrivals, reshaped, exact)


def forecast_fate(game: Game, target: int, odds: Forecast) -> Fate:
    """As much as an attack's odds say."""
    health = game.health(target)
    return Fate(odds.damage.map(lambda amount: -min(amount, health.now) if health.known else -amount), odds.down)


def _play(game: Game, command: Command) -> _Run:
    unit, action, health = command.unit, action_of(game, command), game.health(command.unit).now
    watch = _Watch(game)
    try:
        arrived = command.via is None or move_first(game, unit, command.via)
        if command.via:
            # Of all that goes on while it moves, only its own wounds are the command's doing.
            watch = _Watch(game)
            if unit in watch.before:
                watch.before[unit] = watch.before[unit]._replace(health=health, down=False)
        if not arrived:
            return watch.run()
        rolls, told = len(game.rolls), len(game.events)
        aimed = bool(game.combat.affected(action, command))
        execute(game, command.with_via(None))
        game.settle()
    except Refused:
        return _Run()
    if action.strides and unit in game.units.on_board():
        watch.before[unit] = watch.before[unit]._replace(at=game.at(unit))
    run = watch.run()
    is_put_off = len(game.rolls) == rolls or game.combat.is_attack(action, command)
    if aimed and is_put_off and not _has_landed(game, unit, told) and set(dict(run.results)) <= {unit}:
        return _wait_for_it(game, command) or run
    return run


def _wait_for_it(game: Game, command: Command) -> _Run | None:
    """Only those that it covers, and those that they are driven into, are the command's doing."""
    unit, told = command.unit, len(game.events)
    covered = set(game.combat.affected(action_of(game, command), command))
    for _ in range(_MOST_SLOTS_WAITED):
        watch = _Watch(game)
        game.timeline.skip_to(unit)
        game.settle()
        if _has_landed(game, unit, told):
            run = watch.run()
            covered |= {result.displacement.struck for _, result in run.results if result.displacement}
            return run._replace(results=tuple(each for each in run.results if each[0] in covered))
    return None


def _has_landed(game: Game, unit: int, since: int) -> bool:
    return any(event.unit == unit and event.kind in _SIGNS_OF_LANDING for event in game.events[since:])


def _state(game: Game, unit: int) -> _State:
    named = [(name, 0) for name in game.book.presentation.modifiers(game, unit)]
    conditions = (*((each.name, each.amount) for each in game.conditions.on(unit)), *named)
    return _State(game.at(unit), game.health(unit).now, game.combat.is_down(unit), conditions)


def _reshaped(before: Grid, after: Grid) -> tuple[Cell, ...]:
    rows = enumerate(zip(before.rows, after.rows, strict=True)) if after is not before else ()
    return tuple((x, y) for y, (old, new) in rows if old != new for x in range(len(old)) if old[x] != new[x])


def _result_of(unit: int, run: _Run) -> _Result:
    return dict(run.results).get(unit, _Result())


def _fate(game: Game, unit: int, results: Odds[_Result]) -> Fate:
    moves = results.map(lambda result: result.displacement).chances()
    return Fate(
        results.map(lambda result: result.change),
        results.chance(lambda result: result.fell) if game.health(unit).known else None,
        results.chance(lambda result: result.raised),
        tuple(sorted(((move, chance) for move, chance in moves.items() if move), key=lambda each: -each[1])),
        _gains(results.map(lambda result: result.gains)),
        _gains(results.map(lambda result: result.losses)),
    )


def _gains(ways: Odds[tuple[tuple[str, int], ...]]) -> tuple[Gain, ...]:
    found: dict[str, Gain] = {}
    for named, chance in ways.chances().items():
        for name, amount in named:
            _, so_far, least, most = found.get(name, Gain(name, Fraction(0), amount, amount))
            found[name] = Gain(name, so_far + chance, min(least, amount), max(most, amount))
    return tuple(sorted(found.values(), key=lambda gain: -gain.chance))
