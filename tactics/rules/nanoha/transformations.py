"""Drives, forms and Device modes, which a unit switches for free."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tactics.authoring import Action, Game, spend_in_slot
from tactics.rules.nanoha import casting, damage, statuses
from tactics.rules.nanoha.boxes import Boxes
from tactics.rules.nanoha.components import Gear
from tactics.rules.nanoha.mage import Mage
from tactics.rules.nanoha.vocabulary import Device, Species

SWITCHED = "switched"


class Switch(NamedTuple):
    perk: str
    kind: str
    on: str
    off: str


SWITCHES = {
    statuses.FULL_DRIVE: Switch("full drive mode", "drive", "Full Drive", "End Full Drive"),
    statuses.BLASTER: Switch("blaster system", "drive", "Blaster System", "End Blaster"),
    statuses.ADULT: Switch("adult mode", "form", "Adult Mode", "End Adult Mode"),
    statuses.SHAPESHIFTED: Switch("shapeshifting", "form", "Shapeshift", "Shift back"),
    statuses.COMPRESSED: Switch("", "form", "Compress", "Full size"),
}


def switch_actions(mage: Mage, purse: int, switched: bool) -> Iterator[Action]:
    spent = "one change before each action" if switched else ""
    deviceless = "no Device" if mage.device is Device.NONE else ""
    small = mage.sheet.species in (Species.FAMILIAR, Species.UNISON_DEVICE)
    for name, switch in SWITCHES.items():
        on = name in mage.has
        if on or switch.perk in mage.perks or (small and not switch.perk):
            drives = switch.kind == "drive" and not on
            refusal = spent or ((deviceless or mage.silenced or ("" if purse else "no mana")) if drives else "")
            cost, label = f"free{_danger(mage, name)}", switch.off if on else switch.on
            yield Action(name, label, switch.kind, cost=cost, help=statuses.STATUSES[name], refusal=refusal)
    for number, mode in enumerate(mage.sheet.device_modes, 1):
        refusal = "it is in that mode" if number == mage.gear.mode else spent or deviceless
        why = f"+{mage.house.perk_bonus} on {mode.favors} rolls."
        yield Action(f"mode:{number}", mode.name, "form", cost="free", help=why, refusal=refusal)


def boxes_after(mage: Mage, name: str) -> Boxes:
    """Her row after a switch. Starting the Blaster System and leaving Adult Mode each cost HEA."""
    costs_health = name == (statuses.ADULT if name in mage.has else statuses.BLASTER)
    if not costs_health:
        return mage.boxes
    lifted = tuple(each for each in mage.lifted if name != statuses.ADULT or each != "child physique")
    health = mage.build.scores_without(lifted).health - mage.gear.blaster_uses - (name == statuses.BLASTER)
    return mage.boxes.resized(mage.build.boxes(max(1, health)))


def _danger(mage: Mage, name: str) -> str:
    after = boxes_after(mage, name)
    if after.total >= mage.boxes.total or after.unchecked:
        return ""
    return ", but fatal" if after.dead else ", Health check"


def change(game: Game, unit: int, mage: Mage, action: Action) -> None:
    spend_in_slot(game, unit, SWITCHED)
    if action.id not in SWITCHES:
        game.world.set(unit, replace(mage.gear, mode=int(action.id.partition(":")[2])))
        game.log(f"{game.name(unit)}'s Device shifts to {action.name}: {action.help}", unit)
    elif action.id in mage.has:
        game.log(f"{game.name(unit)}: {action.name}.", unit)
        switch(game, unit, action.id, on=False)
    elif action.kind == "form" or casting.bears_strain(game, unit, mage):
        game.log(f"{game.name(unit)}: {action.name}. {action.help}", unit)
        switch(game, unit, action.id, on=True)


def switch(game: Game, unit: int, name: str, *, on: bool) -> None:
    """Enter or leave a form or a drive."""
    if not on:
        game.conditions.remove(unit, name)
    elif not game.conditions.has(unit, name):
        statuses.put_on(game, unit, name)
        if name == statuses.BLASTER:
            gear = game.world.get(unit, Gear)
            game.world.set(unit, replace(gear, blaster_uses=gear.blaster_uses + 1))
            game.log(f"{game.name(unit)} loses 1 HEA for good.", unit)
    damage.refit(game, unit)
