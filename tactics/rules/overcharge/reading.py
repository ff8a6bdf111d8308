"""Read an Enemy, and Arcane Analysis."""

from collections.abc import Sequence
from dataclasses import replace

from tactics.authoring import Command, EventKind, Game
from tactics.rules.overcharge import secrets
from tactics.rules.overcharge.bonuses import insight_of
from tactics.rules.overcharge.challenges import challenge
from tactics.rules.overcharge.checks import RAISE, Threshold, check_of
from tactics.rules.overcharge.resources import sheet_of
from tactics.rules.overcharge.sheet import Attribute, Effect, title

TN = 13
OFFENSE = "attack"
DEFENSE = "defense"
ABILITY = "ability"
BONUSES = (OFFENSE, DEFENSE, ABILITY, secrets.MOTIVATION)
BONUS_WORTH = 0.1
_EDGES = {OFFENSE: "+1 to hit and damage", DEFENSE: "+1 to defense and opposed rolls"}
READ = "read an enemy"


def read_enemy(game: Game, command: Command) -> None:
    game.log(f"{game.name(command.unit)} reads {game.name(command.targets[0])}.", command.unit, command.targets[0])
    _read(game, command, command.targets)


def analyze(game: Game, command: Command) -> None:
    secrets.use(game, command.unit, Effect.ARCANE_ANALYSIS)
    game.log(f"{game.name(command.unit)} reads every enemy with Arcane Analysis.", command.unit)
    _read(game, command, game.units.foes(command.unit))


def _read(game: Game, command: Command, foes: Sequence[int]) -> None:
    unit, stake = command.unit, BONUS_WORTH * len(foes)
    check = check_of(game, unit, "Read", Attribute.SUPPORT, chosen=command.number("overcharge"))
    goals = [Threshold(TN, "gain a bonus", stake), Threshold(TN + RAISE, "gain a second bonus", stake / 2)]
    raises = challenge(game, check, "The Read", *goals)
    secrets.show(game, unit, Effect.ARCANE_ANALYSIS)
    count = (raises >= 0) + (raises > 0) + secrets.has(game, unit, Effect.ARCANE_ANALYSIS)
    wishes = tuple(dict.fromkeys((command.word("first"), command.word("second"), *BONUSES)))
    for foe in foes:
        gained: list[str] = []
        for bonus in wishes:
            if len(gained) < count and _gain(game, unit, foe, bonus):
                gained.append(bonus)
        if edges := [_EDGES[bonus] for bonus in gained if bonus in _EDGES]:
            game.log(f"Against {game.name(foe)}: {'; '.join(edges)}.", unit, foe, kind=EventKind.DETAIL)


def _gain(game: Game, unit: int, foe: int, bonus: str) -> bool:
    """False if she already has the bonus, or there is nothing of the kind to learn."""
    insight, sheet, side = insight_of(game, unit), sheet_of(game, foe), game.side(unit)
    enemy = game.name(foe)
    unknown = [each for each in sheet.secrets if not secrets.knows(game, side, foe, each)]
    if bonus == OFFENSE and foe not in insight.offense:
        game.world.set(unit, replace(insight, offense=(*insight.offense, foe)))
    elif bonus == DEFENSE and foe not in insight.defense:
        game.world.set(unit, replace(insight, defense=(*insight.defense, foe)))
    elif bonus == ABILITY and unknown:
        secrets.learn(game, side, foe, unknown[0])
        game.log(f"{enemy}'s hidden ability: {title(unknown[0])}", unit, foe, kind=EventKind.REVEAL, audience=(side,))
    elif bonus == secrets.MOTIVATION and sheet.motivation and not secrets.knows(game, side, foe, bonus):
        secrets.learn(game, side, foe, bonus)
        game.log(f"{enemy}'s motivation: {sheet.motivation}", unit, foe, kind=EventKind.REVEAL, audience=(side,))
    else:
        return False
    return True
