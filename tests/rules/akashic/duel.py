"""Small Akashic battles for the tests."""

from tactics.engine.commands import execution
from tactics.engine.knowledge import previews
from tests.support import Table, unit

_PLAIN = {"health": 1000, "base_damage": 100, "base_resilience": 50}


def light(name="Ada", at="C3", **fields):
    return unit(name, "light", at, **_PLAIN | fields)


def dark(name="Foe", at="D3", **fields):
    return unit(name, "dark", at, **_PLAIN | fields)


def table(*units, **fields):
    return Table("akashic", *units, **fields)


def damage(battle, attacker="Ada", target="Foe", action="attack", **details):
    """The one amount that an attack without dice will deal."""
    [amount] = battle.forecast(attacker, action, target, **details).damage.weights
    return amount


def duel_damage(attacker=(), defender=(), **fields):
    return damage(table(light(**dict(attacker)), dark(**dict(defender)), **fields))


def refusal(battle, *command, **details):
    return execution.refusal(battle.game, battle.command(*command, **details))


def reach(battle, name, altitude=None):
    """For each price in actions, how many cells east a move can go."""
    game, mover = battle.game, battle[name]
    start, furthest = game.at(mover), {}
    for (x, y), tier in previews.reach(game, mover, game.actions(mover)["move"], altitude).items():
        if y == start.y:
            furthest[tier + 1] = max(furthest.get(tier + 1, 0), x - start.x)
    return furthest


def place(battle, name):
    return battle.game.at(battle[name])


def badges(battle, name):
    return list(battle.game.book.presentation.badges(battle.game, battle[name]))
