"""A duel in which Ada always acts before Bo."""

from tests.support import Table, unit

GUN = {"name": "Gun", "dice": 4, "damage": 5, "range": 4}
CLUB = {"name": "Club", "dice": 4, "damage": 5}
FLAME = {"name": "Flame", "dice": 4, "damage": 8, "type": "energy", "aspect": "fire", "range": 4}
THRALL = {"name": "Thrall", "dice": 2, "aspect": "dream", "control": True, "range": 6}
MEND = {"name": "Mend", "dice": 2, "amount": 2, "range": 6}
WARD = {"name": "Ward", "effect": "ward", "amount": 3, "range": 6}


def duel(ada=None, bo=None, *others, house=None, **fields):
    """With no initiative die, units of equal Agility act in file order."""
    return Table(
        "magitech",
        {**unit("Ada", "blue", "C3", attacks=[GUN, CLUB, FLAME, THRALL]), **(ada or {})},
        {**unit("Bo", "red", "D3", attacks=[GUN, CLUB]), **(bo or {})},
        *others,
        house_rules={"initiative_die": 0, **(house or {})},
        **fields,
    )


def hits(successes, dice=4):
    return [6] * successes + [1] * (dice - successes)


def damage(table, successes, attack="gun", **options):
    """What Ada does to Bo with so many successes on four dice."""
    before = table.health("Bo")
    table.do("Ada", f"use {attack}", "Bo", faces=hits(successes), **options)
    return before - table.health("Bo")


def conditions(table, name):
    return [condition.name for condition in table.game.conditions.on(table[name])]
