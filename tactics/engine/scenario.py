"""An encounter with its map, sheets and house rules resolved: all that a battle starts from."""

from typing import Any, Self

from pydantic import Field, model_validator

from tactics.engine.board.grid import Diagonals
from tactics.engine.components import AI, PLAYER
from tactics.engine.edits import Edit
from tactics.engine.forms import Count, Form, Many, Name, Positive, Text, Zone
from tactics.engine.limits import MAX_CEILING
from tactics.engine.names import Named
from tactics.engine.unit_spec import Controller, UnitSpec

MAX_TURNS = 10_000


class Goal(Named):
    ROUT = "rout"
    DEFEAT = "defeat"
    SURVIVE = "survive"
    REACH = "reach"
    HOLD = "hold"
    PROTECT = "protect"


_GOAL_NEEDS = {
    Goal.DEFEAT: ("unit",),
    Goal.SURVIVE: ("turns",),
    Goal.REACH: ("zone",),
    Goal.HOLD: ("zone", "turns"),
    Goal.PROTECT: ("unit",),
}


class Objective(Form):
    """One more way for a side to win or, for `protect`, to lose. A rout always wins."""

    type: Goal
    side: Name | None = None
    """By default, the first side."""
    unit: Name | None = None
    zone: Zone | None = None
    turns: Positive | None = None

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        if missing := [key for key in _GOAL_NEEDS.get(self.type, ()) if getattr(self, key) is None]:
            raise ValueError(f'a "{self.type}" objective needs {" and ".join(missing)}')
        return self


class When(Form):
    """What fires a trigger. All that is given must hold. `unit` is a unit, a group of copies or a side."""

    turn: Positive | None = None
    unit: Name | None = None
    enters: Zone | None = None
    below: Count | None = Field(None, le=100)
    """A percentage of the unit's health."""
    seen: Name | None = None
    falls: Name | None = None
    acts: Name | None = None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.below is not None and self.unit is None:
            raise ValueError('"below" needs the unit whose health it watches')
        if self.unit is not None and self.below is None and self.enters is None:
            raise ValueError('"unit" goes with "enters" or "below"')
        return self


class Trigger(Form):
    name: Name | None = None
    when: When | None = None
    """With none, only the GM or another trigger fires it."""
    then: Many[Edit]


class Area(Form):
    """Cells to which the book gives a meaning: one of its `zone_kinds`."""

    kind: Name
    at: Zone


class Setting(Form):
    """The part of a scenario that reads the same in its file."""

    title: Name = "Untitled"
    rules: Name
    briefing: Text = ""
    notes: Text = ""
    """For the GM alone."""
    mission: Count | None = None
    """Its place among its book's missions."""
    ceiling: Count = Field(9, le=MAX_CEILING)
    diagonals: Diagonals = Diagonals.EQUAL
    turn_limit: Positive = Field(50, le=MAX_TURNS)
    stall_limit: Positive = 12
    """Turns in which nobody is hurt and the sides come no closer, after which it is a draw."""
    spot_distance: Count = 2
    """How near an enemy must stop to see a hidden unit that keeps still."""
    ambushed: Name | None = None
    control: dict[Name, Controller] = Field(default_factory=dict)
    house_rules: dict[str, Any] = Field(default_factory=dict)
    objectives: Many[Objective] = ()
    triggers: Many[Trigger] = ()
    zones: Many[Area] = ()


class Scenario(Setting):
    rows: tuple[str, ...]
    units: tuple[UnitSpec, ...]
    table_dice: bool = False
    """The GM starts it with real dice, so that those of the set-up are typed in too."""

    @property
    def sides(self) -> tuple[str, ...]:
        """In the order of their first units."""
        return tuple(dict.fromkeys(unit.side for unit in self.units))

    def controller(self, side: str) -> str:
        """Who plays `side`. The first side is the player's unless `control` gives it, or another, away."""
        if side in self.control:
            return self.control[side]
        return PLAYER if side == self.sides[0] and PLAYER not in self.control.values() else AI
