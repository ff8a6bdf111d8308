"""Making an attack with a weapon or a spell, and taking damage."""

from tactics.engine.commands.actions import Forecast
from tactics.engine.game import Game
from tactics.engine.history.events import EventKind, Impact
from tactics.engine.text.wording import counted
from tactics.rules.aiogara import wording
from tactics.rules.aiogara.aiming import Means, aim
from tactics.rules.aiogara.blows import Landing, Result, outlook, strike
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.kit import wear_armor
from tactics.rules.aiogara.statuses import DEFENDING

DEFEATED = "defeated"


def forecast(game: Game, unit: int, means: Means, target: int) -> Forecast:
    blow = aim(game, unit, means, target)
    odds = outlook(blow, game.health(target).now)
    if not game.narrating:
        return odds
    return odds._replace(lines=tuple(wording.forecast_lines(game, unit, means, target, blow)))


def attack(game: Game, unit: int, means: Means, target: int, verb: str = "attacks") -> int:
    """Roll one attack and deal its damage, which is returned. Pushing is left to the caller."""
    blow = aim(game, unit, means, target)
    opening = f"{game.name(unit)} {verb} {game.name(target)} with {means.title}." if game.narrating else ""
    game.combat.announce(unit, target, opening, lambda: outlook(blow, game.health(target).now))
    result, rolls = game.roll(unit, strike, blow)
    if game.narrating:
        for line in wording.log_lines(game, unit, means, target, blow, result, rolls):
            game.log(line, unit, target, kind=EventKind.DETAIL)
    _wound(game, target, result.damage, _told(game, unit, target, result) if game.narrating else "", unit)
    if result.blunted:
        wear_armor(game, target)
    return result.damage


def swing(game: Game, unit: int, means: Means, target: int, verb: str = "attacks") -> None:
    """An attack on a single target, with its push."""
    if attack(game, unit, means, target, verb) and means.push:
        game.movement.push(target, game.at(unit), means.push)


def impact(game: Game, unit: int, cells: int, cause: Impact) -> None:
    house = game.house(House)
    each = house.fall_damage if cause is Impact.FALL else house.collision_damage
    if not game.combat.is_down(unit):
        sums = f"{counted(cells, 'cell')} × {each}"
        _wound(game, unit, cells * each, f"{game.name(unit)} takes {cells * each} from the {cause} ({sums}).")


def defeat(game: Game, unit: int, source: int = 0) -> None:
    game.conditions.remove(unit, DEFENDING)
    game.combat.put_down(unit, DEFEATED, source)


def _wound(game: Game, unit: int, amount: int, text: str, source: int = 0) -> None:
    game.combat.hurt(unit, amount, text, source)
    if not game.health(unit).now:
        defeat(game, unit, source)


def _told(game: Game, unit: int, target: int, result: Result) -> str:
    name, health = game.name(target), game.health(target)
    if result.landing is Landing.MISS:
        return f"{game.name(unit)} misses."
    if result.blunted and not result.damage:
        return f"{name}'s armor holds."
    return f"{name} takes {result.damage}: {max(0, health.now - result.damage)}/{health.most}."
