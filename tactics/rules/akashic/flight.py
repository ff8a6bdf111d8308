"""Taking off, speed, dives and outrunning a defender's High Speed Combat."""

from enum import Enum, auto
from fractions import Fraction

from tactics.authoring import Game, Point, Route, component
from tactics.rules.akashic.fighter import Fighter, fighter


class Gait(Enum):
    ON_FOOT = auto()
    TAKING_OFF = auto()
    FULL_FLIGHT = auto()


@component("akashic.airborne")
class Airborne:
    flown: int
    """The last turn in which it flew."""
    took_off: int | None = None
    """None for a unit that started aloft."""


@component("akashic.dive")
class Momentum:
    """The unit's last action was a dive or a landing, and it ended here."""

    to: Point
    dived: bool = True
    landed_at: int = 0
    """The High Speed Combat that it took to track the flight, if it ended on the ground."""


def gait(game: Game, unit: int) -> Gait:
    if not game.flight.aloft(unit):
        return Gait.ON_FOOT
    airborne = game.world.find(unit, Airborne)
    return Gait.TAKING_OFF if airborne and airborne.took_off == game.timeline.turn else Gait.FULL_FLIGHT


def speed(own: Fighter, moving: Gait) -> Fraction:
    """In miles an hour."""
    if moving is Gait.ON_FOOT:
        return own.ground_speed
    return own.take_off_speed if moving is Gait.TAKING_OFF else own.top_speed


def level_to_track(game: Game, unit: int, own: Fighter, aloft: bool) -> int:
    """The High Speed Combat that a defender needs against the speed that this unit has just flown."""
    if not aloft:
        momentum = _momentum(game, unit)
        return momentum.landed_at if momentum else 0
    airborne = game.world.find(unit, Airborne)
    if airborne is None or airborne.flown < game.timeline.turn - 1:
        return 0
    return own.level_to_track[airborne.took_off == airborne.flown]


def is_diving(game: Game, unit: int) -> bool:
    momentum = _momentum(game, unit)
    return momentum is not None and momentum.dived


def _momentum(game: Game, unit: int) -> Momentum | None:
    momentum = game.world.find(unit, Momentum)
    return momentum if momentum and momentum.to == game.world.find(unit, Point) else None


def set_out(game: Game, unit: int, route: Route) -> None:
    """Note what a move that is about to start does to the unit's flight."""
    game.world.remove(unit, Momentum)
    if not route.flown:
        return
    turn, goal = game.timeline.turn, route.points[-1]
    airborne = game.world.find(unit, Airborne)
    own, took_off = fighter(game, unit), airborne.took_off if airborne else turn
    game.world.set(unit, Airborne(turn, took_off))
    dived = game.at(unit).z - goal.z >= own.house.dive_cells
    landed_at = 0 if game.grid.is_aloft(goal) else own.level_to_track[took_off == turn]
    if dived or landed_at:
        game.world.set(unit, Momentum(goal, dived, landed_at))


def settle(game: Game) -> None:
    """Follow landings, and units that start in the air or are put there."""
    airborne, aloft = game.world.each(Airborne), dict(game.flight.off_the_ground())
    if airborne.keys() == aloft.keys():
        return
    for unit in game.units.on_board():
        if (unit in aloft) != (unit in airborne):
            if unit in airborne:
                game.world.remove(unit, Airborne)
            else:
                game.world.set(unit, Airborne(game.timeline.turn))
            game.timeline.reschedule(unit)
