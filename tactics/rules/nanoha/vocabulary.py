"""The book's closed vocabularies, each with the other spellings that a GM may write."""

from typing import Self

from tactics.authoring import Named, fold

_SYNONYMS = {
    "str": "strength",
    "ref": "reflex",
    "hea": "health",
    "pro": "processing",
    "pow": "power",
    "human_mage": "human",
    "cyborg": "combat cyborg",
    "robot": "machine",
    "drone": "machine",
    "midchilda": "mid-childa",
    "device_like": "device-like equipment",
    "equipment": "device-like equipment",
    "inherent_equipment": "device-like equipment",
    "no_device": "none",
    **{f"{kind}_device": kind for kind in ("storage", "boost", "armed", "intelligent")},
    "area_of_effect": "area",
    "aoe": "area",
    "enhanced": "magic-enhanced",
    "magic_enhanced_attack": "magic-enhanced",
    "blade": "energy blade",
    "capture": "bind",
    "heal": "healing",
    "summon": "summoning",
    "summoning_magic": "summoning",
    "lightning": "electricity",
    "electric": "electricity",
    "ice": "cold",
    "dark": "darkness",
    "parry": "deflect",
}


class _Word(Named):
    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        return super()._missing_(_SYNONYMS.get(fold(value), value))


class Attribute(_Word):
    STRENGTH = "strength"
    REFLEX = "reflex"
    HEALTH = "health"
    PROCESSING = "processing"
    POWER = "power"

    @property
    def short(self) -> str:
        return self[:3].upper()


class Species(_Word):
    HUMAN = "human"
    ARTIFICIAL_MAGE = "artificial mage"
    CYBORG = "combat cyborg"
    FAMILIAR = "familiar"
    UNISON_DEVICE = "unison device"
    LIVING_PROGRAM = "living program"
    MACHINE = "machine"
    OTHER = "other"


class MagicSystem(_Word):
    MID_CHILDA = "mid-childa"
    ANCIENT_BELKA = "ancient belka"
    MODERN_BELKA = "modern belka"
    SPECIAL = "special"


class Device(_Word):
    NONE = "none"
    EQUIPMENT = "device-like equipment"
    STORAGE = "storage"
    BOOST = "boost"
    ARMED = "armed"
    INTELLIGENT = "intelligent"


class SpellType(_Word):
    SHOOTING = "shooting"
    BOMBARDMENT = "bombardment"
    AREA = "area"
    MELEE = "melee"
    ENHANCED = "magic-enhanced"
    BLADE = "energy blade"
    BIND = "bind"
    CAGE = "cage"
    DECLINE = "decline"
    SHIELD = "shield"
    BARRIER = "barrier"
    FIELD = "field"
    HEALING = "healing"
    INCREASE = "increase"
    SUMMONING = "summoning"


class Element(_Word):
    FIRE = "fire"
    ELECTRICITY = "electricity"
    COLD = "cold"
    DARKNESS = "darkness"


class Defense(_Word):
    EVADE = "evade"
    DEFLECT = "deflect"
    BLOCK = "block"
    SHIELD = "shield"
    PURGE = "purge"
    NONE = "none"


class Raised(_Word):
    """What an Increase spell can raise."""

    STRENGTH = "strength"
    REFLEX = "reflex"
    PROCESSING = "processing"
    POWER = "power"
    SPEED = "speed"


MAGICAL_BEINGS = (Species.FAMILIAR, Species.UNISON_DEVICE, Species.LIVING_PROGRAM)
CLOSE_SPELLS = (SpellType.MELEE, SpellType.ENHANCED, SpellType.BLADE)
CAPTURES = (SpellType.BIND, SpellType.CAGE)
DAMAGING_SPELLS = (SpellType.SHOOTING, SpellType.BOMBARDMENT, SpellType.AREA, *CLOSE_SPELLS)

FAVORED_SPELLS: dict[MagicSystem, tuple[SpellType, ...]] = {
    MagicSystem.MID_CHILDA: (SpellType.SHOOTING, SpellType.BOMBARDMENT, SpellType.BARRIER),
    MagicSystem.ANCIENT_BELKA: (*CLOSE_SPELLS, SpellType.SHIELD),
    MagicSystem.MODERN_BELKA: (SpellType.SHOOTING, SpellType.ENHANCED, SpellType.SHIELD),
    MagicSystem.SPECIAL: (),
}
# Cheapest first.
SYSTEM_DEVICES: dict[MagicSystem, tuple[Device, ...]] = {
    MagicSystem.MID_CHILDA: (Device.STORAGE, Device.BOOST, Device.INTELLIGENT),
    MagicSystem.ANCIENT_BELKA: (Device.ARMED,),
    MagicSystem.MODERN_BELKA: (Device.ARMED, Device.BOOST, Device.INTELLIGENT),
    MagicSystem.SPECIAL: (Device.STORAGE, Device.ARMED, Device.BOOST, Device.INTELLIGENT),
}
SPECIES_BONUSES: dict[Species, tuple[Attribute, ...]] = {
    Species.ARTIFICIAL_MAGE: (Attribute.PROCESSING, Attribute.POWER),
    Species.CYBORG: (Attribute.STRENGTH, Attribute.REFLEX),
}

_RANKS = (
    "F",
    "E",
    "D",
    "C",
    *(tier + step for tier in ("B", "A", "AA", "AAA", "S", "SS", "SSS") for step in ("-", "", "+")),
)
OVER_S = _RANKS.index("S+")
OFF_THE_SCALE = len(_RANKS)


def rank(level: int) -> str:
    return _RANKS[level] if level < OFF_THE_SCALE else "off the scale"
