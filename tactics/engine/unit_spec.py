"""A unit as it is put into a battle."""

from typing import Any

from pydantic import Field

from tactics.engine.forms import Form, Many, Name, Place, Text
from tactics.engine.names import Named


class Controller(Named):
    """Who plays a unit: a person, the AI at the level chosen for the battle, or the AI at a set level."""

    PLAYER = "player"
    AI = "ai"
    RANDOM = "random"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class UnitSpec(Form):
    name: Name
    side: Name
    at: Place
    sheet: dict[str, Any] = Field(default_factory=dict)
    """The fields of its book's sheet."""
    status: Many[Name] = ()
    hidden: bool = False
    reserve: bool = False
    """It waits off the board until a trigger or the GM spawns it."""
    control: Controller | None = None
    group: str = ""
    notes: Text = ""
    """For the GM alone."""
