"""Weapons and armor, as a sheet lists them."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from tactics.authoring import AttackTraits, Count, Form, Name, Named, Positive, fold, folded
from tactics.rules.aiogara.house import House

_LONGEST_MELEE = 2
_OTHER_WORDS = {
    "blades": "blade",
    "bladed": "blade",
    "sword": "blade",
    "lanced": "lance",
    "spear": "lance",
    "unarmed": "bare hands",
    "hands": "bare hands",
    "fists": "bare hands",
    "none": "bare hands",
}


class WeaponType(Named):
    BLADE = "blade"
    BLUNT = "blunt"
    LANCE = "lance"
    BOW = "bow"
    HANDS = "bare hands"

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return super()._missing_(_OTHER_WORDS.get(fold(str(value)), value))


class Weapon(Form):
    name: Name | None = Field(None, description="By default, its type.")
    type: WeaponType = Field(WeaponType.BLADE, description="Its place in the triangle.")
    damage: Count | None = Field(None, description="What a hit deals; by default, the house rule.")
    range: Positive | None = Field(None, description="The cells that it reaches; by default, its type's.")
    push: Count = Field(0, description="The cells that a damaging hit drives the target back.")

    @model_validator(mode="before")
    @classmethod
    def _read_short_forms(cls, fields: object) -> object:
        if isinstance(fields, str):
            return {"type": fields}
        if isinstance(fields, dict) and "reach" in (keys := folded(fields)):
            return {**{key: value for key, value in keys.items() if key != "reach"}, "range": keys["reach"]}
        return fields

    @property
    def title(self) -> str:
        return self.name or self.type.capitalize()

    @cached_property
    def traits(self) -> AttackTraits:
        return AttackTraits(self.title, melee=self.type is not WeaponType.BOW and (self.range or 1) <= _LONGEST_MELEE)

    def power(self, house: House) -> int:
        if self.damage is not None:
            return self.damage
        return house.bare_hands_damage if self.type is WeaponType.HANDS else house.weapon_damage

    def reach(self, house: House) -> int:
        if self.range is not None:
            return self.range
        if self.type is WeaponType.LANCE:
            return house.lance_reach
        return house.bow_reach if self.type is WeaponType.BOW else 1


BARE_HANDS = Weapon(type=WeaponType.HANDS)


class ArmorClass(Named):
    NONE = "none"
    LIGHT = "light"
    STANDARD = "standard"
    HEAVY = "heavy"


class Material(Named):
    """In rising grade."""

    CLOTH = "cloth"
    LEATHER = "leather"
    BRONZE = "bronze"
    IRON = "iron"
    STEEL = "steel"
    SILVER = "silver"
    GOLD = "gold"
    MITHRIL = "mithril"


_PROOF_AGAINST_MAGIC = frozenset(list(Material)[list(Material).index(Material.SILVER) :])


class Armor(Form):
    weight: ArmorClass = Field(ArmorClass.LIGHT, alias="class", description="How it protects.")
    rating: Annotated[Count, Field(le=9)] = Field(0, description="From 0 to 9.")
    material: Material = Field(Material.IRON, description="Silver or better counts against spells.")
    enchanted: bool = Field(False, description="It counts against spells, whatever its material.")
    crippled: bool = Field(False, description="It is crippled when the battle starts.")
    durability: Positive | None = Field(None, description="The blows that cripple it; by default, the house rule.")
    wear: Count = Field(0, description="The blows that it has already stopped or lessened.")

    @property
    def resists_magic(self) -> bool:
        return self.enchanted or self.material in _PROOF_AGAINST_MAGIC

    def lasts(self, house: House) -> int:
        return self.durability or house.durability

    def is_crippled(self, house: House) -> bool:
        return self.crippled or self.wear >= self.lasts(house)

    def rated(self, house: House, crippled: bool) -> int:
        return self.rating * house.crippled_rating // 100 if crippled else self.rating
