"""What marks buy between battles: treatment, repairs, charges, potions and gear."""

from collections.abc import Iterator
from typing import Any

from tactics.authoring import Purchase, PurchaseKind, Veteran, counted, injury_treatment
from tactics.rules.aiogara import growth, support
from tactics.rules.aiogara.gear import ArmorClass, WeaponType
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.magic import Potion, SupportEffect
from tactics.rules.aiogara.sheet import Character

REPAIRED = {"armor": {"wear": 0, "crippled": False}}

_BEST_RATING = {ArmorClass.LIGHT: 3, ArmorClass.STANDARD: 6, ArmorClass.HEAVY: 9}
_SPARES = {WeaponType.BLADE: "Hanger", WeaponType.BLUNT: "Cudgel", WeaponType.LANCE: "Half-pike"}
_HONING = "Hone weapons"


def wares(veteran: Veteran[Character, House]) -> Iterator[Purchase]:
    yield from injury_treatment(veteran, veteran.house.treatment_price)
    yield from _repair(veteran.sheet, veteran.house)
    yield from _crystals(veteran.sheet, veteran.house)
    yield from _potions(veteran)
    yield from _weapons(veteran)
    yield from _armor(veteran.sheet, veteran.house)


def _gear(name: str, about: str, fields: dict[str, Any], cost: int, worth: float) -> Purchase:
    return Purchase(name, about, PurchaseKind.UPGRADE, fields, cost, worth=worth)


def _repair(sheet: Character, house: House) -> Iterator[Purchase]:
    if (armor := sheet.worn) and (armor.wear or armor.crippled):
        crippled = armor.is_crippled(house)
        cost = house.repair_price * (armor.lasts(house) if crippled else armor.wear)
        worth = armor.rating * (0.08 if crippled else 0.005 * armor.wear)
        yield Purchase("Repair armor", "It is as good as new.", PurchaseKind.CARE, REPAIRED, cost, worth=worth)


def _crystals(sheet: Character, house: House) -> Iterator[Purchase]:
    if missing := sum(sheet.crystals) - sum(sheet.charges_left):
        about, worth = f"Puts back {counted(missing, 'charge')}.", 0.7 * (missing / sum(sheet.crystals)) ** 2
        yield Purchase("Recharge", about, PurchaseKind.CARE, {"drawn": ()}, missing * house.charge_price, worth=worth)
    if (sheet.crystals or sheet.spells_by_id) and len(sheet.crystals) < house.most_crystals:
        about, fields = f"It holds {counted(house.new_crystal, 'charge')}.", (*sheet.crystals, house.new_crystal)
        yield _gear("Crystal", about, {"crystals": fields}, house.gear_price, 0.3)


def _potions(veteran: Veteran[Character, House]) -> Iterator[Purchase]:
    """The usual kinds, and any that she joined with."""
    carried, first, house = veteran.sheet.potions, veteran.first_sheet.potions, veteran.house
    if len(carried) >= max(house.most_potions, len(first)):
        return
    usual = (Potion.read({"effect": effect}) for effect in SupportEffect if effect is not SupportEffect.SLOW)
    for title, potion in {each.title: each for each in (*usual, *first)}.items():
        heals = potion.strength(potion.effect, house) * (potion.effect is SupportEffect.HEAL)
        fields = {"potions": [each.plain() for each in (*carried, potion)]}
        about = f"In battle: {support.summary(potion.effect, potion, house)}."
        yield _gear(title, about, fields, house.potion_price, 0.5 * min(1, heals / veteran.max_health))


def _weapons(veteran: Veteran[Character, House]) -> Iterator[Purchase]:
    sheet, house = veteran.sheet, veteran.house
    if not (sheet.weapon or sheet.spare_weapons):
        damage = house.weapon_damage
    else:
        damage = max(1, growth.best_weapon(sheet, house) * house.spare_damage // 100)
        if veteran.bought.count(_HONING) < house.most_lessons:
            worth = 0.4 if growth.is_fighter(sheet, house) else 0.05
            yield _gear(_HONING, "Each deals 1 more.", growth.sharpened(sheet, house, 1), house.gear_price, worth)
    owned = {weapon.type for weapon in sheet.weapons_by_id.values()}
    for kind, name in _SPARES.items():
        if kind not in owned:
            spares = [*(each.plain() for each in sheet.spare_weapons), {"name": name, "type": kind, "damage": damage}]
            about = f"A spare {kind} weapon that deals {damage}, for another side of the triangle."
            yield _gear(name, about, {"spare_weapons": spares}, house.gear_price, 0.3)


def _armor(sheet: Character, house: House) -> Iterator[Purchase]:
    if (armor := sheet.worn) is None:
        jerkin = {"armor": {"class": ArmorClass.LIGHT, "rating": 1, "material": "leather"}}
        yield _gear("Leather jerkin", "Light armor with a rating of 1.", jerkin, house.gear_price, 0.3)
        return
    if armor.rating < _BEST_RATING[armor.weight]:
        yield _gear("Reinforce armor", "Rating +1.", {"armor": {"rating": armor.rating + 1}}, house.gear_price, 0.35)
    if not armor.resists_magic:
        about, fields = "It counts against spells.", {"armor": {"enchanted": True}}
        yield _gear("Enchant armor", about, fields, house.enchanting_price, 0.06 * armor.rating)
