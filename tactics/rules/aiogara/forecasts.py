"""The odds of an attack."""

from tactics.engine.commands.actions import Action, Command, Forecast
from tactics.engine.game import Game
from tactics.rules.aiogara import wording
from tactics.rules.aiogara.aiming import Means, aim
from tactics.rules.aiogara.attack_roll import outlook
from tactics.rules.aiogara.sheet import Character


def forecast(game: Game, action: Action, command: Command, target: int) -> Forecast:
    sheet = game.world.get(command.unit, Character)
    means = sheet.weapons_by_id[action.id] if action.kind == "attack" else sheet.spells_by_id[action.id]
    return of_attack(game, command.unit, means, target)


def of_attack(game: Game, unit: int, means: Means, target: int, *, free: bool = False) -> Forecast:
    blow = aim(game, unit, means, target, free=free)
    odds = outlook(blow, game.health(target).now)
    if not game.narrating:
        return odds
    return odds._replace(lines=tuple(wording.forecast_lines(game, unit, means, target, blow)))
