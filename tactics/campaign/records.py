"""What both kinds of campaign store. Each is frozen, and a change makes a new one."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator

from tactics.engine.forms.form import Count, Form, Many, Name
from tactics.engine.text.names import Named, fold

Tags = Many[Annotated[Name, AfterValidator(lambda tag: fold(tag).replace("_", " "))]]


class Record(Form):
    def but(self, **fields: Any) -> Self:
        """A copy with these fields, which are not validated."""
        return self.model_copy(update=fields)


class Mode(Named):
    STRICT = "strict"
    """A seen roll cannot be taken back."""
    RELAXED = "relaxed"
    GM = "gm"
    """As relaxed, with the GM's powers between fights."""


class Result(Named):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


class Fight(Record):
    """A battle that has been begun."""

    seed: int
    file: str
    """Its save, from the campaign's folder of battles."""


class Fought(Fight):
    title: str
    result: Result
    winner: str | None
    turns: Count
    steps: Count
    retreated: bool = False
    encounter: str = ""
    """Its name in a written campaign."""
