"""What only a battle can say of a sheet, such as its health."""

import pickle
from functools import lru_cache
from typing import Any, NamedTuple

from tactics.campaign.ties import tied_only_to
from tactics.engine.battle import as_written
from tactics.engine.forms.scenario import Scenario
from tactics.engine.forms.unit_spec import UnitSpec
from tactics.engine.game import Game
from tactics.engine.knowledge.views import known_game
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.rulebook.presentation import Fact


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


def as_an_enemy_sees(book: AnyBook, sheet: dict[str, Any], house: dict[str, Any]) -> tuple[tuple[Fact, ...], bool]:
    """The lines of the sheet, and whether its health is known."""
    return _seen(book, pickle.dumps((sheet, house)))


@lru_cache(maxsize=64)
def _seen(book: AnyBook, pickled: bytes) -> tuple[tuple[Fact, ...], bool]:
    game = known_game(_field(book, pickled, party="A1", enemy="C1"), "enemy")
    return tuple(book.presentation.describe(game, 1)), game.health(1).known


@lru_cache(maxsize=512)
def _measured(book: AnyBook, pickled: bytes) -> Vitals:
    game = _field(book, pickled, party="A1")
    health = game.health(1)
    return Vitals(health.now, health.most, game.units.stands(1))


def _field(book: AnyBook, pickled: bytes, **places: str) -> Game:
    """With a unit of the sheet for each side in `places`."""
    sheet, house = pickle.loads(pickled)
    units = [
        UnitSpec(name=f"Member {at}", side=side, at=at, sheet=tied_only_to(book, sheet, ()))
        for side, at in places.items()
    ]
    return as_written(Scenario.read({"rules": book.name, "house_rules": house, "rows": ["..."], "units": units}))
