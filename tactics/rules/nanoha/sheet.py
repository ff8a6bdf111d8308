"""A character as written: her sheet, and the spells, weapons and forms on it."""

import re
from functools import cache
from importlib import resources
from typing import Annotated, Any

import tomli
from pydantic import AfterValidator, BeforeValidator, Field

from tactics.authoring import (
    Ability,
    ActionCount,
    Catalog,
    Count,
    Form,
    Integer,
    Many,
    Name,
    Positive,
    RefersTo,
    Sheet,
    UnitName,
    fold,
    folded,
    overlay,
    pick,
)
from tactics.rules.nanoha.boxes import MITIGATED, PART_NAMES
from tactics.rules.nanoha.perks import perk_named, perk_notes
from tactics.rules.nanoha.vocabulary import Attribute, Defense, Device, Element, MagicSystem, Raised, Species, SpellType

MAX_BOXES = 200
_WOUND = re.compile(r"(a|l|t|h|arm|leg|torso|head)\W*(m|mitigated)?\W*")
_KINDS_OF_ATTACK: dict[str, dict[str, Any]] = {
    "raw_mana": {"type": "shooting"},
    "guided": {"type": "shooting", "guided": True},
    "guided_shooting": {"type": "shooting", "guided": True},
    "disruptor": {"type": "shooting", "disruptor": True},
    "anti_magic": {"type": "shooting", "anti_magic": True},
    "high_spread_bombardment": {"type": "bombardment", "spread": True},
}


class Spell(Form):
    name: Name
    type: SpellType = Field(SpellType.SHOOTING, description="Its type.")
    damage: Count | None = Field(None, description="Listed boxes: by default 1, or 0 for a Bind or Cage.")
    cost: Count = Field(1, description="Mana.")
    range: Count | None = Field(None, description="Cells: by default 1 for close combat and healing, otherwise 10.")
    radius: Count = Field(2, description="Of an area spell.")
    actions: ActionCount | None = Field(None, description="Actions to cast; over 1 is a long cast.")
    min_level: Count = Field(0, alias="level", description="The least level that can cast it.")
    min_pro: Count = Field(0, alias="processing", description="The least PRO that can cast it.")
    element: Element | None = Field(None, description="Of an attack, or what a Field stops (by default, all).")
    lethal: bool = Field(False, description="It is made to wound.")
    guided: bool = Field(False, description="A shot that pursues.")
    high_spread: bool = Field(False, alias="spread", description="A bombardment too wide to Evade.")
    disruptor: bool = Field(False, description="It attacks electronics.")
    anti_magic: bool = Field(False, description="It attacks magic itself.")
    inherent: bool = Field(False, description="A cyborg's Inherent Skill.")
    push: Count = Field(0, description="Cells that a hit drives its target back.")
    wounds: Annotated[Count, Field(le=MAX_BOXES)] = Field(0, description="Wounds to its caster.")
    amount: Count = Field(2, description="Boxes that it heals, or what it adds as an Increase.")
    cures: Count = Field(0, description="Wounds that it cures. Other healing mitigates one.")
    raises: Raised = Field(Raised.POWER, description="What an Increase raises.")
    summons: Annotated[Name, RefersTo.ROSTER_SHEET] | None = Field(
        None, description="The roster sheet that it summons."
    )


class Weapon(Form):
    name: Name
    damage: Count = Field(1, description="Listed boxes.")
    range: Positive = Field(1, description="Cells.")
    lethal: bool = Field(True, description="False for one that only stuns.")
    element: Element | None = Field(None, description="An element that it carries.")


class Jacket(Form):
    name: Name = "Standard"
    speed: Integer = Field(0, description="Cells of move; below 0 it also lowers REF in rolls.")
    lethal: Count | None = Field(None, description="Lethal protection.")
    non_lethal: Count | None = Field(None, alias="nonlethal", description="Non-lethal protection.")
    upkeep: Count = Field(0, description="Mana a round.")


_MODE_SUBJECTS = (*SpellType, Defense.DEFLECT, Defense.BLOCK)
_MODE_CATALOG = Catalog(lambda: dict.fromkeys(_MODE_SUBJECTS, ""))


class DeviceMode(Form):
    name: Name
    favors: Annotated[str, AfterValidator(lambda text: str(pick("roll", text, _MODE_SUBJECTS))), _MODE_CATALOG] = Field(
        description="The spell type, or Deflect or Block, whose roll it helps."
    )


@cache
def spell_library() -> dict[str, dict[str, Any]]:
    """The spells that a sheet can list by name alone."""
    return tomli.loads(resources.files(__package__).joinpath("spells.toml").read_text(encoding="utf-8"))


