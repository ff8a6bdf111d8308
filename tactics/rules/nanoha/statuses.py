"""The book's conditions and zones, each with a line of help."""

from tactics.rules.nanoha.vocabulary import Element

BOUND = "bound"
CAGED = "caged"
SEALED = "sealed"
SLOWED = "slowed"
PARALYZED = "paralyzed"
SURPRISED = "surprised"
DISTRACTED = "distracted"
BARRIER = "barrier"
FIELD = "field"
NO_JACKET = "jacketless"
SHATTERED = "device shattered"
FULL_DRIVE = "full drive"
BLASTER = "blaster"
ADULT = "adult mode"
COMPRESSED = "compressed"
SHAPESHIFTED = "shapeshifted"
RELEASED = "limiter released"
PURGED = "purge recovery"
UNISON = "unison"
RAISED = "raised "
MODIFIER = "modifier: "

FIELDS = {None: FIELD} | {element: f"{element} field" for element in Element}
WARDS = (*FIELDS.values(), BARRIER)

STATUSES = {
    BOUND: "Cannot move, fight in melee, Evade, Deflect or Block.",
    CAGED: "Cannot move or Evade, and no magic passes in or out.",
    SEALED: "Casts no spell, not even a Shield.",
    SLOWED: "Moves half as far, and evades worse.",
    PARALYZED: "Loses its next action, and cannot Evade, Deflect or Block.",
    SURPRISED: "No attack or active defense in this round.",
    DISTRACTED: "No active defense in this round.",
    BARRIER: "Stops each attack that loses a POW contest, until one shatters it.",
    FIELD: "Weakens every element.",
    **{FIELDS[element]: f"Weakens {element}." for element in Element},
    NO_JACKET: "Its Barrier Jacket is off.",
    SHATTERED: "Fights as if it had no Device.",
    FULL_DRIVE: "More POW, for mana each round.",
    BLASTER: "+5 POW, and a wound every five rounds.",
    ADULT: "Child Physique's penalties are lifted.",
    COMPRESSED: "A small form that costs its master no mana, and cannot attack.",
    SHAPESHIFTED: "A beast form: stronger and faster, but it casts nothing.",
    RELEASED: "Its Limiter is lifted.",
}

AMF = "amf"
AMF_IN_FULL = "anti magilink field"
ZONE_KINDS = {AMF: "Magic rolls are harder inside, and spells cost more.", AMF_IN_FULL: "The same as amf."}

DEAD, DESTROYED, KNOCKED_OUT = "dead", "destroyed", "knocked out"
