"""Paying for an action and handing it to its rule."""

from collections.abc import Callable

from tactics.engine.commands.actions import Action, Command
from tactics.engine.game import Game
from tactics.rules.overcharge import attacks, catalog, economy, holding, reading, recovery, secrets, sorcery, stealth
from tactics.rules.overcharge.resources import SIGNATURE
from tactics.rules.overcharge.sheet import Effect, Signature
from tactics.rules.overcharge.statuses import DISRUPTED, RUSHED
from tactics.rules.overcharge.strikes import TEAM, style_of

_RULES: dict[str, Callable[[Game, Command], None]] = {
    TEAM: holding.team_attack,
    holding.HOLD: holding.hold,
    Signature.WILL_OF_THE_PROTECTOR: recovery.protect,
    Effect.HEALING_LIGHT: recovery.heal,
    Effect.ARCANE_ANALYSIS: reading.analyze,
    recovery.REVIVE: recovery.revive,
    catalog.RESIST: recovery.resist,
    catalog.READ: reading.read_enemy,
    catalog.PUSH: sorcery.push,
    catalog.HEX: sorcery.hex_enemy,
    catalog.WALL: sorcery.raise_wall,
    catalog.SCAN: lambda game, command: secrets.scan(game, command.unit),
    catalog.SNEAK: lambda game, command: stealth.sneak(game, command.unit),
    catalog.LOOK: lambda game, command: stealth.look_around(game, command.unit),
}


def perform(game: Game, action: Action, command: Command) -> None:
    unit, normal = command.unit, catalog.is_normal(action)
    if normal:
        economy.spend_normal(game, unit)
    if action.kind == SIGNATURE:
        secrets.show(game, unit, Signature(action.id))
        game.uses.spend(unit, SIGNATURE)
    _RULES.get(action.id, _attack)(game, command)
    if normal:
        game.conditions.remove(unit, DISRUPTED)
        game.conditions.remove(unit, RUSHED)
    economy.finish_if_spent(game, unit)


def _attack(game: Game, command: Command) -> None:
    style = style_of(game, command.unit, command.action, len(command.targets))
    attacks.attack(game, command.unit, command.targets, style, command.number("overcharge"))
