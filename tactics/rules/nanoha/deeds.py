"""Carrying out a command: spells go to `casting`, and the rest is here."""

from dataclasses import replace

from tactics.engine.commands.actions import Action, Command
from tactics.engine.game import Game
from tactics.engine.systems.conditions import Condition
from tactics.engine.systems.uses import Per
from tactics.rules.nanoha import captures, casting, companions, injuries, state, support
from tactics.rules.nanoha.facts import jacket_summary
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.menu import SWITCHED, SWITCHES
from tactics.rules.nanoha.state import Bond, Gear


def refusal(game: Game, action: Action, command: Command) -> str:
    if action.strides:
        return ""
    unit = command.unit
    if art := mage_at(game, unit).arts.get(action.id):
        return casting.refusal(game, art, command)
    if not command.targets:
        return ""
    target = command.targets[0]
    if action.id == "repair":
        return "" if game.conditions.has(target, state.SHATTERED) else f"{game.name(target)} has no shattered Device"
    if game.world.find(unit, Bond) != Bond(target):
        return f"{game.name(target)} is not its master"
    held = captures.capture_on(game, target)
    return f"{game.name(target)} is {held.name}" if held else ""


def perform(game: Game, action: Action, command: Command) -> None:
    unit = command.unit
    mage = mage_at(game, unit)
    if action.kind in ("drive", "form"):
        _change(game, unit, mage, action)
    elif action.id.startswith("release:"):
        _release(game, unit, int(action.id.partition(":")[2]))
    else:
        game.timeline.finish(unit)
        if action.id in mage.arts:
            casting.use(game, action, command)
        else:
            _spend_action(game, unit, mage, action.id, command.targets[0] if command.targets else unit)


def _release(game: Game, unit: int, captive: int) -> None:
    if held := captures.capture_on(game, captive):
        game.conditions.remove(captive, held.name)
        game.log(f"{game.name(unit)} releases {game.name(captive)}.", unit, captive)


def _spend_action(game: Game, unit: int, mage: Mage, deed: str, target: int) -> None:
    name = game.name(unit)
    match deed.split(":"):
        case ["rest"]:
            game.log(f"{name} rests.", unit)
            support.mend(game, unit, unit, mage.boxes.healed(mage.scores.health // mage.house.rest_divisor))
        case ["reload"]:
            game.world.set(unit, replace(mage.gear, cartridges=mage.house.cartridges))
            game.log(f"{name} loads {mage.house.cartridges} cartridges.", unit)
        case ["repair"]:
            game.conditions.remove(target, state.SHATTERED)
            game.log(f"{name} repairs {game.name(target)}'s Device.", unit, target)
        case ["jacket", index]:
            jacket = mage.build.jackets[int(index)]
            game.world.set(unit, replace(mage.gear, jacket=int(index)))
            game.conditions.remove(unit, state.NO_JACKET)
            game.log(f"{name} summons the {jacket.name} Jacket: {jacket_summary(jacket)}.", unit)
        case ["unison"]:
            companions.merge(game, unit, target)
        case ["separate"]:
            game.conditions.remove(unit, state.UNISON)
        case ["revive", program]:
            companions.revive(game, unit, int(program))


def _change(game: Game, unit: int, mage: Mage, action: Action) -> None:
    game.uses.spend(unit, SWITCHED, Per.SLOT)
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
        game.conditions.attach(unit, Condition(name))
        if name == state.BLASTER:
            gear = game.world.get(unit, Gear)
            game.world.set(unit, replace(gear, blaster_uses=gear.blaster_uses + 1))
            game.log(f"{game.name(unit)} loses 1 HEA for good.", unit)
    injuries.refit(game, unit)
