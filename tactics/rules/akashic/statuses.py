"""The statuses that a unit can have, and the percentages of its stats that they and the GM's modifiers give."""

from tactics.authoring import Game, Modifiers, Moment, Stat, Status, Statuses
from tactics.rules.akashic.house import House

TIRED = "tired"
POOR_POSITION = "poor position"
SURPRISED = "surprised"
STUNNED = "stunned"
BURNING = "burning"
TAUNTED = "taunted"

DAMAGE = "damage"
RESILIENCE = "resilience"
POINTS = {DAMAGE: "damage points", RESILIENCE: "resilience points"}

STATUSES = Statuses(
    Status(TIRED, "Has less Base Damage.", modifies={DAMAGE: lambda game, _: -game.house(House).tired}, harmful=True),
    Status(POOR_POSITION, "Has less Base Resilience, as if flanked.", harmful=True),
    Status(
        SURPRISED,
        "Has far less Base Resilience until the turn ends.",
        Moment.TURN_END,
        modifies={RESILIENCE: lambda game, surprise: -(surprise.amount or game.house(House).surprised)},
        harmful=True,
    ),
    Status(STUNNED, "Loses its next action.", lock=True, harmful=True),
    Status(BURNING, "Takes damage as each turn starts.", Moment.TURN_END, harmful=True),
    Status(TAUNTED, "Has less Base Damage against anyone but the unit that taunted it.", harmful=True),
)

_PERCENTS = Stat(DAMAGE, "% Base Damage", worth=0.003), Stat(RESILIENCE, "% Base Resilience", worth=0.0015)
MODIFIERS = Modifiers(
    STATUSES,
    *_PERCENTS,
    Stat(POINTS[DAMAGE], " damage", worth=0.001),
    Stat(POINTS[RESILIENCE], " resilience", worth=0.001),
)
SOFT_MECHANICS = Modifiers(STATUSES, *_PERCENTS)
"""The GM's modifiers are percentages."""


def ignite(game: Game, unit: int, damage: int, turns: int, source: int = 0) -> None:
    # The turn under way has had its start, so it does not count.
    STATUSES.put_on(game, unit, BURNING, damage, source, turns + bool(game.timeline.turn))


def ambush(game: Game, side: str) -> None:
    for unit in game.units.of_side(side):
        STATUSES.put_on(game, unit, SURPRISED)


def label_words(name: str) -> str:
    """An affinity can be any word, so it cannot be told from a condition of the GM's own."""
    return f"counts as {name}" * (name not in STATUSES)
