"""Keeping a draft's objectives, triggers and settings in step with the names of its units and sides."""

from collections.abc import Iterable, Mapping
from typing import Any

from tactics.engine.text.names import fold
from tactics.files.drafts.document import Fields, entry, listed, with_entries
from tactics.files.drafts.draft import Draft
from tactics.files.scenarios.references import UNIT_KEYS

_NAMING_KEYS = {*UNIT_KEYS, "units", "side", "ambushed"}
_OWN_KEYS = {"name", "sheet"}


def renamed(draft: Draft, names: Mapping[str, str]) -> Draft:
    """`names` gives the new name for each old one."""
    new = {fold(old): name for old, name in names.items() if fold(old) != fold(name)}
    if not new:
        return draft
    fields: Fields = _renamed(draft.document.fields, new)
    control = entry(fields, "control")
    if isinstance(control, dict):
        control = {new.get(fold(side), side): by for side, by in control.items()}
    after = draft.with_fields(
        with_entries(fields, control=_renamed(control, new, naming=not isinstance(control, dict)))
    )
    if not after.faults:
        return after
    # A book's own fields may name units too, as a familiar names its master. Only the fault shows that they do.
    followed = after.changed(units=[_renamed_in_sheet(unit, new) for unit in after.tables("units")])
    return after if followed.faults else followed


def without_mentions(draft: Draft, names: Iterable[str]) -> Draft:
    """Without the objectives, triggers and settings that name any of `names`."""
    gone = dict.fromkeys(map(fold, names), "")

    def mentions(value: Any, *, naming: bool = False) -> bool:
        return bool(_renamed(value, gone, naming=naming) != value)

    changes: Fields = {
        key: [table for table in draft.tables(key) if not mentions(table)]
        for key in ("objectives", "triggers")
        if mentions(draft.tables(key))
    }
    changes["units"] = [
        with_entries(unit, protects=None) if mentions(entry(unit, "protects"), naming=True) else unit
        for unit in draft.tables("units")
    ]
    if mentions(draft.get("ambushed"), naming=True):
        changes["ambushed"] = None
    control = draft.get("control")
    if isinstance(control, dict):
        changes["control"] = {side: by for side, by in control.items() if fold(side) not in gone}
    elif mentions(control, naming=True):
        changes["control"] = [side for side in listed(control) if fold(str(side)) not in gone]
    return draft.changed(**changes)


def _renamed_in_sheet(value: Any, new: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: item if fold(key) in _OWN_KEYS else _renamed_in_sheet(item, new) for key, item in value.items()}
    return (
        [_renamed_in_sheet(item, new) for item in value]
        if isinstance(value, list)
        else _renamed(value, new, naming=True)
    )


def _renamed(value: Any, new: Mapping[str, str], *, naming: bool = False) -> Any:
    if isinstance(value, dict):
        return {key: _renamed(item, new, naming=fold(key) in _NAMING_KEYS) for key, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, new, naming=naming) for item in value]
    return new.get(fold(value), value) if naming and isinstance(value, str) else value
