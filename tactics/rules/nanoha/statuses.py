"""The book's conditions and zones, each with a line of help, and what a GM's modifier can change."""

from tactics.engine.systems.conditions import Moment
from tactics.kit.modifiers import Modifiers, Stat
from tactics.kit.statuses import Status, Statuses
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

FIELDS = {None: FIELD} | {element: f"{element} field" for element in Element}
WARDS = (*FIELDS.values(), BARRIER)

STATUSES = Statuses(
    Status(BOUND, "Cannot move, fight in melee, Evade, Deflect or Block.", lock=True),
    Status(CAGED, "Cannot move or Evade, and no magic passes in or out.", lock=True),
    Status(SEALED, "Casts no spell, not even a Shield."),
    Status(SLOWED, "Moves half as far, and evades worse.", Moment.SLOT_END),
    Status(PARALYZED, "Loses its next action, and cannot Evade, Deflect or Block.", Moment.SLOT_END, lock=True),
    Status(SURPRISED, "No attack or active defense in this round.", Moment.TURN_END),
    Status(DISTRACTED, "No active defense in this round.", Moment.TURN_END),
    Status(BARRIER, "Stops each attack that loses a POW contest, until one shatters it."),
    Status(FIELD, "Weakens every element."),
    *(Status(FIELDS[element], f"Weakens {element}.") for element in Element),
    Status(NO_JACKET, "Its Barrier Jacket is off."),
    Status(SHATTERED, "Fights as if it had no Device."),
    Status(FULL_DRIVE, "More POW, for mana each round."),
    Status(BLASTER, "+5 POW, and a wound every five rounds."),
    Status(ADULT, "Child Physique's penalties are lifted."),
    Status(COMPRESSED, "A small form that costs its master no mana, and cannot attack."),
    Status(SHAPESHIFTED, "A beast form: stronger and faster, but it casts nothing."),
    Status(RELEASED, "Its Limiter is lifted."),
)
put_on = STATUSES.put_on

ROLLS = "rolls"
MODIFIERS = Modifiers(STATUSES, Stat(ROLLS, " on all rolls"))

AMF = "amf"
AMF_IN_FULL = "anti magilink field"
ZONE_KINDS = {AMF: "Magic rolls are harder inside, and spells cost more.", AMF_IN_FULL: "The same as amf."}

DEAD, DESTROYED, DISSIPATED, KNOCKED_OUT = "dead", "destroyed", "dissipated", "knocked out"
