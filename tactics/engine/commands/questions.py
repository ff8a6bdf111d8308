"""Questions that a rule puts to a unit's controller in the middle of a step."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tactics.engine.errors import Refused
from tactics.engine.text.names import Named

TYPED_ROLL = "roll"
GAME_ROLLS = "game"
"""The answer to a typed roll that has the game roll all of its dice."""


class Choice(NamedTuple):
    id: str
    label: str
    detail: str = ""
    """Its price and odds, from what the asked side knows."""
    kind: str = ""
    """The reaction that it is, for standing orders: one of the book's `reaction_kinds`."""
    worth: float = 0.0
    """To the AI, against the other choices, on the scale of `Idea.worth`."""
    saves: bool = False
    """It could keep a unit from going down."""
    later: float = 0.0
    """What it is worth besides, against attacks that are still to come."""


class Question(NamedTuple):
    unit: int
    topic: str
    """A stable name for what is asked."""
    text: str
    choices: tuple[Choice, ...] = ()
    """The first is the default, which spends nothing and which forecasts assume."""
    sides: int = 0
    """For a typed roll, in place of choices: the answer is a face of this die, or `GAME_ROLLS`."""
    dice: int = 1
    """How many such dice are sure to be asked for in a row, this one included."""

    def accepts(self, answer: str) -> bool:
        if self.sides:
            return answer == GAME_ROLLS or (answer.isdecimal() and len(answer) < 10 and 1 <= int(answer) <= self.sides)
        return any(choice.id == answer for choice in self.choices)

    def require(self, answer: str) -> None:
        if not self.accepts(answer):
            raise Refused(f'a d{self.sides} cannot show "{answer}"' if self.sides else f'"{answer}" is not on offer')


class Paused(Exception):
    """A person must answer before the step can go on."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Answer(NamedTuple):
    unit: int
    topic: str
    choice: str


Answerer = Callable[[Question], str | None]
"""Gives a choice's id on the spot, or None if a person must be asked."""


def first_choice(question: Question) -> str:
    return question.choices[0].id


def take_default(question: Question) -> str | None:
    """None for a typed roll, which has no choices."""
    return first_choice(question) if question.choices else None


class Order(Named):
    """A person's standing order for one kind of reaction."""

    ASK = "ask"
    ALWAYS = "always"
    NEVER = "never"
    TO_SAVE = "ask to save"


def follow_orders(question: Question, orders: Mapping[str, Order]) -> str | None:
    """The answer that standing orders give, or None if they leave a real choice."""
    if not question.choices:
        return None
    if ordered := [choice for choice in question.choices if orders.get(choice.kind) == Order.ALWAYS]:
        return max(ordered, key=lambda choice: choice.worth).id
    for choice in question.choices[1:]:
        order = orders.get(choice.kind, Order.ASK)
        if order == Order.ASK or (order == Order.TO_SAVE and choice.saves):
            return None
    return question.choices[0].id
