"""Changes made from outside the rules, by the GM or by a scenario's triggers.

`unit` names a unit, a group of numbered copies or a side.
"""

from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from tactics.engine.board.terrain import terrain_named
from tactics.engine.forms import Count, Form, Integer, Many, Name, Place, Text, Zone, folded
from tactics.engine.names import pick
from tactics.engine.unit_spec import Controller, UnitSpec


class Narrate(Form):
    do: Literal["narrate"] = "narrate"
    text: Text
    secret: bool = False


class PointAt(Form):
    do: Literal["point"] = "point"
    at: Place


class Reveal(Form):
    do: Literal["reveal"] = "reveal"
    unit: Name


class Hide(Form):
    do: Literal["hide"] = "hide"
    unit: Name


class Spawn(Form):
    """Bring on a unit that waits in reserve, at or near its own cell unless `at` is given."""

    do: Literal["spawn"] = "spawn"
    unit: Name
    at: Place | None = None


class Add(Form):
    do: Literal["add"] = "add"
    spec: UnitSpec


class Remove(Form):
    do: Literal["remove"] = "remove"
    unit: Name


class Move(Form):
    do: Literal["move"] = "move"
    unit: Name
    at: Place


class SetHealth(Form):
    do: Literal["health"] = "health"
    unit: Name
    to: Count


class ChangeSheet(Form):
    do: Literal["sheet"] = "sheet"
    unit: Name
    fields: dict[str, Any]


class SetStatus(Form):
    do: Literal["status"] = "status"
    unit: Name
    status: Name
    on: bool = True


class ChangeTerrain(Form):
    do: Literal["terrain"] = "terrain"
    at: Zone
    to: Annotated[str, AfterValidator(lambda text: terrain_named(text).symbol)]


class Delay(Form):
    """Put a unit's next slot last in this turn."""

    do: Literal["delay"] = "delay"
    unit: Name


class Reorder(Form):
    """Have these units take their next slots first, in this order."""

    do: Literal["reorder"] = "reorder"
    units: Many[Name]


class Ambush(Form):
    do: Literal["ambush"] = "ambush"
    side: Name


class Fire(Form):
    do: Literal["fire"] = "fire"
    trigger: Name


class HandOver(Form):
    do: Literal["control"] = "control"
    unit: Name
    to: Controller


class UseTableDice(Form):
    do: Literal["table dice"] = "table dice"
    on: bool = True


class Ruling(Form):
    """One of the book's `rulings`, such as a check or a named modifier."""

    do: Literal["ruling"] = "ruling"
    ruling: Name
    unit: Name
    target: Name | None = None
    options: dict[str, Integer | Text] = Field(default_factory=dict)


AnyEdit = (
    Narrate
    | PointAt
    | Reveal
    | Hide
    | Spawn
    | Add
    | Remove
    | Move
    | SetHealth
    | ChangeSheet
    | SetStatus
    | ChangeTerrain
    | Delay
    | Reorder
    | Ambush
    | Fire
    | HandOver
    | UseTableDice
    | Ruling
)

EDITS: dict[str, type[Form]] = {kind.model_fields["do"].default: kind for kind in get_args(AnyEdit)}


def _spell_verb(fields: object) -> object:
    if not isinstance(fields, dict):
        return fields
    fields = folded(fields)
    if "do" not in fields:
        raise ValueError(f'needs "do", one of: {", ".join(EDITS)}')
    return {**fields, "do": pick("effect", str(fields["do"]), EDITS)}


Edit = Annotated[AnyEdit, Field(discriminator="do"), BeforeValidator(_spell_verb)]