def _spelled_out(spell: object) -> object:
    """A spell's fields, given its name in the library, or a type that stands for a type and a trait."""
    if isinstance(spell, str):
        name = pick("spell", spell, spell_library())
        return {"name": name, **spell_library()[name]}
    if isinstance(spell, dict) and (kind := _KINDS_OF_ATTACK.get(fold(str(folded(spell).get("type"))))):
        return overlay(spell, kind)
    return spell


def _wound(text: str) -> str:
    found = _WOUND.fullmatch(text.strip().lower())
    if found is None:
        raise ValueError('should be A, L, T or H, with "m" after it if it is mitigated')
    return found[1][0].upper() + (MITIGATED if found[2] else "")


def _wound_notes() -> dict[str, str]:
    return PART_NAMES | {letter + MITIGATED: f"{part}, mitigated" for letter, part in PART_NAMES.items()}


def _jacket_or_switch(value: object) -> object:
    return {} if value is True else None if value is False or value == "none" else value


def _held_in_hand(device: object) -> object:
    if isinstance(device, str) and fold(device) in ("unison", "unison_device"):
        raise ValueError('a Unison Device is a unit of its own, whose master has the perk "device: unison"')
    return device


HeldDevice = Annotated[Device | None, BeforeValidator(_held_in_hand)]


class NanohaSheet(Sheet):
    species: Species = Field(Species.HUMAN, description="Its species, or machine.")
    species_bonus: Attribute | None = Field(None, description="Where a species' +2 goes; by default PRO or STR.")
    level: Count = Field(1, description="Its level, which gives its rank.")
    system: MagicSystem = Field(MagicSystem.MID_CHILDA, description="Its magic system.")
    specialization: SpellType | None = Field(None, description="The type of spell that it casts above its level.")
    strength: Count = Field(3, description="STR, as bought.")
    reflex: Count = Field(3, description="REF, as bought.")
    health: Count = Field(3, description="HEA, as bought.")
    processing: Count = Field(3, description="PRO, as bought.")
    power: Count = Field(3, description="POW, as bought.")
    perks: Many[Annotated[Name, AfterValidator(perk_named), Catalog(perk_notes)]] = Field(
        (), description="Merits and Handicaps."
    )
    flight: bool = Field(False, description="Flies as an Aerial Mage, unless its perks give a better grade.")
    device: HeldDevice = Field(None, description="By default, the cheapest that its system allows.")
    second_device: HeldDevice = Field(None, description="A spare, for when the first shatters.")
    device_modes: Many[DeviceMode] = Field((), description="Extra Device Modes.")
    affinity: Element | None = Field(None, description="The element of a Mana Conversion Affinity; by default fire.")
    jacket: Annotated[Jacket | None, BeforeValidator(_jacket_or_switch)] = Field(
        default_factory=Jacket, description="The Barrier Jacket that it starts in, or false for none."
    )
    jacket_forms: Many[Jacket] = Field((), description="Extra Barrier Jacket Modes.")
    spells: Many[
        Annotated[Spell, BeforeValidator(_spelled_out), Catalog(lambda: dict.fromkeys(spell_library(), ""))]
    ] = Field((), description="Each a table, or the name of one from the book's list.")
    weapons: Many[Weapon] = Field((), description="Mass-based weapons.")
    abilities: Many[Ability] = Field((), description="What else it can do, such as a Rare Skill.")
    defense: Defense = Field(Defense.EVADE, description="The active defense that it uses unless told otherwise.")
    amf: Count = Field(0, description="The radius of an Anti Magilink Field around it.")
    master: UnitName | None = Field(
        None, description="A familiar's or Unison Device's master; a Living Program's source."
    )
    initiative: Integer | None = Field(None, description="Its initiative, in place of the roll.")
    boxes: Annotated[Positive, Field(le=MAX_BOXES)] | None = Field(
        None, description="Health boxes, in place of what HEA gives."
    )
    extra_boxes: Annotated[Count, Field(le=MAX_BOXES)] = Field(0, description="More boxes, gained with levels.")
    extra_points: Count = Field(0, description="CP awarded on top of its budget.")
    wounds: Many[Annotated[Name, AfterValidator(_wound), Catalog(_wound_notes)]] = Field(
        (), description='Wounds at the start: "A", "Tm".'
    )
    non_lethal: Count = Field(0, alias="nonlethal", description="Non-lethal boxes checked at the start.")
    levels_lost: Count = Field(0, description="Levels lost to crippling wounds.")
    health_lost: Count = Field(0, description="HEA lost to the Blaster System.")
    cartridges_spent: Count = Field(0, description="Cartridges missing from the magazine at the start.")
    devices_shattered: Count = Field(0, description="Devices that are shattered at the start, the first one first.")
    adult_mode: bool = Field(False, description="It starts in Adult Mode, with the boxes of that form.")
