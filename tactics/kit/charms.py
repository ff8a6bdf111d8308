"""Charms: abilities that are bought between battles, worn one at a time, and gone after the next."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tactics.engine.rulebook.downtime import Purchase, PurchaseKind, Veteran


class Charm(NamedTuple):
    name: str
    about: str
    """What it does. A shop's line shows only the start."""
    ability: Mapping[str, Any]
    """As a sheet would write it, less the name."""
    worth: float = 0.2
    """As for a `Purchase`."""


class Charms:
    """Those of one book, whose sheets have `abilities`."""

    def __init__(self, *charms: Charm) -> None:
        self.by_name = {charm.name: charm for charm in charms}

    def worn(self, member: Veteran[Any, Any]) -> list[str]:
        """An ability that she joined with, or never bought, is her own, whatever it is called."""
        her_own = _ability_names(member.first_sheet)
        bought = (name for name in self.by_name if name in member.bought and name not in her_own)
        return [name for name in bought if name in _ability_names(member.sheet)]

    def for_sale(self, member: Veteran[Any, Any], price: int) -> Iterator[Purchase]:
        if self.worn(member):
            return
        abilities = [each.plain() for each in member.sheet.abilities]
        for name, about, ability, worth in self.by_name.values():
            if name not in _ability_names(member.sheet):
                fields = {"abilities": [*abilities, {"name": name, **ability}]}
                told = f"{about} It is gone after her next battle."
                yield Purchase(name, told, PurchaseKind.UPGRADE, fields, price, worth=worth)

    def faded(self, member: Veteran[Any, Any]) -> dict[str, Any]:
        """What a battle lays over her sheet, whether or not she used her charm in it."""
        gone = self.worn(member)
        return {"abilities": [each.plain() for each in member.sheet.abilities if each.name not in gone]}


def _ability_names(sheet: Any) -> set[str]:
    return {each.name for each in sheet.abilities}
