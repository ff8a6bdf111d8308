"""Taking off, speed, dives and outrunning a defender's High Speed Combat."""

from enum import Enum, auto
from fractions import Fraction

from tactics.engine.board.cells import Point
from tactics.engine.board.straight_route import Route
from tactics.engine.game import Game
from tactics.engine.state.tags import component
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
class Dive:
    """The unit's last action was a dive that ended here."""

    to: Point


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


def level_to_track(game: Game, unit: int, own: Fighter) -> int:
    """The High Speed Combat that a defender needs against this unit now."""
    airborne, turn = game.world.find(unit, Airborne), game.timeline.turn
    if airborne is None or airborne.flown < turn - 1 or not game.flight.aloft(unit):
        return 0
    return own.level_to_track[airborne.took_off == turn]


def is_diving(game: Game, unit: int) -> bool:
    dive = game.world.find(unit, Dive)
    return dive is not None and dive.to == game.world.find(unit, Point)


def set_out(game: Game, unit: int, route: Route) -> None:
    """Note what a move that is about to start does to the unit's flight."""
    game.world.remove(unit, Dive)
    if not route.flown:
        return
    turn, goal = game.timeline.turn, route.points[-1]
    airborne = game.world.find(unit, Airborne)
    game.world.set(unit, Airborne(turn, airborne.took_off if airborne else turn))
    if game.at(unit).z - goal.z >= fighter(game, unit).house.dive_cells:
        game.world.set(unit, Dive(goal))


def settle(game: Game) -> None:
    """Follow landings, and units that start in the air or are put there."""
    airborne, is_aloft = game.world.each(Airborne), game.grid.is_aloft
    for unit, point in game.units.on_board().items():
        if is_aloft(point) != (unit in airborne):
            if unit in airborne:
                game.world.remove(unit, Airborne)
            else:
                game.world.set(unit, Airborne(game.timeline.turn))
            game.timeline.reschedule(unit)
