"""What experience brings: levels, lessons and elemental specialization."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from tactics.authoring import Purchase, PurchaseKind, Veteran
from tactics.rules.aiogara.gear import Weapon
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.sheet import Character

_ATHLETICS_LESSON = Decimal("0.2")
_SPEED_LESSON = 2


def best_weapon(sheet: Character, house: House) -> int:
    return max(weapon.power(house) for weapon in sheet.weapons_by_id.values())


def _best_spell(sheet: Character) -> int:
    """Of its spells alone: a technique is a fighter's trick."""
    return max((spell.damage + sheet.spell_bonuses.total for spell in sheet.spells if spell.damage), default=0)


def is_fighter(sheet: Character, house: House) -> bool:
    """It lives by its weapons. A caster's staff does not count."""
    return sheet.weapon is not None and best_weapon(sheet, house) >= _best_spell(sheet)


def sharpened(sheet: Character, house: House, by: int) -> dict[str, Any]:
    """The fields that make each of its weapons deal so much more."""

    def sharper(weapon: Weapon) -> dict[str, Any]:
        return weapon.plain() | {"damage": weapon.power(house) + by}

    in_hand = {"weapon": sharper(sheet.weapon)} if sheet.weapon else {}
    return {**in_hand, "spare_weapons": [sharper(weapon) for weapon in sheet.spare_weapons]}


def _more_proficient(sheet: Character, by: int) -> dict[str, Any]:
    return {"spell_bonuses": {"proficiency": sheet.spell_bonuses.proficiency + by}}


def level_up(veteran: Veteran[Character, House]) -> Character:
    sheet, first, house = veteran.sheet, veteran.first_sheet, veteran.house

    def gain(base: int, percent: int) -> int:
        """Fractions are carried from level to level."""
        before, after = (base * percent * (veteran.levels_gained + more) // 100 for more in (0, 1))
        return after - before

    damage = gain(max(best_weapon(first, house), _best_spell(first)), house.level_damage)
    health = sheet.health + gain(first.health, house.level_health)
    return sheet.changed({"health": health, **sharpened(sheet, house, damage), **_more_proficient(sheet, damage)})


def lessons(veteran: Veteran[Character, House]) -> Iterator[Purchase]:
    yield from _specializations(veteran)
    for lesson in _drills(veteran.sheet, veteran.house):
        if veteran.bought.count(lesson.name) < veteran.house.most_lessons:
            yield lesson


def _lesson(name: str, about: str, fields: dict[str, Any], worth: float) -> Purchase:
    return Purchase(name, about, PurchaseKind.TRAINING, fields, worth=worth)


def _specializations(veteran: Veteran[Character, House]) -> Iterator[Purchase]:
    sheet, house = veteran.sheet, veteran.house
    if veteran.levels_gained < len(set(sheet.specialization)) * house.specialization_levels:
        return
    for element in dict.fromkeys(spell.element for spell in sheet.combat_spells):
        if element and element not in sheet.specialization:
            about = f"{element.capitalize()} spells and techniques deal {house.specialization}% more."
            yield _lesson(f"Specialize in {element}", about, {"specialization": (*sheet.specialization, element)}, 0.7)


def _drills(sheet: Character, house: House) -> Iterator[Purchase]:
    fights = is_fighter(sheet, house)
    if sheet.weapon or sheet.spare_weapons:
        yield _lesson("Weapon drill", "Each weapon deals 1 more.", sharpened(sheet, house, 1), 0.5 if fights else 0.1)
    if sheet.combat_spells:
        yield _lesson("Spell study", "Proficiency +1.", _more_proficient(sheet, 1), 0.2 if fights else 0.5)
    athletics = {"athletics": str(sheet.athletics + _ATHLETICS_LESSON)}
    yield _lesson("Road work", f"Athletics +{_ATHLETICS_LESSON}, for a longer move.", athletics, 0.3)
    speed = {"speed": sheet.speed + _SPEED_LESSON}
    yield _lesson("Footwork", f"Speed +{_SPEED_LESSON}, to act earlier in the phase.", speed, 0.1)
