"""What the book remembers during a battle, besides the boxes: its components and conditions."""

from functools import lru_cache
from typing import NamedTuple

from tactics.engine.commands.actions import Command, Options
from tactics.engine.state.tags import component
from tactics.rules.nanoha.words import Defense, Element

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


class Extras(NamedTuple):
    """What the attacker adds to one attack."""

    cartridges: int = 0
    lethal: bool = False
    element: bool = False
    eyes: bool = False

    @staticmethod
    def of(command: Command) -> "Extras":
        return _extras(command.options)


@lru_cache(maxsize=256)
def _extras(chosen: Options) -> Extras:
    options = dict(chosen)
    return Extras(
        int(options.get("cartridges", 0)),
        options.get("lethal") == "yes",
        options.get("element", "none") != "none",
        options.get("aim") == "eyes",
    )


class Harm(NamedTuple):
    """Damage as it reaches a body."""

    lethal: int = 0
    nonlethal: int = 0
    eyes: bool = False
    """One of the lethal boxes is a head wound."""

    @property
    def boxes(self) -> int:
        return self.lethal + self.nonlethal


@component("nanoha.mana")
class Mana:
    now: int


@component("nanoha.gear")
class Gear:
    cartridges: int = 0
    jacket: int = 0
    """Which form."""
    mode: int = 0
    """Which Device mode, counting from 1; 0 is the standard one."""
    device: int = 0
    """Which Device is in hand."""
    blaster_uses: int = 0
    blaster_rounds: int = 0


@component("nanoha.initiative")
class Initiative:
    score: int


@component("nanoha.stance")
class Stance:
    """The active defense that a unit has chosen for this round."""

    defense: Defense


@component("nanoha.casting")
class Casting:
    command: Command
    actions_left: int


class Shot(NamedTuple):
    target: int
    spell: str
    extras: Extras
    rounds_left: int


@component("nanoha.pursuit")
class Pursuit:
    """A caster's guided shots that are still in the air."""

    shots: tuple[Shot, ...]


@component("nanoha.held")
class HeldHarm:
    """Damage from units that act at the same moment as this one, each with its source."""

    blows: tuple[tuple[Harm, int], ...]


@component("nanoha.bond")
class Bond:
    """Ties a familiar, a Unison Device or a Living Program to its master."""

    master: int


@component("nanoha.summoned")
class Summoned:
    summoner: int
    spell: str
