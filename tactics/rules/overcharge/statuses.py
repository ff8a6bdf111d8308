"""The book's conditions, when each ends, and what a GM's modifier can change."""

from tactics.engine.game import Game
from tactics.engine.state.caches import cached
from tactics.engine.systems.conditions import Moment
from tactics.kit.modifiers import Modifiers, Stat
from tactics.kit.statuses import Status, Statuses

DISRUPTED = "disrupted"
DAZZLED = "dazzled"
BOUND = "bound"
EXPOSED = "exposed"
RUSHED = "rushed"
SURPRISED = "surprised"
STEALTH = "stealth"
STEALTH_RAISE = "stealth raise"

ROLLS, DEFENSE, DAMAGE = "rolls", "defense", "damage"

STATUSES = Statuses(
    Status(DISRUPTED, "−2 to her next action."),
    Status(DAZZLED, "−2 to Attack rolls."),
    Status(BOUND, "Cannot move.", lock=True),
    Status(
        EXPOSED,
        "−2 defense until her next turn, after a Multi Target attack.",
        Moment.SLOT_START,
        modifies={DEFENSE: -2},
    ),
    Status(RUSHED, "−1 to the action that she changed to when interrupted.", Moment.SLOT_END),
    Status(SURPRISED, "No Specials until her first turn.", Moment.SLOT_START),
    Status(STEALTH, "Has won a Stealth challenge, and may Ambush."),
    Status(STEALTH_RAISE, "Has won a Stealth challenge with a raise, and may Ambush at +2 to hit and +1 damage."),
)
put_on = STATUSES.put_on
MODIFIERS = Modifiers(STATUSES, *(Stat(name, f" to {name}") for name in (ROLLS, DEFENSE, DAMAGE)))
RESISTIBLE = (BOUND, DAZZLED, DISRUPTED)


def carry_over(game: Game, unit: int) -> None:
    """The slot in which she holds is not yet her turn, so its end must not count against her conditions."""
    for condition in game.conditions.on(unit):
        until = condition.until
        if until is not None and until.moment is Moment.SLOT_END and until.unit == unit:
            overrule(game, unit, condition.name, on=True, times=until.times + 1)


@cached
def stealth_of(game: Game, unit: int) -> str:
    """The Stealth win that lets the unit Ambush; empty if it has none. Being hidden counts as one."""
    if game.conditions.has(unit, STEALTH_RAISE):
        return STEALTH_RAISE
    return STEALTH if game.conditions.has(unit, STEALTH) or game.visibility.is_hidden(unit) else ""


def lose_stealth(game: Game, unit: int) -> None:
    game.conditions.remove(unit, STEALTH)
    game.conditions.remove(unit, STEALTH_RAISE)


def overrule(game: Game, unit: int, status: str, on: bool, times: int = 0) -> None:
    """Set or clear a status whatever her immunities, as the GM may."""
    game.conditions.remove(unit, status)
    if on:
        game.conditions.acted(unit)
        put_on(game, unit, status, times=times)
