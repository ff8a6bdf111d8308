"""Stealth and Awareness, which decide who may Ambush."""

from tactics.authoring import Command, Game, sees
from tactics.rules.overcharge import statuses
from tactics.rules.overcharge.challenges import challenge, contest, opponents
from tactics.rules.overcharge.checks import RAISE, Threshold, check_of, roll
from tactics.rules.overcharge.resources import sheet_of
from tactics.rules.overcharge.sheet import Attribute

AWARENESS_TN = 12
_STAKE = 0.15
SNEAK = "stealth"
LOOK = "awareness"


def watcher(game: Game, unit: int) -> int | None:
    """An enemy that has the unit in plain view, which rules Stealth out."""
    here = game.at(unit)
    for foe in game.units.foes(unit):
        if sees(game.grid, game.at(foe), here) and not game.combat.in_cover(unit, foe):
            return foe
    return None


def sneak(game: Game, command: Command) -> None:
    unit = command.unit
    lookout = max(game.units.foes(unit), key=lambda foe: sheet_of(game, foe).finesse)
    own, rival = opponents(game, unit, lookout, "Stealth", Attribute.FINESSE)
    settle_stealth(game, unit, contest(game, own, rival, "slip away", _STAKE))


def settle_stealth(game: Game, unit: int, margin: int) -> None:
    if margin <= 0:
        game.log(f"{game.name(unit)}'s Stealth fails.", unit)
        return
    statuses.lose_stealth(game, unit)
    statuses.put_on(game, unit, statuses.STEALTH_RAISE if margin >= RAISE else statuses.STEALTH)
    game.log(f"{game.name(unit)} wins at Stealth{' with a raise' if margin >= RAISE else ''}, and may Ambush.", unit)


def look_around(game: Game, command: Command) -> None:
    unit, goal = command.unit, Threshold(AWARENESS_TN, "spot what lurks", _STAKE)
    check = check_of(game, unit, "Awareness", Attribute.FINESSE)
    if challenge(game, check, f"{game.name(unit)}'s Awareness", goal) >= 0:
        spot(game, unit)


def spot(game: Game, unit: int) -> None:
    """Every enemy in her line of sight loses its hiding and its chance to Ambush."""
    here = game.at(unit)
    for other, there in game.units.standing().items():
        if game.side(other) != game.side(unit) and statuses.stealth_of(game, other) and sees(game.grid, here, there):
            game.visibility.reveal(other, "is spotted")
            statuses.lose_stealth(game, other)
            game.log(f"{game.name(other)} can no longer Ambush.", other)


def ambush(game: Game, side: str) -> None:
    """Each of the side rolls Awareness, and each of its enemies Stealth against the best of those rolls."""
    totals = []
    for unit in game.units.of_side(side):
        totals.append(roll(game, check_of(game, unit, "Awareness", Attribute.FINESSE, acting=False)).total)
        if totals[-1] < AWARENESS_TN:
            statuses.put_on(game, unit, statuses.SURPRISED)
            game.log(f"{game.name(unit)} is surprised: {totals[-1]} against {AWARENESS_TN}.", unit)
    for unit in game.units.standing() if totals else ():
        if game.side(unit) != side:
            check = roll(game, check_of(game, unit, "Stealth", Attribute.FINESSE, acting=False))
            settle_stealth(game, unit, check.total - max(totals))
