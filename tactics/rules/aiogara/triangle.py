"""Blade beats blunt, blunt beats lance, lance beats blade."""

from enum import StrEnum

from tactics.rules.aiogara.gear import WeaponType
from tactics.rules.aiogara.house import House

BEATS = {WeaponType.BLADE: WeaponType.BLUNT, WeaponType.BLUNT: WeaponType.LANCE, WeaponType.LANCE: WeaponType.BLADE}
BEATEN_BY = {loser: winner for winner, loser in BEATS.items()}


class WeaponMatchup(StrEnum):
    STRONG = "strong"
    EVEN = "even"
    WEAK = "weak"


def matchup(attacker: WeaponType, defender: WeaponType) -> WeaponMatchup:
    if BEATS.get(attacker) is defender:
        return WeaponMatchup.STRONG
    return WeaponMatchup.WEAK if BEATS.get(defender) is attacker else WeaponMatchup.EVEN


def accuracy(match: WeaponMatchup, house: House) -> int:
    if match is WeaponMatchup.EVEN:
        return house.even_accuracy
    return house.strong_accuracy if match is WeaponMatchup.STRONG else house.weak_accuracy
