"""The last choices before an encounter runs."""

from typing import Any

from pydantic import Field, create_model

from tactics.engine.forms import Form
from tactics.engine.scenario import Scenario
from tactics.engine.unit_spec import Controller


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
    return create_model("Launch", __base__=Form, **fields, table_dice=(bool, dice))


def launched(scenario: Scenario, choices: Form) -> Scenario:
    values = dict(choices)
    control = {side: values[f"side_{number}"] for number, side in enumerate(scenario.sides)}
    return scenario.model_copy(update={"control": control, "table_dice": values["table_dice"]})
