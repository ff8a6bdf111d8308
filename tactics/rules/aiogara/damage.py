"""Losing health, and defeat."""

from tactics.authoring import Game, Impact, Words, counted
from tactics.rules.aiogara import defensive_mode
from tactics.rules.aiogara.factors import scaled, times
from tactics.rules.aiogara.house import House

DEFEATED = "defeated"


def wound(game: Game, unit: int, amount: int, text: Words, source: int = 0) -> None:
    game.combat.hurt(unit, amount, text, source)
    if not game.health(unit).now:
        game.combat.put_down(unit, DEFEATED, source)


def impact(game: Game, unit: int, cells: int, cause: Impact) -> None:
    house = game.house(House)
    each = house.fall_damage if cause is Impact.FALL else house.collision_damage
    if not game.combat.is_down(unit):
        current = game.timeline.current
        factors = defensive_mode.factors(game, unit, current.unit if current else 0)
        amount = int(scaled(cells * each, factors))
        sums = " ".join([f"{counted(cells, 'cell')} × {each}", *times(factors)])
        wound(game, unit, amount, f"{game.name(unit)} takes {amount} from the {cause} ({sums}).")
