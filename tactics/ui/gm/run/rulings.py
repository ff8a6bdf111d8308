"""A book's ruling, as a form to fill in."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, create_model

from tactics.engine.commands.actions import Action, Aim, Param
from tactics.engine.commands.edits import Ruling
from tactics.engine.forms.form import Form, Integer, Text
from tactics.ui.gm.form.shapes import one_of

_TARGET = "ruling_target"


def ruling_form(ruling: Action, targets: Sequence[str]) -> type[Form]:
    fields: dict[str, Any] = {}
    if ruling.aim is not Aim.NOTHING and targets:
        fields[_TARGET] = (one_of(targets), Field(targets[0], alias="against whom", description=ruling.help))
    for number, param in enumerate(ruling.params):
        label = re.split(r",| \(", param.label)[0].lower()
        about = ruling.help if label == param.label.lower() else f"{param.label}. {ruling.help}"
        taken = any(field.alias == label for _, field in fields.values())
        default = param.values[0] if param.values else ""
        fields[f"param_{number}"] = (
            _kind(param),
            Field(default, alias=param.name if taken else label, description=about),
        )
    return create_model("Ruling", __base__=Form, **fields)


def ruling_edit(ruling: Action, unit: str, filled: Form) -> Ruling:
    values = dict(filled)
    options = {param.name: values[f"param_{number}"] for number, param in enumerate(ruling.params)}
    return Ruling(ruling=ruling.id, unit=unit, target=values.get(_TARGET), options=options)


def _kind(param: Param) -> Any:
    if not param.values:
        return Text
    if isinstance(param.values[0], int):
        return Annotated[Integer, Field(ge=min(param.values), le=max(param.values))]
    return one_of([*map(str, param.values)])
