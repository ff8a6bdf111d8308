"""What a form can offer to fill a field with: the names in an encounter, and what the roster's sheets hold."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tactics.engine.board.terrain import TERRAIN
from tactics.engine.commands.actions import Action
from tactics.engine.errors import InputError
from tactics.engine.rulebook.book import AnyBook
from tactics.files.drafts.write_back import in_full
from tactics.files.scenarios.references import UNIT_KEYS
from tactics.ui.gm.form.lines import summary
from tactics.ui.gm.form.shapes import Kind, Shape, fields_of
from tactics.ui.gm.form.state import Row
from tactics.ui.widgets.finder import Find


class Suggestions(NamedTuple):
    book: AnyBook | None = None
    units: Sequence[str] = ()
    sides: Sequence[str] = ()
    triggers: Sequence[str] = ()
    rulings: Sequence[Action] = ()

    def names_for(self, row: Row) -> list[Find]:
        """The words that a field, an item of a list or a key of a table is likely to be."""
        shape = row.shape.item if row.shape.kind is Kind.LIST and row.shape.item else row.shape
        if shape.choices:
            return [*map(Find, shape.choices)]
        if shape.kind not in (Kind.TEXT, Kind.TABLE) or self.book is None:
            return []
        sheet = {key: field.description or "" for key, (field, _) in fields_of(self.book.sheet_type).items()}
        known: Mapping[str, Mapping[str, str] | Sequence[str]] = {
            **dict.fromkeys((*UNIT_KEYS, "units"), self.units),
            **dict.fromkeys(("side", "ambushed", "control"), self.sides),
            **dict.fromkeys(("sheet", "fields"), sheet),
            "trigger": self.triggers,
            "ruling": {each.id: each.help for each in self.rulings},
            "options": {param.name: param.label for each in self.rulings for param in each.params},
            "status": self.book.statuses,
            "kind": self.book.zone_kinds,
            "to": [terrain.name for terrain in TERRAIN.values()],
        }
        names = known.get(row.key, ())
        return [Find(name, names[name] if isinstance(names, Mapping) else "") for name in names]

    def precedents(self, key: str, shape: Shape) -> list[tuple[Find, Any]]:
        """The items that the roster's sheets have in a list of this name, such as their spells."""
        found: dict[str, tuple[Find, Any]] = {}
        for fields in self.book.roster.values() if self.book else ():
            assert self.book
            for item in _items(in_full(self.book.sheet_type.read(fields)), key):
                with suppress(InputError):
                    name, _, note = summary(shape, shape.read(item)).partition(", " if shape.forms else "\n")
                    found.setdefault(name, (Find(name, note), item))
        return [found[name] for name in sorted(found)]


def _items(value: Any, key: str) -> Iterator[Any]:
    if isinstance(value, dict) and isinstance(value.get(key), list):
        yield from value[key]
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _items(part, key)
