"""The last choices before an encounter runs."""

from typing import Any

from pydantic import Field, create_model

from tactics.engine.forms.form import Form
from tactics.engine.forms.scenario import Scenario
from tactics.engine.forms.unit_spec import Controller
from tactics.engine.knowledge.secrets import ONLOOKER
from tactics.ui.gm.form.shapes import one_of

_NO_SIDE = "no side's secrets"


def launch_form(scenario: Scenario) -> type[Form]:
    who = "A player is whoever sits at this keyboard. In the battle, c hands any unit over or takes it back."
    fields: dict[str, Any] = {
        f"side_{number}": (
            Controller,
            Field(Controller(scenario.controller(side)), alias=f"{side} side", description=who),
        )
        for number, side in enumerate(scenario.sides)
    }
    dice = Field(False, description="Type in the dice that are really rolled, initiative included.")
    # Chosen from the scenario as written, so that a GM who takes the monsters over does not show their secrets.
    shown = Field(
        scenario.audience or _NO_SIDE,
        alias="players' screen",
        description="The side whose own hidden units and stats tactics watch shows.",
    )
    viewers = one_of([*scenario.sides, _NO_SIDE])
    return create_model("Launch", __base__=Form, **fields, watched_as=(viewers, shown), table_dice=(bool, dice))


def launched(scenario: Scenario, choices: Form) -> Scenario:
    values = dict(choices)
    control = {side: values[f"side_{number}"] for number, side in enumerate(scenario.sides)}
    shown = ONLOOKER if values["watched_as"] == _NO_SIDE else values["watched_as"]
    return scenario.model_copy(update={"control": control, "watched_as": shown, "table_dice": values["table_dice"]})
