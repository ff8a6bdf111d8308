"""The book's vocabulary."""

from tactics.authoring import Named


class Attribute(Named):
    FORTITUDE = "fortitude"
    AGILITY = "agility"
    WILL = "will"


class Defense(Named):
    BRACE = "brace"
    DODGE = "dodge"
    SKEPTICISM = "skepticism"


class DamageType(Named):
    KINETIC = "kinetic"
    ENERGY = "energy"
    MAGIC = "magic"


class Aspect(Named):
    FIRE = "fire"
    VOID = "void"
    WATER = "water"
    AIR = "air"
    EARTH = "earth"
    SPIRIT = "spirit"
    LIFE = "life"
    DREAM = "dream"


class Perk(Named):
    FOOTWORK = "footwork"
    WEAK_SPOT = "weak spot"
    FIRST_BLOOD = "first blood"
    GAMBIT = "gambit"


LIMITS = {Defense.BRACE: Attribute.FORTITUDE, Defense.DODGE: Attribute.AGILITY, Defense.SKEPTICISM: Attribute.WILL}

PERKS = {
    Perk.FOOTWORK: "Dodge applies wherever Brace does.",
    Perk.WEAK_SPOT: "Its targets use their lowest defense that applies.",
    Perk.FIRST_BLOOD: "An edge against a target that is unhurt.",
    Perk.GAMBIT: "An edge on one attack of its choice in a battle.",
}
