"""What only a battle can say of a sheet, such as its health."""

import pickle
from functools import lru_cache
from typing import Any, NamedTuple

from tactics.campaign.ties import tied_only_to
from tactics.engine.battle import as_written
from tactics.engine.forms.scenario import Scenario
from tactics.engine.forms.unit_spec import UnitSpec
from tactics.engine.rulebook.book import AnyBook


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
    return _measured(book, pickle.dumps((sheet, house)))


@lru_cache(maxsize=512)
def _measured(book: AnyBook, pickled: bytes) -> Vitals:
    sheet, house = pickle.loads(pickled)
    unit = UnitSpec(name="Member", side="party", at="A1", sheet=tied_only_to(book, sheet, ()))
    game = as_written(Scenario.read({"rules": book.name, "house_rules": house, "rows": ["..."], "units": [unit]}))
    health = game.health(1)
    return Vitals(health.now, health.most, game.units.stands(1))
