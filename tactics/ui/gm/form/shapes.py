"""What a field's type means for the one who fills it in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto
from functools import cache, cached_property, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import TypeAdapter, ValidationError, create_model
from pydantic.fields import FieldInfo

from tactics.engine.errors import InputError
from tactics.engine.forms.error_messages import explain
from tactics.engine.forms.form import Form
from tactics.engine.text.names import fold
from tactics.files.drafts.write_back import in_full


class Kind(Enum):
    SWITCH = auto()
    NUMBER = auto()
    CHOICE = auto()
    TEXT = auto()
    ANYTHING = auto()
    RECORD = auto()
    LIST = auto()
    TABLE = auto()


@dataclass(frozen=True, eq=False)
class Shape:
    kind: Kind
    annotation: Any = Any
    optional: bool = False
    choices: tuple[str, ...] = ()
    forms: tuple[type[Form], ...] = ()
    """A record's type, or its several, which a tag tells apart."""
    item: "Shape | None" = None

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation)

    def read(self, value: Any) -> Any:
        """The value as plain data in its one spelling, or an InputError."""
        try:
            return in_full(self._adapter.validate_python(value))
        except ValidationError as error:
            raise InputError(explain(error, value)) from None

    def form_of(self, fields: dict[str, Any]) -> type[Form] | None:
        if len(self.forms) == 1:
            return self.forms[0]
        given = {(fold(key), fold(str(value))) for key, value in fields.items()}
        return next((form for form in self.forms if tuple(map(fold, tag_of(form))) in given), None)


ANYTHING = Shape(Kind.ANYTHING)


def shape_of(annotation: Any) -> Shape:
    return replace(_bare_shape(annotation), annotation=annotation)


def _bare_shape(annotation: Any) -> Shape:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _bare_shape(parts[0])
    if origin in (Union, UnionType):
        shapes = [_bare_shape(part) for part in parts if part is not NoneType]
        forms = tuple(form for shape in shapes for form in shape.forms)
        shape = shapes[0] if len(shapes) == 1 else Shape(Kind.RECORD, forms=forms) if forms else ANYTHING
        return replace(shape, optional=NoneType in parts)
    if origin is Literal:
        return Shape(Kind.CHOICE, choices=tuple(map(str, parts)))
    if origin in (tuple, list, dict):
        return (
            Shape(Kind.TABLE, item=shape_of(parts[1])) if origin is dict else Shape(Kind.LIST, item=shape_of(parts[0]))
        )
    if isinstance(annotation, type) and issubclass(annotation, Form):
        return Shape(Kind.RECORD, forms=(annotation,))
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return Shape(Kind.CHOICE, choices=tuple(str(member.value) for member in annotation))
    kinds = {bool: Kind.SWITCH, int: Kind.NUMBER, Decimal: Kind.NUMBER, float: Kind.NUMBER, str: Kind.TEXT}
    return Shape(kinds.get(annotation, Kind.ANYTHING))


def fields_of(form: type[Form]) -> dict[str, tuple[FieldInfo, Shape]]:
    """By the key that a file uses."""
    return _fields_of(form)


@lru_cache(maxsize=256)
def _fields_of(form: type[Form]) -> dict[str, tuple[FieldInfo, Shape]]:
    return {
        field.alias or name: (field, shape_of(field.rebuild_annotation())) for name, field in form.model_fields.items()
    }


def tag_of(form: type[Form]) -> tuple[str, str]:
    """The key and value that mark one of several types of record; empty if it has none."""
    tags = (
        (key, shape.choices[0])
        for key, (field, shape) in fields_of(form).items()
        if len(shape.choices) == 1 and not field.is_required()
    )
    return next(tags, ("", ""))


@cache
def part_of(form: type[Form], *names: str) -> type[Form]:
    """A form of only some of another's fields."""
    fields: dict[str, Any] = {name: (form.model_fields[name].annotation, form.model_fields[name]) for name in names}
    return create_model(form.__name__, __base__=Form, **fields)


def one_of(words: Sequence[str]) -> Any:
    """The type of a field whose choices are known only as the program runs."""
    choices: Any = Literal
    return choices[tuple(words)]
