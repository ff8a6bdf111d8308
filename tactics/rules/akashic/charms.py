"""Charms: bought between battles, carried one at a time, and spent by the next battle."""

from collections.abc import Iterator
from typing import NamedTuple

from tactics.authoring import Purchase, PurchaseKind
from tactics.rules.akashic.levels import Fields, Girl
from tactics.rules.akashic.sheet import Character

_WORTH = 0.2
"""To the auto player."""


class Charm(NamedTuple):
    about: str
    """The effect comes first, as a shop's line shows only the start."""
    ability: Fields


def _once(*effects: Fields, **keys: object) -> Fields:
    return {"actions": 0, "uses": 1, "effects": list(effects), **keys}


CHARMS = {
    "Salt Charm": Charm("Stops the first hit on her", {"stat": "nullify", "uses": 1}),
    "Iron Charm": Charm(
        "No stun, fire or grounding takes hold of her", {"when": "always", "effects": [{"do": "immunity"}]}
    ),
    "Glass Charm": Charm("+80% Base Damage on her first attack", {"stat": "damage", "percent": 80, "uses": 1}),
    "Candle Charm": Charm(
        "Heals her by 30%, once and for no action", _once({"do": "heal", "amount": "30% * max health"})
    ),
    "Bell Charm": Charm(
        "Stuns an enemy within 8 cells, once and for no action", _once({"do": "condition", "name": "stunned"}, range=8)
    ),
    "Feather Charm": Charm(
        "Carries her up to 8 cells, once and for no action", _once({"do": "teleport"}, range=8, target="cell")
    ),
}


def carried(girl: Girl) -> set[str]:
    """An ability that she joined with is her own, whatever it is called."""
    her_own = {each.name for each in girl.first_sheet.abilities}
    return {each.name for each in girl.sheet.abilities if each.name in CHARMS and each.name in girl.bought} - her_own


def for_sale(girl: Girl) -> Iterator[Purchase]:
    if carried(girl):
        return
    abilities, names = [each.plain() for each in girl.sheet.abilities], {each.name for each in girl.sheet.abilities}
    for name, charm in CHARMS.items():
        if name not in names:
            fields = {"abilities": [*abilities, {"name": name, **charm.ability}]}
            about = f"{charm.about}. It is gone after her next battle."
            yield Purchase(name, about, PurchaseKind.UPGRADE, fields, girl.house.charm_price, worth=_WORTH)


def spent(girl: Girl) -> Character:
    """Her sheet after a battle, whether or not she used her charm in it."""
    gone = carried(girl)
    return girl.sheet.changed({"abilities": [each.plain() for each in girl.sheet.abilities if each.name not in gone]})
