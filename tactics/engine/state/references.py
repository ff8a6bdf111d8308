"""Deleting units from a world, with every mention of them in other components.

A component marks each field that holds a unit's number as a `UnitId`. When that unit is forgotten, a list loses the
entry and a field goes back to its default. A record whose field has no default goes too, and so on up to the component.
"""

import dataclasses
from collections.abc import Collection, Iterator
from functools import cache
from inspect import signature
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from tactics.engine.state.tags import TAGS, UnitId
from tactics.engine.state.world import World

_GONE = object()


def forget_units(world: World, units: Collection[int]) -> set[int]:
    """Returns the entities that remain, but had a component changed."""
    for unit in units:
        world.clear(unit)
    mentions = list(_mentions(world, units))
    for entity, kind, kept in mentions:
        if kept is _GONE:
            world.remove(entity, kind)
        else:
            world.set(entity, kept)
    return {entity for entity, _, _ in mentions}


def referring_to(world: World, unit: int) -> set[int]:
    """The entities with a component that mentions the unit."""
    return {entity for entity, _, _ in _mentions(world, (unit,))}


def _mentions(world: World, units: Collection[int]) -> Iterator[tuple[int, type, object]]:
    """Each component that mentions one of `units`: its entity, its kind, and what it is without them."""
    kind: type[object]
    for kind in filter(_referring_fields, TAGS):
        for entity, component in world.each(kind).items():
            if (kept := _without(component, kind, units)) != component:
                yield entity, kind, kept


def _without(value: Any, hint: Any, units: Collection[int]) -> Any:
    origin, args = get_origin(hint), get_args(hint)
    if value is None or not _refers(hint):
        return value
    if hint == UnitId:
        return _GONE if value in units else value
    if origin in (Union, UnionType):
        return _without(value, next(filter(_refers, args)), units)
    if origin is tuple and args[-1] is ...:
        kept = tuple(each for item in value if (each := _without(item, args[0], units)) is not _GONE)
        return kept if kept or not value else _GONE
    if origin is tuple:
        parts = tuple(_without(item, arg, units) for item, arg in zip(value, args, strict=True))
        return _GONE if _GONE in parts else parts
    fields = {}
    for name, (field_hint, default) in _referring_fields(hint).items():
        kept = _without(getattr(value, name), field_hint, units)
        fields[name] = default if kept is _GONE else kept
    if _GONE in fields.values():
        return _GONE
    return value._replace(**fields) if isinstance(value, tuple) else dataclasses.replace(value, **fields)  # type: ignore[attr-defined]


@cache
def _refers(hint: Any) -> bool:
    if get_origin(hint) in (tuple, Union, UnionType):
        return any(map(_refers, get_args(hint)))
    return bool(hint == UnitId or _referring_fields(hint))


@cache
def _referring_fields(kind: Any) -> dict[str, tuple[Any, Any]]:
    """The type and default of each field that can hold a unit, if `kind` is a dataclass or a NamedTuple."""
    if not isinstance(kind, type) or not (dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")):
        return {}
    hints = get_type_hints(kind, include_extras=True)
    return {
        name: (hints[name], _GONE if field.default is field.empty else field.default)
        for name, field in signature(kind).parameters.items()
        if _refers(hints[name])
    }
