"""Losing health, and defeat."""

from tactics.engine.game import Game
from tactics.engine.history.events import Impact
from tactics.engine.text.wording import counted
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.sheet import Character
from tactics.rules.aiogara.statuses import DEFENDING

DEFEATED = "defeated"


def max_health(game: Game, unit: int) -> int:
    return game.world.get(unit, Character).health


def wound(game: Game, unit: int, amount: int, text: str, source: int = 0) -> None:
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
        sums = f"{counted(cells, 'cell')} × {each}"
        wound(game, unit, cells * each, f"{game.name(unit)} takes {cells * each} from the {cause} ({sums}).")
