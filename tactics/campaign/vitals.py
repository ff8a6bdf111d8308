"""What only a battle can say of a sheet, such as its health."""

import pickle
from collections.abc import Container
from functools import lru_cache
from typing import Any, NamedTuple, get_args

from tactics.engine.battle import as_written
from tactics.engine.forms.scenario import Scenario
from tactics.engine.forms.suggestions import UnitName
from tactics.engine.forms.unit_spec import UnitSpec
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.text.names import fold


class Vitals(NamedTuple):
    health: int
    max_health: int
    stands: bool
    """If not, she would be out as the battle began."""

    @property
    def share(self) -> float:
        return min(1.0, self.health / self.max_health)


def vitals_of(book: AnyBook, sheet: dict[str, Any], house: dict[str, Any]) -> Vitals:
    """Alone on a field, as a battle begins."""
    return _measured(book, pickle.dumps((tied_only_to(book, sheet, ()), house)))


def tied_only_to(book: AnyBook, sheet: dict[str, Any], names: Container[str]) -> dict[str, Any]:
    """The sheet with no field left naming a unit, such as its master, whose folded name is not among these."""
    ties = (
        field.alias or key
        for key, field in book.sheet_type.model_fields.items()
        if UnitName in get_args(field.annotation)
    )
    return sheet | {key: None for key in ties if sheet.get(key) and fold(sheet[key]) not in names}


@lru_cache(maxsize=512)
def _measured(book: AnyBook, pickled: bytes) -> Vitals:
    sheet, house = pickle.loads(pickled)
    unit = UnitSpec(name="Member", side="party", at="A1", sheet=sheet)
    game = as_written(Scenario.read({"rules": book.name, "house_rules": house, "rows": ["..."], "units": [unit]}))
    health = game.health(1)
    return Vitals(health.now, health.most, game.units.stands(1))
