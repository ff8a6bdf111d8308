"""Small Aiogara battles between A, of the party, and B, of the raiders."""

from fractions import Fraction

from tests.support import Table, unit

EMBER = {"name": "Ember", "element": "fire", "damage": 9, "charges": 2}


def weapon(kind, damage=10, **fields):
    return {"type": kind, "damage": damage, **fields}


def armor(weight, rating, **fields):
    return {"class": weight, "rating": rating, **fields}


def duel(a=(), b=(), *others, **fields):
    first = unit("A", "party", "C3", health=100) | dict(a)
    second = unit("B", "raiders", "D3", health=100) | dict(b)
    return Table("aiogara", first, second, *others, **fields)


def percents(table, action="attack", attacker="A", target="B"):
    """The chance of each amount of damage, in percent."""
    chances = table.forecast(attacker, action, target).damage.chances()
    return {amount: Fraction(100) * chance for amount, chance in chances.items()}


def move(table, name="A"):
    return table.game.book.presentation.pace(table.game, table[name])[1]


def statuses(table, name):
    return {condition.name for condition in table.game.conditions.on(table[name])}
