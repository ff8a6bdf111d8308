"""The order of a round, which a held turn changes for good."""

from tactics.engine.game import Game
from tactics.engine.state.tags import component
from tactics.engine.state.world import BATTLE
from tactics.engine.systems.timeline import Slot
from tactics.rules.overcharge.challenges import check_of
from tactics.rules.overcharge.checks import roll
from tactics.rules.overcharge.resources import sheet_of
from tactics.rules.overcharge.sheet import Attribute

_PLACES_TAKEN = "places taken"


@component("overcharge.initiative")
class Initiative:
    count: int
    place: tuple[int, ...]
    """A sort key that ends in 0, so that there is always room for another just before it or just after."""


def roll_initiative(game: Game, unit: int) -> None:
    count = roll(game, check_of(game, unit, "initiative", Attribute.PHYSICAL)).total
    game.world.set(unit, Initiative(count, (-count, -sheet_of(game, unit).physical, unit, 0)))


def slots(game: Game, unit: int) -> list[Slot]:
    initiative = game.world.get(unit, Initiative)
    return [Slot(initiative.place, f"initiative {initiative.count}")] * sheet_of(game, unit).normals


def take_place(game: Game, unit: int, beside: int, *, before: bool = False) -> None:
    """From the next round on, the unit acts just after `beside`, or just before."""
    game.uses.spend(BATTLE, _PLACES_TAKEN)
    serial, theirs = game.uses.count(BATTLE, _PLACES_TAKEN), game.world.get(beside, Initiative)
    place = (*theirs.place[:-1], -1, serial, 0) if before else (*theirs.place, -serial, 0)
    game.world.set(unit, Initiative(theirs.count, place))
