"""Charms: cheap abilities that are bought between battles, and last for one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tactics.authoring import Ability, Purchase, PurchaseKind, Veteran
from tactics.rules.overcharge.house import House
from tactics.rules.overcharge.sheet import OverchargeSheet

Girl = Veteran[OverchargeSheet, House]


class _Charm(NamedTuple):
    about: str
    worth: float
    ability: Ability


def _charm(name: str, about: str, worth: float, *effects: dict[str, Any], **keys: Any) -> _Charm:
    return _Charm(about, worth, Ability.read({"name": name, "effects": effects, **keys}))


_CHARMS = (
    _charm("Seashell Charm", "Starts with a shield of 4.", 0.2, {"do": "shield", "amount": 4}, when="battle start"),
    _charm(
        "Candy Charm",
        "Heals herself or a friend by 5, once, as a free action.",
        0.2,
        {"do": "heal", "amount": 5},
        range=3,
        uses=1,
        actions=0,
    ),
    _charm(
        "Rocket Charm",
        "3 damage that cannot miss, once, as a free action.",
        0.2,
        {"do": "damage", "amount": 3},
        range=6,
        uses=1,
        actions=0,
    ),
    _charm(
        "Sea Glass Charm",
        "Sheds 4 Overcharge, once, as a free action.",
        0.15,
        {"do": "gain", "resource": "Overcharge", "amount": -4},
        condition="overcharged",
        uses=1,
        actions=0,
    ),
    _charm(
        "Kite Charm",
        "Leaps up to 6 cells, once, as a free action.",
        0.05,
        {"do": "teleport"},
        target="cell",
        range=6,
        uses=1,
        actions=0,
    ),
    _charm(
        "Star Charm",
        "Gets a spent signature back, once, as a free action.",
        0.15,
        {"do": "gain", "resource": "signatures", "amount": 1},
        uses=1,
        actions=0,
    ),
)


def worn(girl: Girl) -> list[Ability]:
    """An ability that a GM wrote for her is no charm, whatever its name."""
    bought = [charm.ability for charm in _CHARMS if charm.ability.name in girl.bought]
    return [ability for ability in girl.sheet.abilities if ability in bought]


def for_sale(girl: Girl) -> Iterator[Purchase]:
    """She wears one at a time."""
    if worn(girl):
        return
    own = girl.sheet.abilities
    for about, worth, ability in _CHARMS:
        if all(each.name != ability.name for each in own):
            fields = {"abilities": [each.plain() for each in (*own, ability)]}
            told = f"{about} It lasts for her next battle, and she wears one charm at a time."
            yield Purchase(ability.name, told, PurchaseKind.UPGRADE, fields, girl.house.charm_price, worth=worth)


def faded(girl: Girl) -> dict[str, Any]:
    """The fields of her sheet once a battle has used up her charm."""
    charms = worn(girl)
    return {"abilities": [each.plain() for each in girl.sheet.abilities if each not in charms]}
