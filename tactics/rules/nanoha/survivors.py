"""What a unit carries out of a battle. The summary is read off the sheet, so that the two cannot differ."""

from collections.abc import Iterator

from tactics.authoring import Down, Game, counted
from tactics.rules.nanoha import damage, statuses
from tactics.rules.nanoha.boxes import PART_NAMES
from tactics.rules.nanoha.build import build_of
from tactics.rules.nanoha.components import Bond
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.sheet import NanohaSheet
from tactics.rules.nanoha.transformations import boxes_after
from tactics.rules.nanoha.vocabulary import Species, rank


def survivor(game: Game, unit: int) -> NanohaSheet | None:
    """Rest clears non-lethal damage and refills mana between battles."""
    mage, down = mage_at(game, unit), game.world.find(unit, Down)
    if (mage.boxes.dead and not _is_raised(game, unit)) or (down and down.state == statuses.DISSIPATED):
        return None
    sheet, build, gear, house = mage.sheet, mage.build, mage.gear, mage.house
    # Forms end with the battle, but nobody is made to leave Adult Mode if its loss of boxes would cripple her.
    reverted = boxes_after(mage, statuses.ADULT) if statuses.ADULT in mage.has else mage.boxes
    crippled = not build.machine and damage.was_crippled(game, unit)
    carried = {
        "wounds": () if mage.boxes.dead else mage.boxes.wounds,
        "adult_mode": not mage.boxes.dead and reverted.crippled and reverted.total < mage.boxes.total,
        "levels_lost": sheet.levels_lost + min(mage.own_level(), house.crippled_levels * crippled),
        "health_lost": sheet.health_lost + min(gear.blaster_uses, build.scores_without(mage.lifted).health - 1),
        "cartridges_spent": max(0, house.cartridges - gear.cartridges) * ("cartridge system" in mage.perks),
        "devices_shattered": min(gear.device + (statuses.SHATTERED in mage.has), len(build.devices)),
    }
    return sheet.changed({**carried, "nonlethal": 0, "injury": 0, "master": None})


def aftermath(game: Game, unit: int) -> Iterator[str]:
    mage, after = mage_at(game, unit), survivor(game, unit)
    if after is None:
        return
    if mage.boxes.dead:
        yield "raised by its source"
    if after.wounds:
        yield f"wounded ({', '.join(PART_NAMES[wound[0]] for wound in after.wounds)})"
    if after.adult_mode:
        yield "stays in Adult Mode, as the wounds are too many for a child"
    if lost := after.levels_lost - mage.sheet.levels_lost:
        level = max(0, _level_to_come(game, unit) - lost)
        yield f"crippled: falls to level {level}, rank {rank(level)}"
    if lost := after.health_lost - mage.sheet.health_lost:
        yield f"loses {lost} HEA to the Blaster System"
    if after.cartridges_spent:
        yield f"{counted(after.cartridges_spent, 'cartridge')} spent"
    if after.devices_shattered:
        yield "Device shattered" if after.devices_shattered == 1 else "both Devices shattered"
    yield from statuses.MODIFIERS.left_behind(game, unit)


def _is_raised(game: Game, unit: int) -> bool:
    """A Living Program comes back for as long as its source lasts."""
    bond = game.world.find(unit, Bond)
    is_program = mage_at(game, unit).sheet.species is Species.LIVING_PROGRAM
    return is_program and bond is not None and not mage_at(game, bond.master).boxes.dead


def _level_to_come(game: Game, unit: int) -> int:
    """Before its own loss. A companion's level follows its master's, which may have fallen too."""
    mage, bond = mage_at(game, unit), game.world.find(unit, Bond)
    if bond is None or (master := survivor(game, bond.master)) is None:
        return mage.own_level()
    return Mage(mage.build, (), mage.boxes, mage.gear, master=build_of(master, mage.house)).own_level()
