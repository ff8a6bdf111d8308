"""The actions that a unit is offered, why some are out, and carrying one out."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from tactics.authoring import Action, Aim, Command, Game, spent_in_slot
from tactics.rules.nanoha import captures, casting, companions, mana, spell_actions, statuses, support, transformations
from tactics.rules.nanoha.components import Bond, LongCast
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.movement import MOVED, move_action
from tactics.rules.nanoha.transformations import SWITCHED, switch_actions
from tactics.rules.nanoha.vocabulary import Device, SpellType
from tactics.rules.nanoha.wording import jacket_summary


def actions(game: Game, unit: int) -> tuple[Action, ...]:
    mage = mage_at(game, unit)
    moved, switched = spent_in_slot(game, unit, MOVED) > 0, spent_in_slot(game, unit, SWITCHED) > 0
    purse = mana.left(game, unit)
    own = _actions(mage, min(purse, _dearest(mage.likeness)), moved, switched)
    if mage.captures and (captives := captures.captives_of(game, unit)):
        own += tuple(
            Action(f"release:{each}", f"Release {game.name(each)}", "capture", cost="free", help="End your hold on it.")
            for each in captives
        )
    if game.world.each(Bond):
        own += tuple(companions.bond_actions(game, unit, mage, purse))
    if unit in game.world.each(LongCast):
        return tuple(action._replace(refusal="in the middle of a long cast") for action in own)
    return own


@lru_cache(maxsize=2048)
def _dearest(mage: Mage) -> int:
    """More mana than this changes nothing in the menu."""
    return max(1, *map(mage.cost, mage.techniques.values()))


@lru_cache(maxsize=2048)
def _actions(mage: Mage, purse: int, moved: bool, switched: bool) -> tuple[Action, ...]:
    return move_action(mage, moved), *_main_actions(mage, purse), *switch_actions(mage, purse, switched)


@lru_cache(maxsize=2048)
def _main_actions(mage: Mage, purse: int) -> tuple[Action, ...]:
    listed = sorted(mage.techniques.values(), key=lambda each: (not each.attack, each.capture))
    spells = (spell_actions.technique_action(mage, each, purse) for each in listed if each.type is not SpellType.SHIELD)
    return *spells, *_upkeep_actions(mage, purse)


def _upkeep_actions(mage: Mage, purse: int) -> Iterator[Action]:
    house, perks = mage.house, mage.perks
    if not mage.build.machine:
        boxes = mage.scores.health // house.rest_divisor
        refusal = "" if boxes and mage.boxes.nonlethal else "nothing that rest would clear"
        yield Action("rest", "Rest", "rest", help=f"Clear {boxes} non-lethal.", refusal=refusal)
    if "cartridge system" in perks:
        full = "it is full" if mage.gear.cartridges >= house.cartridges else ""
        refusal = "no Device" if mage.device is Device.NONE else full
        yield Action("reload", "Reload", "device", help=f"Load {house.cartridges} cartridges.", refusal=refusal)
    if "device meister" in perks:
        yield Action("repair", "Repair", "device", Aim.FRIEND, range=1, help="Mend a shattered Device.")
    barred = "purged too lately" if statuses.PURGED in mage.has else mage.silenced or ("" if purse else "no mana")
    for index, jacket in enumerate(mage.build.jackets):
        name = f"Jacket: {jacket.name}" if len(mage.build.jackets) > 1 else "Summon Jacket"
        refusal = "it is already on" if jacket is mage.jacket else barred
        yield Action(f"jacket:{index}", name, "jacket", help=jacket_summary(jacket), refusal=refusal)


def refusal(game: Game, action: Action, command: Command) -> str:
    if action.strides:
        return ""
    unit = command.unit
    if technique := mage_at(game, unit).techniques.get(action.id):
        return spell_actions.target_refusal(game, technique, command)
    if not command.targets:
        return ""
    target = command.targets[0]
    if action.id == "repair":
        return "" if game.conditions.has(target, statuses.SHATTERED) else f"{game.name(target)} has no shattered Device"
    if game.world.find(unit, Bond) != Bond(target):
        return f"{game.name(target)} is not its master"
    held = captures.capture_on(game, target)
    return f"{game.name(target)} is {held.name}" if held else ""


def perform(game: Game, action: Action, command: Command) -> None:
    unit = command.unit
    mage = mage_at(game, unit)
    if action.kind in ("drive", "form"):
        transformations.change(game, unit, mage, action)
    elif action.id.startswith("release:"):
        _release(game, unit, int(action.id.partition(":")[2]))
    else:
        game.timeline.finish(unit)
        if action.id in mage.techniques:
            casting.use(game, action, command)
        else:
            _spend_action(game, unit, mage, action.id, command.targets[0] if command.targets else unit)


def _release(game: Game, unit: int, captive: int) -> None:
    if held := captures.capture_on(game, captive):
        game.conditions.remove(captive, held.name)
        game.log(f"{game.name(unit)} releases {game.name(captive)}.", unit, captive)


def _spend_action(game: Game, unit: int, mage: Mage, action_id: str, target: int) -> None:
    name = game.name(unit)
    match action_id.split(":"):
        case ["rest"]:
            game.log(f"{name} rests.", unit)
            support.mend(game, unit, unit, mage.boxes.healed(mage.scores.health // mage.house.rest_divisor))
        case ["reload"]:
            game.world.set(unit, replace(mage.gear, cartridges=mage.house.cartridges))
            game.log(f"{name} loads {mage.house.cartridges} cartridges.", unit)
        case ["repair"]:
            game.conditions.remove(target, statuses.SHATTERED)
            game.log(f"{name} repairs {game.name(target)}'s Device.", unit, target)
        case ["jacket", index]:
            jacket = mage.build.jackets[int(index)]
            game.world.set(unit, replace(mage.gear, jacket=int(index)))
            game.conditions.remove(unit, statuses.NO_JACKET)
            game.log(f"{name} summons the {jacket.name} Jacket: {jacket_summary(jacket)}.", unit)
        case ["unison"]:
            companions.merge(game, unit, target)
        case ["separate"]:
            game.conditions.remove(unit, statuses.UNISON)
        case ["revive", program]:
            companions.revive(game, unit, int(program))
