"""How far a unit moves: athletics times height, scaled by percentages and rounded once."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from tactics.authoring import Game
from tactics.rules.aiogara.factors import Factors, modifying, scaled
from tactics.rules.aiogara.gear import ArmorClass
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.sheet import Character
from tactics.rules.aiogara.statuses import CRIPPLED, MOVEMENT


def sheet_factors(sheet: Character, house: House, crippled: bool) -> Factors:
    factors: Factors = (("mounted", 100 + house.mounted_movement),) if sheet.mounted else ()
    if crippled and sheet.worn and sheet.worn.weight is not ArmorClass.LIGHT:
        penalty = house.crippled_heavy if sheet.worn.weight is ArmorClass.HEAVY else house.crippled_standard
        factors += ((CRIPPLED, 100 - penalty),)
    return factors


def factors(game: Game, unit: int) -> Factors:
    found = sheet_factors(game.world.get(unit, Character), game.house(House), game.conditions.has(unit, CRIPPLED))
    return found + modifying(game, unit, MOVEMENT)


@lru_cache(maxsize=1024)
def rounded(stride: tuple[int, int], scaled_by: Factors, round_up_from: Decimal) -> int:
    whole, fraction = divmod(scaled(Fraction(*stride), scaled_by), 1)
    return whole + (fraction >= Fraction(round_up_from))


def cells(game: Game, unit: int) -> int:
    return rounded(game.world.get(unit, Character).stride, factors(game, unit), game.house(House).round_up_from)
