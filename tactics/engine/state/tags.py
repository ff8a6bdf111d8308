"""The stable tags by which saves know components, so that a class can be renamed or moved."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar, dataclass_transform

T = TypeVar("T")

UnitId = Annotated[int, "unit"]
"""The type of a component's field that holds a unit's number, so that `forget_units` can find it."""

KINDS: dict[str, type] = {}
TAGS: dict[type, str] = {}


def register(tag: str, kind: type) -> None:
    if KINDS.setdefault(tag, kind) is not kind:
        raise TypeError(f'the component tag "{tag}" is taken by {KINDS[tag].__qualname__}')
    TAGS[kind] = tag


@dataclass_transform(frozen_default=True)
def component(tag: str) -> Callable[[type[T]], type[T]]:
    """Make a frozen dataclass that can be saved. A book starts its tags with its name: "toy.rage".

    Saves go through pydantic, so fields are numbers, text, enums, and tuples, dicts or records of those.
    A field added after a release needs a default.
    """

    def declare(cls: type[T]) -> type[T]:
        kind = dataclass(frozen=True, slots=True)(cls)
        register(tag, kind)
        return kind

    return declare
