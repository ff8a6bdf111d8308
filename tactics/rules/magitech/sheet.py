"""A character, and the rules for building one."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from pydantic import BeforeValidator, Field

from tactics.authoring import MAX_POOL, Ability, Count, Form, Integer, Many, Positive, Sheet
from tactics.rules.magitech.house import House
from tactics.rules.magitech.pools import Pool
from tactics.rules.magitech.powers import Aid, Attack, AttackOrAid
from tactics.rules.magitech.vocabulary import LIMITS, Defense, Perk


class Armor(Form):
    race: Count = Field(0, description="Scales or hide, as a Wyrm has.")
    equipment: Count = Field(0, description="What it wears or carries.")
    magic: Count = Field(0, description="A lasting enchantment.")
    catalyzation: Count = Field(0, description="A gift of a Catalyzation.")
    other: Count = Field(0, description="Armor of no stated source.")

    @cached_property
    def total(self) -> int:
        return self.race + self.equipment + self.magic + self.catalyzation + self.other


class Resistances(Form):
    magic: Count = Field(0, description="Against spells of every aspect.")
    fire: Count = Field(0, description="Against fire spells.")
    void: Count = Field(0, description="Against void spells.")
    water: Count = Field(0, description="Against water spells.")
    air: Count = Field(0, description="Against air spells.")
    earth: Count = Field(0, description="Against earth spells.")
    spirit: Count = Field(0, description="Against spirit spells.")
    life: Count = Field(0, description="Against life spells.")
    dream: Count = Field(0, description="Against dream spells.")


def _by_source(armor: object) -> object:
    return armor if isinstance(armor, dict | Armor) else {"other": armor}


class Character(Sheet):
    fortitude: Positive = Field(3, description="Limits Brace, and gives hit points.")
    agility: Positive = Field(3, description="Limits Dodge, and gives initiative and speed.")
    will: Positive = Field(3, description="Limits Skepticism, and powers spells.")
    brace: Count = Field(1, description="The defense against blows.")
    dodge: Count = Field(1, description="The defense against shots and some spells.")
    skepticism: Count = Field(1, description="The defense against every spell.")
    earned_defense: Count = Field(0, description="Defense points that levels have added to those it began with.")
    archetype_bonus: Integer = Field(0, description="Hit points added to Fortitude × 5.")
    health: Positive | None = Field(None, description="Hit points, in place of what the rules give.")
    armor: Annotated[Armor, BeforeValidator(_by_source)] = Field(
        default_factory=lambda: Armor.read({}), description="A number, or a table by source, which adds up."
    )
    resistances: Resistances = Field(
        default_factory=lambda: Resistances.read({}), description="A table by aspect; magic covers them all."
    )
    flight: bool = Field(False, description="It flies as fast as it walks.")
    perks: Many[Perk] = Field((), description="Any of footwork, weak spot, first blood and gambit.")
    attacks: Many[Attack] = Field(
        default_factory=lambda: (Attack.read({}),), description="Its weapons and spells; the first is the basic one."
    )
    aid: Many[Aid] = Field((), description="Its spells and kits that heal or ward a friend.")
    abilities: Many[Ability] = Field((), description="Its own abilities, as tables.")

    @cached_property
    def attacks_by_id(self) -> dict[str, Attack]:
        return {attack.id: attack for attack in self.attacks}

    @cached_property
    def defenses(self) -> dict[Defense, int]:
        return {Defense.BRACE: self.brace, Defense.DODGE: self.dodge, Defense.SKEPTICISM: self.skepticism}

    @property
    def points_spent(self) -> int:
        return sum(max(0, score - 1) for score in self.defenses.values())

    def points_allowed(self, house: House) -> int:
        return house.defense_points + self.earned_defense

    def hit_points(self, house: House) -> int:
        return self.health or max(1, self.fortitude * house.health_per_fortitude + self.archetype_bonus)

    def pool(self, power: AttackOrAid, house: House) -> Pool:
        dice = getattr(self, power.rolled_with) + power.skill if power.dice is None else power.dice
        return Pool.of(dice, power.mastery, house)


def faults(sheet: Character, house: House) -> Iterator[str]:
    for defense, score in sheet.defenses.items():
        if score > (limit := getattr(sheet, LIMITS[defense])):
            yield f"{defense}: {defense.title()} {score} is above its limit, {LIMITS[defense].title()} {limit}"
    powers = (*sheet.attacks, *sheet.aid)
    counts = Counter(power.id for power in powers)
    for power in {power.id: power for power in powers}.values():
        if counts[power.id] > 1:
            yield f'attacks and aid: more than one is named "{power.name}"'
        if (dice := sheet.pool(power, house).dice) > MAX_POOL:
            yield f"{power.name}: a pool of {dice:,} dice is over the limit of {MAX_POOL}"


def warnings(sheet: Character, house: House) -> Iterator[str]:
    if sheet.points_spent > (allowed := sheet.points_allowed(house)):
        yield f"{sheet.points_spent} defense points are spent, over the {allowed} allowed"
    for defense, score in sheet.defenses.items():
        if not score:
            yield f"{defense.title()} is 0, though every defense starts at 1"
