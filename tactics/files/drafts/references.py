"""Keeping all that names a unit, a side or a trigger in step when that is renamed or removed."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from tactics.engine.forms.limits import MAX_UNITS
from tactics.engine.forms.suggestions import unit_keys
from tactics.engine.text.names import fold, title_of
from tactics.files.drafts.draft import Draft
from tactics.files.drafts.fields import Fields, entry, listed, with_entries
from tactics.files.scenarios.references import UNIT_KEYS

Renames = Mapping[str, str | None]
"""The new name for each folded old one, or None for one that is gone."""


def with_unit(draft: Draft, place: int, table: Fields | None) -> Draft:
    """With a [[units]] table replaced or, given None, removed. An objective or a trigger goes with what it names."""
    tables = draft.tables("units")
    old, others = tables[place], tables[:place] + tables[place + 1 :]
    tables[place : place + 1] = [] if table is None else [table]
    others_names = {fold(name) for other in others for name in _names(other)}
    units = _renames(_names(old), [] if table is None else _names(table), others_names)
    sides = _renames([_side(old)], [] if table is None else [_side(table)], {fold(_side(each)) for each in others})
    # A side can stand where a unit is named, unless a unit has its name.
    taken = others_names | set(map(fold, _names(old)))
    units = {name: new for name, new in sides.items() if name not in taken} | units
    in_sheets = dict.fromkeys(unit_keys(draft.book.sheet_type), units)
    by_key = in_sheets | dict.fromkeys((*UNIT_KEYS, "units"), units) | {"side": sides}
    changes = {
        "units": _followed(tables, in_sheets),
        "ambushed": _followed(draft.get("ambushed"), {}, sides),
        "control": _control(draft.get("control"), sides),
    }
    gone = {key: {name: new for name, new in names.items() if new is None} for key, names in by_key.items()}
    for key in ("objectives", "triggers"):
        kept = _followed([each for each in draft.tables(key) if _followed(each, gone) == each], by_key)
        if key == "triggers":
            kept = _firing(kept, _renames(_trigger_names(draft.tables(key)), [], set(_trigger_names(kept))))
        if kept != draft.tables(key):
            changes[key] = kept
    return draft.changed(**changes)


class TriggerRenamer:
    """Follows the triggers in an open form, one change at a time, so that each `fire` keeps to its trigger."""

    def __init__(self, fields: Fields) -> None:
        self._names = _trigger_names(listed(entry(fields, "triggers")))
        """The last name that each has had, since one may be cleared before the next is typed."""

    def __call__(self, fields: Fields, changed: tuple[str | int, ...]) -> Fields:
        triggers = listed(entry(fields, "triggers"))
        before, now = self._names, _trigger_names(triggers)
        if len(now) < len(before):
            removed = [before.pop(int(changed[1]))] if changed[1:] else before
            renames, self._names = _renames(removed, [], set(now)), before[: len(now)]
        else:
            self._names = [new or old for old, new in zip_longest(before, now, fillvalue="")]
            typed = [entry(each, "name") if name else None for each, name in zip(triggers, now, strict=True)]
            renames = {old: new for old, new in zip(before, typed, strict=False) if old and new and old not in now}
        return with_entries(fields, triggers=_firing(triggers, renames)) if renames else fields


def _names(unit: Fields) -> list[str]:
    """Its name, and then that of each copy: the same again, if it is the only one."""
    name, count = str(entry(unit, "name") or title_of(str(entry(unit, "sheet", "")))), str(entry(unit, "count", 1))
    copies = min(int(count), MAX_UNITS) if count.isdecimal() else 1
    return [name, *(f"{name} {number}" if copies > 1 else name for number in range(1, copies + 1))]


def _side(unit: Fields) -> str:
    return str(entry(unit, "side", ""))


def _trigger_names(triggers: list[Any]) -> list[str]:
    return [fold(str(entry(each, "name") or "")) if isinstance(each, dict) else "" for each in triggers]


def _renames(old: list[str], new: list[str], still_used: set[str]) -> dict[str, str | None]:
    """Pairs the names in order. One that is listed twice keeps its first partner."""
    pairs = {fold(was): now for was, now in reversed([*zip_longest(old, new[: len(old)])])}
    return {was: now for was, now in pairs.items() if was and was not in still_used and was != fold(now or "")}


def _followed(value: Any, by_key: Mapping[str, Renames], names: Renames | None = None) -> Any:
    """With new names under the given keys. A name that is gone is left out of its list or table."""
    if isinstance(value, dict):
        table = {key: _followed(item, by_key, by_key.get(fold(key))) for key, item in value.items()}
        return {key: item for key, item in table.items() if item is not None}
    if isinstance(value, list):
        return [new for item in value if (new := _followed(item, by_key, names)) is not None]
    return names.get(fold(value), value) if names and isinstance(value, str) else value


def _control(control: Any, sides: Renames) -> Any:
    if not isinstance(control, dict):
        return _followed(control, {}, sides)
    # A unit that joins another side does not change who plays that side.
    stay = {fold(side) for side in control} - sides.keys()
    moved = {side: sides.get(fold(side), side) for side in control}
    return {new: control[side] for side, new in moved.items() if new and (new == side or fold(new) not in stay)}


def _firing(triggers: list[Any], renames: Renames) -> list[Any]:
    """With each `fire` naming its trigger anew, or left out if that is gone."""

    def followed(trigger: Any) -> Any:
        effects = listed(entry(trigger, "then")) if isinstance(trigger, dict) else []
        pairs = ((each, _followed(each, {"trigger": renames})) for each in effects)
        new = [now for was, now in pairs if not isinstance(was, dict) or entry(now, "trigger") or now == was]
        return trigger if new == effects else with_entries(trigger, then=new)

    return [followed(each) for each in triggers]
