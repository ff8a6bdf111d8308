"""Levelling a sheet by its Growth Affinity."""

from fractions import Fraction
from typing import Any

from tactics.authoring import MAX_DIE_SIDES, MAX_NUMBER, fold
from tactics.rules.akashic.house import House
from tactics.rules.akashic.sheet import Character, Grown, Growth, Spell

_LIMITS = {
    "health": MAX_NUMBER,
    "base_damage": MAX_NUMBER,
    "base_resilience": MAX_NUMBER,
    "magic_modifier": MAX_DIE_SIDES,
}
# No stat is still under its limit after compounding for this long at any useful rate.
_MOST_LEVELS_COMPOUNDED = 10_000


def levelled(sheet: Character, house: House, levels: int) -> dict[str, Any]:
    """The fields that change. Growth is counted from the starting stats, so one level at a time loses nothing."""
    start = sheet.grown or Grown.read({stat: getattr(sheet, stat) for stat in _LIMITS})
    before, after = (_factor(sheet.growth_affinity, house, start.levels + more) for more in (0, levels))
    fields: dict[str, Any] = {}
    for stat, limit in _LIMITS.items():
        gain = int(getattr(start, stat) * after) - int(getattr(start, stat) * before)
        fields[stat] = min(limit, getattr(sheet, stat) + gain)
    grown = start.plain() | {"levels": start.levels + levels}
    return fields | {"weapon_level": sheet.weapon_level + levels, "grown": grown}


def _factor(tier: Growth, house: House, levels: int) -> Fraction:
    rate = Fraction(getattr(house, f"growth_{fold(tier)}")) / 100
    return (1 + rate) ** min(levels, _MOST_LEVELS_COMPOUNDED) if tier is Growth.DIVINITY else 1 + rate * levels


def spell_levelled(spell: Spell, tier: Growth, house: House, levels: int, since: Spell | None = None) -> Spell:
    """A spell's first level is its start. `since` is the same spell at an earlier level, to count the gain from."""
    known = since or spell
    then, before, after = (
        _factor(tier, house, max(0, level - 1) + more)
        for level, more in ((known.level, 0), (spell.level, 0), (spell.level, levels))
    )
    grown = {"level": spell.level + levels}
    for stat in ("base_damage", "magic_modifier"):
        start = getattr(known, stat) / then
        grown[stat] = min(_LIMITS[stat], getattr(spell, stat) + int(start * after) - int(start * before))
    return spell.changed(grown)
