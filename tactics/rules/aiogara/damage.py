"""Losing health, and defeat."""

from tactics.engine.game import Game
from tactics.engine.history.events import Impact
from tactics.engine.text.wording import Words, counted
from tactics.rules.aiogara import defensive_mode
from tactics.rules.aiogara.attack_roll import AttackRoll, Landing, damage
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.sheet import Character
from tactics.rules.aiogara.statuses import DEFENDING
from tactics.rules.aiogara.wording import times

DEFEATED = "defeated"


def max_health(game: Game, unit: int) -> int:
    return game.world.get(unit, Character).health


def wound(game: Game, unit: int, amount: int, text: Words, source: int = 0) -> None:
    game.combat.hurt(unit, amount, text, source)
    if not game.health(unit).now:
        defeat(game, unit, source)


def defeat(game: Game, unit: int, source: int = 0) -> None:
    game.conditions.remove(unit, DEFENDING)
    game.combat.put_down(unit, DEFEATED, source)


def impact(game: Game, unit: int, cells: int, cause: Impact) -> None:
    house = game.house(House)
    each = house.fall_damage if cause is Impact.FALL else house.collision_damage
    if not game.combat.is_down(unit):
        current = game.timeline.current
        factors = defensive_mode.factors(game, unit, current.unit if current else 0)
        amount = damage(AttackRoll(cells * each, factors), Landing.HIT)
        sums = " ".join([f"{counted(cells, 'cell')} × {each}", *times(factors)])
        wound(game, unit, amount, f"{game.name(unit)} takes {amount} from the {cause} ({sums}).")
