"""A character, and the builds that the rules refuse."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain, repeat

from pydantic import Field

from tactics.authoring import Ability, Count, Integer, Many, Number, Positive, Sheet, counted
from tactics.rules.aiogara.gear import BARE_HANDS, Armor, ArmorClass, Weapon
from tactics.rules.aiogara.height import Height, feet
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.magic import Element, Potions, Spell, SpellBonuses

EMPTY_HANDED = "bare hands"


class Character(Sheet):
    health: Positive = Field(20, description="The damage that defeats it.")
    speed: Integer = Field(5, description="The faster go first within their side's phase.")
    athletics: Number = Field(Decimal(1), description="Times height in feet, the cells of a move.")
    height: Height = Field("5.5", description="Decimal feet, or feet and inches such as 5'9\".")
    mounted: bool = Field(False, description="It rides: further moves, and harder blows on the unmounted.")
    flight: bool = Field(False, description="It can make its move through the air.")
    weapon: Weapon | None = Field(None, description="The weapon in hand; with none, bare hands.")
    spare_weapons: Many[Weapon] = Field((), description="Weapons that it can equip.")
    armor: Armor | None = Field(None, description="The armor that it wears.")
    trigger_distance: Count = Field(0, description="An enemy that moves this near draws a free attack.")
    potions: Potions = Field((), description="Its potions, or a number of healing potions.")
    crystals: Many[Count] = Field((), description="The charges that each of its crystals holds.")
    drawn: Many[Count] = Field((), description="The charges already drawn from each crystal when the battle starts.")
    spells: Many[Spell] = Field((), description="Its combat and support spells.")
    techniques: Many[Spell] = Field((), description="Its techniques, which work as spells do.")
    specialization: Many[Element] = Field((), description="The elements in which its spells deal more.")
    spell_bonuses: SpellBonuses = Field(SpellBonuses(), description="Added to each spell's damage potential.")
    abilities: Many[Ability] = Field((), description="Its own abilities, as tables.")

    @cached_property
    def stride(self) -> tuple[int, int]:
        """Athletics times height, as a numerator and a denominator."""
        return (Fraction(max(self.athletics, Decimal(0))) * feet(self.height)).as_integer_ratio()

    @cached_property
    def weapons_by_id(self) -> dict[str, Weapon]:
        """All that it can fight with, by the id of the attack."""
        main = {"attack": self.weapon} if self.weapon else {}
        spares = {f"attack {number}": weapon for number, weapon in enumerate(self.spare_weapons, 2)}
        return {**main, **spares, EMPTY_HANDED: BARE_HANDS}

    @cached_property
    def spells_by_id(self) -> dict[str, Spell]:
        """Its spells and techniques, by the id of the action."""
        return {spell.action_id: spell for spell in (*self.spells, *self.techniques)}

    @cached_property
    def combat_spells(self) -> tuple[Spell, ...]:
        """Those that deal damage. The others are played as abilities."""
        return tuple(spell for spell in self.spells_by_id.values() if spell.effect is None)

    @cached_property
    def charges_left(self) -> tuple[int, ...]:
        """In each crystal, as a battle starts."""
        return tuple(
            max(0, most - gone) for most, gone in zip(self.crystals, chain(self.drawn, repeat(0)), strict=False)
        )

    def drawn_to(self, left: Iterable[int]) -> tuple[int, ...]:
        """The `drawn` that leaves so much in each crystal."""
        drawn = tuple(max(0, most - now) for most, now in zip(self.crystals, left, strict=True))
        return drawn if any(drawn) else ()

    @cached_property
    def worn(self) -> Armor | None:
        return self.armor if self.armor and self.armor.weight is not ArmorClass.NONE else None


def faults(sheet: Character, house: House) -> Iterator[str]:
    if sheet.athletics < 0:
        yield f"athletics: should be at least 0, not {sheet.athletics}"
    spells = (*sheet.spells, *sheet.techniques)
    for action_id, count in Counter(spell.action_id for spell in spells).items():
        if count > 1:
            yield f'spells: {count} are named "{sheet.spells_by_id[action_id].title}"; give each its own name'
    for spell in spells:
        if spell.effect and (spell.damage or spell.radius or spell.push):
            yield f'spells: "{spell.title}" has an effect, so it can have no damage, radius or push'
        elif spell.effect is None and spell.damage is None:
            yield f'spells: "{spell.title}" needs a damage or an effect (heal, haste, slow, ward)'


def warnings(sheet: Character, house: House) -> Iterator[str]:
    if sum(sheet.drawn) > sum(sheet.crystals) - sum(sheet.charges_left):
        yield "more charges are drawn than its crystals hold"
    for spell in sheet.spells_by_id.values():
        if spell.charges > max(sheet.crystals, default=0):
            yield f"no crystal holds the {counted(spell.charges, 'charge')} that {spell.title} needs"
