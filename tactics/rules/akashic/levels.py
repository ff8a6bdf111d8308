"""A whole level, as a campaign gives it: the weapon and stats, then spells, abilities and Flight."""

from collections.abc import Callable
from math import ceil
from typing import Any

from tactics.authoring import MAX_ACTIONS, MAX_NUMBER, Veteran
from tactics.rules.akashic import library
from tactics.rules.akashic.abilities import AkashicAbility
from tactics.rules.akashic.fighter import MPH_PER_FLIGHT_LEVEL
from tactics.rules.akashic.growth import levelled, spell_levelled
from tactics.rules.akashic.house import House
from tactics.rules.akashic.library import book_name
from tactics.rules.akashic.sheet import Character, Growth, Spell

Girl = Veteran[Character, House]
Fields = dict[str, Any]

MAKERS = (Growth.STORY_MAKER, Growth.MYTH_MAKER, Growth.LEGEND_MAKER)


def level_up(girl: Girl) -> Character:
    sheet, house = girl.sheet, girl.house
    fields = levelled(sheet, house, 1) | _pace(sheet, house, 1)
    sheet = sheet.changed(fields | {"spells": [spell_raised(girl, spell, 1).plain() for spell in sheet.spells]})
    every = house.maker_ability_levels if sheet.growth_affinity in MAKERS else house.ability_levels
    if fields["grown"]["levels"] % every == 0:
        sheet = sheet.changed(abilities_raised(sheet, house, *growing_abilities(sheet, house)))
    if sheet.flight_level:
        sheet = sheet.changed(
            flight_raised(sheet, house, house.flight_per_level, born=girl.first_sheet.flight_level > 0)
        )
    return sheet


def weapon_raised(sheet: Character, house: House, levels: int) -> Fields:
    """The weapon alone, without the Health and Base Resilience of a whole level."""
    fields = levelled(sheet, house, levels)
    return {key: fields[key] for key in ("base_damage", "magic_modifier")} | _pace(sheet, house, levels)


def _pace(sheet: Character, house: House, levels: int) -> Fields:
    """A written APT rises at the same weapon levels as any other."""
    level, step = min(sheet.weapon_level + levels, MAX_NUMBER), house.levels_per_apt
    if sheet.apt:
        return {"weapon_level": level, "apt": min(MAX_ACTIONS, sheet.apt + level // step - sheet.weapon_level // step)}
    return {"weapon_level": max(sheet.weapon_level, min(level, MAX_ACTIONS * step - 1))}


def spell_raised(girl: Girl, spell: Spell, levels: int) -> Spell:
    """The gain is counted from the spell as she brought it, so that rounding at each level loses nothing."""
    known = (each for each in girl.first_sheet.spells if each.name == spell.name and each.level <= spell.level)
    return spell_levelled(spell, girl.sheet.growth_affinity, girl.house, levels, since=next(known, spell))


def growing_abilities(sheet: Character, house: House) -> list[str]:
    """The names of those that one more level would make stronger."""
    every = (*sheet.abilities, *sheet.weapon_abilities)
    return list(dict.fromkeys(each.name for each in every if _grows(each, house)))


def _grows(ability: AkashicAbility, house: House) -> bool:
    name = book_name(ability)
    if name in (library.SKILLED, library.DODGE):
        cost = house.negation_cost - (ability.level - 1) * house.grade_discount
        return bool(house.grade_discount) and cost > house.least_negation_cost
    return any(part.per_level for part in (ability, *library.parts(name or "")))


def abilities_raised(sheet: Character, house: House, *names: str) -> Fields:
    def gain(ability: AkashicAbility) -> int:
        return ability.name in names and _grows(ability, house)

    return {key: _raised(getattr(sheet, key), gain) for key in ("abilities", "weapon_abilities")}


def flight_raised(sheet: Character, house: House, levels: int, *, born: bool) -> Fields:
    """In whichever way her sheet writes Flight. High Speed Combat keeps up in one who was `born` flying."""
    before, after = (
        ceil(MPH_PER_FLIGHT_LEVEL * (sheet.flight_level + more - 1) / house.tracking_per_level) for more in (0, levels)
    )
    tracking = (after - before) * born
    gains = {library.FLIGHT: levels, library.BOOSTED: levels, library.TRACKING: tracking}
    written = sheet.high_speed_combat
    return {
        "flight": sheet.flight and min(MAX_NUMBER, sheet.flight + levels),
        "high_speed_combat": written if written is None else min(MAX_NUMBER, written + tracking),
        "abilities": _raised(sheet.abilities, lambda ability: gains.get(book_name(ability) or "", 0)),
    }


def _raised(abilities: tuple[AkashicAbility, ...], gain: Callable[[AkashicAbility], int]) -> list[Fields]:
    raised = (each.changed({"level": each.level + gain(each)}) if gain(each) else each for each in abilities)
    return [each.plain() for each in raised]
