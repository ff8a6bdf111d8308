"""The odds of an attack."""

from collections.abc import Mapping

from tactics.authoring import Action, Command, Forecast, Game
from tactics.rules.aiogara import attacks, wording
from tactics.rules.aiogara.aiming import Means, aim
from tactics.rules.aiogara.attack_roll import outlook
from tactics.rules.aiogara.sheet import Character


def forecast(game: Game, action: Action, command: Command, target: int) -> Forecast:
    return of_attack(game, command.unit, _means(game, action, command), target)


def knock_back(game: Game, action: Action, command: Command, hits: Mapping[int, int]) -> None:
    unit, means, current = command.unit, _means(game, action, command), game.timeline.current
    if means.push and not (current and game.side(current.unit) == game.side(unit)):
        # Defensive mode depends on whose phase it is, and this attack would come in its own side's.
        game.timeline.interrupt(unit)
    attacks.push(game, unit, means, hits, game.combat.centre(command))


def _means(game: Game, action: Action, command: Command) -> Means:
    sheet = game.world.get(command.unit, Character)
    return sheet.weapons_by_id[action.id] if action.kind == "attack" else sheet.spells_by_id[action.id]


def of_attack(game: Game, unit: int, means: Means, target: int, *, free: bool = False) -> Forecast:
    blow = aim(game, unit, means, target, free=free)
    odds = outlook(blow, game.health(target).now)
    return game.combat.explained(odds, lambda: wording.forecast_lines(game, unit, means, target, blow))
