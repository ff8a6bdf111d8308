"""What a unit can do, as data for the screen and the AI, and the command that does it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from tactics.engine.board.cells import Point
from tactics.engine.dice.odds import Odds
from tactics.engine.state.tags import UnitId

Options = tuple[tuple[str, int | str], ...]


class Aim(StrEnum):
    """What a command must name for an action."""

    NOTHING = "nothing"
    FOE = "foe"
    FRIEND = "friend"
    """A unit of the same side, the actor included."""
    UNIT = "unit"
    CELL = "cell"
    DESTINATION = "destination"
    """The action is a move, which the engine routes and walks."""


class Param(NamedTuple):
    """Something to set before acting, such as extra dice."""

    name: str
    label: str
    values: Sequence[int] | Sequence[str] = ()
    """The first is the default. None at all means free text."""


class Stride(NamedTuple):
    """How far one price takes a mover, in fixed-point lengths (cells × STEP)."""

    walk: int
    fly: int = 0
    cost: str = ""
    then_act: bool = True
    """An attack can still follow in the same command."""
    one_step: bool = False
    """Any single step fits this price, whatever the ground costs."""
    slots: int = 0
    """How many of the unit's slots it takes up, one leg in each. An action that follows it comes in the slot after.

    With 0, the move is made at once, and the book says what is left of the slot.
    """


class Action(NamedTuple):
    id: str
    """Unique among one unit's actions, and the same from step to step."""
    name: str
    kind: str
    """The rule that it comes under, such as "spell": one of the book's `action_kinds`."""
    aim: Aim = Aim.NOTHING
    attack: bool = False
    """It has a forecast. The first attack listed is the basic one."""
    range: int = 0
    best_range: int = 0
    """Its odds fall off beyond this; 0 if they never do."""
    radius: int | None = None
    """It covers an area around its cell, its first target or, with no aim, the actor."""
    targets: int = 1
    """The most units that a command may name."""
    fallen: bool = False
    """It may name a unit that is down."""
    needs_sight: bool = True
    params: tuple[Param, ...] = ()
    strides: tuple[Stride, ...] = ()
    """For a move: its prices, cheapest first."""
    cost: str = ""
    help: str = ""
    refusal: str = ""
    """Why it is unavailable now; empty if it is available."""
    attacks_foes: bool = False
    """It helps a friend, but at an enemy it is an attack, with a forecast. It is no part of the unit's threat."""
    head_start: Stride | None = None
    """For a move that takes slots: how far it goes without one. Each of `strides` includes this."""
    any_range: bool = False
    """Its `range` only spans the map, and is not worth showing."""
    limit: str = ""
    """How often it can be used, such as "once a turn", if its cost does not say."""
    fleeting: bool = False
    """It is an attack that has to be set up, so even a hasty AI thinks of it first."""
    helps: bool = False
    """It is meant for friends, though its `aim` would allow an enemy."""
    scarce: bool = False
    """It is an attack that cannot be made turn after turn: it has few uses, a cooldown or a steep price."""


class Command(NamedTuple):
    unit: UnitId
    action: str
    targets: tuple[UnitId, ...] = ()
    at: Point | None = None
    """The cell aimed at, or a move's destination."""
    options: Options = ()
    via: Point | None = None
    """Move here first, with the unit's first available move."""

    def with_options(self, options: Options) -> "Command":
        return Command(self.unit, self.action, self.targets, self.at, options, self.via)

    def with_via(self, via: Point | None) -> "Command":
        return Command(self.unit, self.action, self.targets, self.at, self.options, via)

    def number(self, name: str) -> int:
        return int(dict(self.options).get(name, 0))

    def word(self, name: str) -> str:
        return str(dict(self.options).get(name, ""))


class Forecast(NamedTuple):
    """What one attack may do to one target."""

    damage: Odds[int]
    """Not cut to the health left."""
    down: Fraction | None
    """None while the viewer may not know."""
    hit: Fraction = Fraction(1)
    """The chance that it lands, whether or not it does damage."""
    lines: tuple[str, ...] = ()
    """The arithmetic, in short lines. `Combat.explained` adds it."""
    wears_down: bool = False
    """It uses up something that protects the target, so a later attack may do more."""
    exact: bool = True
    """False if a whole command had too many ways to go, and the engine had to estimate."""


class Response(NamedTuple):
    """How a target could answer an attack, other than by its default."""

    choice: str
    """The id of the `Choice` that it would be offered."""
    label: str
    forecast: Forecast
    """The attack's odds against that answer."""
    options: Options = ()
    """What stands for it among the book's `defense_params`, if the book has an `impact_forecast`."""
    price: str = ""


@dataclass(slots=True)
class Idea:
    """A command that a book proposes to the AI, which finds a place to do it from.

    Worth is measured in units: 1.0 is as good as putting down a typical enemy at full health.
    """

    command: Command
    worth: float = 0.0
    """What the forecast does not show: side effects, less the price of what it spends."""
    actions: float = 1.0
    """How many of the unit's actions it uses up; 0 for a free one."""
    why: str = ""
    """For the hint, such as "stuns it"."""
    guard: str = ""
    """An action that comes with it and changes how the unit can be hit, such as taking up another weapon."""


PASS = Action("pass", "Pass", "pass", help="Do nothing more for now.")
END_TURN = Action("end", "End turn", "pass", help="Do nothing more in this turn.")
FLEE = Action("flee", "Flee", "flee", help="Leave the battle by the edge of the map.")
