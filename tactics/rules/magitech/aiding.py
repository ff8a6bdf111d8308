"""Healing and warding a friend."""

from tactics.engine.commands.actions import Command
from tactics.engine.game import Game
from tactics.rules.magitech.damage import heal
from tactics.rules.magitech.defenses import armor_of
from tactics.rules.magitech.house import House
from tactics.rules.magitech.pools import roll_pool
from tactics.rules.magitech.powers import AidEffect
from tactics.rules.magitech.sheet import Character
from tactics.rules.magitech.statuses import STATUSES, WARDED


def refusal(game: Game, command: Command) -> str:
    aid, target = game.world.get(command.unit, Character).aid_by_id[command.action], command.targets[0]
    health = game.health(target)
    if aid.effect is AidEffect.HEAL and health.now == health.most:
        return f"{game.name(target)} is unhurt"
    if aid.effect is AidEffect.WARD and game.conditions.amount(target, WARDED) > aid.amount:
        return f"{game.name(target)} has a stronger ward"
    return ""


def perform(game: Game, command: Command) -> None:
    unit, target = command.unit, command.targets[0]
    sheet = game.world.get(unit, Character)
    aid = sheet.aid_by_id[command.action]
    opening = f"{game.name(unit)} uses {aid.name}" + ("" if target == unit else f" on {game.name(target)}")
    if aid.effect is AidEffect.WARD:
        ward(game, target, aid.amount)
        game.log(f"{opening}: +{aid.amount} armor, {armor_of(game, target)} in all.", unit, target)
    else:
        game.log(f"{opening}, to heal {aid.amount} + successes.", unit, target)
        rolled = roll_pool(game, unit, aid.name, sheet.pool(aid, game.house(House)), target)
        heal(game, target, aid.amount + rolled, unit)


def ward(game: Game, unit: int, armor: int) -> None:
    STATUSES.put_on(game, unit, WARDED, armor, times=game.house(House).ward_turns)
