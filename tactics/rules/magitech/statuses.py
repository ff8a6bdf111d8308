"""The statuses that a unit can have, and the stats that they and the GM's modifiers change."""

from tactics.authoring import Modifiers, Moment, Stat, Status, Statuses

SPRINTING = "sprinting"
EDGE = "edge"
AMBUSHED = "ambushed"
WARDED = "warded"
CONTROLLED = "controlled"
DISABLED = "disabled"
DEAD = "dead"

SUCCESSES = "successes"
DEFENSE = "defense"
DAMAGE = "damage"
ARMOR = "armor"

STATUSES = Statuses(
    Status(EDGE, "Its next attack or check has an edge.", boon=True),
    Status(AMBUSHED, "Attacks on it have an edge until the round ends.", Moment.TURN_END, harmful=True),
    Status(SPRINTING, "Brace 0 and Dodge +1 until its next turn.", Moment.SLOT_START),
    Status(
        WARDED,
        "It has more armor for a few rounds.",
        Moment.TURN_END,
        modifies={ARMOR: lambda _, ward: ward.amount},
        boon=True,
    ),
    Status(
        CONTROLLED, "It fights for the enemy until the end of its next turn.", Moment.SLOT_END, lock=True, harmful=True
    ),
    Status(DISABLED, "It is at 0 hit points. Lifting this leaves it with 1.", harmful=True),
)

MODIFIERS = Modifiers(
    STATUSES,
    Stat(SUCCESSES, worth=0.1, singular="success"),
    Stat(DEFENSE, worth=0.08),
    Stat(DAMAGE, worth=0.07),
    Stat(ARMOR, worth=0.05),
)
