"""The last choices before an encounter runs."""

from collections.abc import Callable
from typing import Any

from pydantic import Field, create_model
from textual.dom import DOMNode

from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form
from tactics.engine.forms.scenario import Scenario
from tactics.engine.forms.unit_spec import Controller
from tactics.engine.knowledge.secrets import ONLOOKER
from tactics.ui.gm.editor.workspace import Workspace
from tactics.ui.gm.form.dialog import FormDialog
from tactics.ui.gm.form.shapes import one_of
from tactics.ui.gm.form.state import FormState
from tactics.ui.gm.form.suggestions import Suggestions
from tactics.ui.gm.run.table import new_table
from tactics.ui.widgets.dialogs import ask

_NO_SIDE = "no side's secrets"


def launch(work: Workspace, seed: int | None, on_start: Callable[[], object]) -> None:
    work.set_mode(None)
    try:
        scenario = work.draft.scenario()
    except InputError as error:
        work.say(f"It cannot run yet: {str(error).removeprefix('units: ')}")
        return

    def start(chosen: Scenario) -> None:
        on_start()
        work.app.open(lambda: new_table(chosen, seed))

    ask_how_to_run(work.app, scenario, start)


def ask_how_to_run(parent: DOMNode, scenario: Scenario, start: Callable[[Scenario], object]) -> None:
    dialog = FormDialog(f"Run {scenario.title}", FormState(launch_form(scenario), {}), Suggestions(), bool, done="Run")
    dialog.place = len(dialog.rows)
    ask(parent, dialog, lambda choices: start(launched(scenario, choices)))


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
