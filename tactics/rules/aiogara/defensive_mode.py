"""Defensive mode, which comes to a unit that makes no attack and casts no spell."""

from tactics.authoring import BATTLE, END_TURN, PASS, Command, Game, IdleGuard, Per, occupied
from tactics.rules.aiogara.factors import Factors
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.statuses import DEFENDING, STATUSES
from tactics.rules.aiogara.turns import ATTACK


def end(game: Game, unit: int) -> None:
    game.conditions.remove(unit, DEFENDING)


def slot_began(game: Game, unit: int) -> None:
    """A side's phase ends the defensive modes of the round before. A unit moved out of its place opens no phase."""
    side, current = game.side(unit), game.timeline.current
    end(game, unit)
    if current and not current.slot.shift and not game.uses.count(BATTLE, side):
        game.uses.spend(BATTLE, side, Per.TURN)
        for friend in filter(game.timeline.remaining, game.units.friends(unit)):
            end(game, friend)


def slot_ended(game: Game, unit: int) -> None:
    if game.units.stands(unit) and not game.uses.count(unit, ATTACK) and unit not in occupied(game):
        STATUSES.put_on(game, unit, DEFENDING)
        game.log(f"{game.name(unit)} defends: −{game.house(House).defending_reduction}% damage.", unit)


def suppose_given(game: Game, command: Command) -> dict[str, str]:
    """After a mere move the unit may yet attack, so only a command that ends its turn is sure to bring it."""
    if command.action in (PASS.id, END_TURN.id, "defend"):
        slot_ended(game, command.unit)
    return {}


def as_guard(game: Game) -> IdleGuard:
    return IdleGuard(DEFENDING, 1 - game.house(House).defending_reduction / 100)


def factors(game: Game, target: int, acting: int) -> Factors:
    """What it does to damage in the turn of the unit that is `acting`: nothing in the target's own side's phase."""
    if game.conditions.has(target, DEFENDING) and acting and game.side(acting) != game.side(target):
        return ((DEFENDING, 100 - game.house(House).defending_reduction),)
    return ()
