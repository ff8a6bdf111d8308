"""The book's conditions, and when each ends."""

from tactics.engine.game import Game
from tactics.engine.state.caches import cached
from tactics.engine.systems.conditions import Condition, Moment, Until

DISRUPTED = "disrupted"
DAZZLED = "dazzled"
BOUND = "bound"
EXPOSED = "exposed"
RUSHED = "rushed"
SURPRISED = "surprised"
STEALTH = "stealth"
STEALTH_RAISE = "stealth raise"

STATUSES = {
    DISRUPTED: "−2 to her next action.",
    DAZZLED: "−2 to Attack rolls.",
    BOUND: "Cannot move.",
    EXPOSED: "−2 defense until her next turn, after a Multi Target attack.",
    RUSHED: "−1 to the action that she changed to when interrupted.",
    SURPRISED: "No Specials until her first turn.",
    STEALTH: "Has won a Stealth challenge, and may Ambush.",
    STEALTH_RAISE: "Has won a Stealth challenge with a raise, and may Ambush at +2 to hit and +1 damage.",
}
RESISTIBLE = (BOUND, DAZZLED, DISRUPTED)

_ENDS = {EXPOSED: Moment.SLOT_START, SURPRISED: Moment.SLOT_START, RUSHED: Moment.SLOT_END}


def put_on(game: Game, unit: int, status: str, times: int = 0) -> bool:
    """`times` counts the unit's own slots, in place of the status's usual end. False if it cannot take hold."""
    until = Until(_ENDS.get(status, Moment.SLOT_END), unit, times or 1) if times or status in _ENDS else None
    return game.conditions.attach(unit, Condition(status, until=until, lock=status == BOUND))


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
        put_on(game, unit, status, times)
