"""What a unit carries out of a battle: the summary's words, and the sheet that holds the same."""

from collections.abc import Iterator
from typing import NamedTuple

from tactics.engine.game import Game
from tactics.engine.state.components import Down
from tactics.engine.text.wording import counted
from tactics.rules.nanoha import damage, statuses
from tactics.rules.nanoha.boxes import PART_NAMES, Boxes
from tactics.rules.nanoha.mage import mage_at
from tactics.rules.nanoha.sheet import NanohaSheet
from tactics.rules.nanoha.transformations import boxes_after
from tactics.rules.nanoha.vocabulary import rank


class _Lasting(NamedTuple):
    """Rest clears non-lethal damage and refills mana between battles. All this stays."""

    boxes: Boxes
    levels_lost: int
    health_lost: int
    cartridges_spent: int
    devices_shattered: int
    adult_mode: bool


def _lasting(game: Game, unit: int) -> _Lasting:
    """Forms end with the battle, but nobody is made to leave Adult Mode if its loss of boxes would cripple her."""
    mage = mage_at(game, unit)
    build, gear = mage.build, mage.gear
    as_a_child = boxes_after(mage, statuses.ADULT) if statuses.ADULT in mage.has else mage.boxes
    stays_adult = as_a_child.crippled and as_a_child.total < mage.boxes.total
    boxes = mage.boxes if stays_adult else as_a_child
    crippled = not build.machine and damage.was_crippled(game, unit, boxes)
    return _Lasting(
        boxes,
        min(mage.own_level(), mage.house.crippled_levels * crippled),
        min(gear.blaster_uses, build.scores_without(mage.lifted).health - 1),
        max(0, mage.house.cartridges - gear.cartridges) * ("cartridge system" in mage.perks),
        min(gear.device + (statuses.SHATTERED in mage.has), len(build.devices)),
        stays_adult,
    )


def _is_dead(game: Game, unit: int) -> bool:
    down = game.world.find(unit, Down)
    return game.world.get(unit, Boxes).dead or (down is not None and down.state == statuses.DISSIPATED)


def aftermath(game: Game, unit: int) -> Iterator[str]:
    if _is_dead(game, unit):
        return
    mage, lasting = mage_at(game, unit), _lasting(game, unit)
    if wounds := lasting.boxes.wounds:
        yield f"wounded ({', '.join(PART_NAMES[wound[0]] for wound in wounds)})"
    if lasting.adult_mode:
        yield "stays in Adult Mode, as the wounds are too many for a child"
    if lasting.levels_lost:
        level = mage.own_level() - lasting.levels_lost
        yield f"crippled: falls to level {level}, rank {rank(level)}"
    if lasting.health_lost:
        yield f"loses {lasting.health_lost} HEA to the Blaster System"
    if lasting.cartridges_spent:
        yield f"{counted(lasting.cartridges_spent, 'cartridge')} spent"
    if lasting.devices_shattered:
        yield "Device shattered" if lasting.devices_shattered == 1 else "both Devices shattered"
    yield from statuses.MODIFIERS.left_behind(game, unit)


def survivor(game: Game, unit: int) -> NanohaSheet | None:
    if _is_dead(game, unit):
        return None
    sheet, lasting = game.world.get(unit, NanohaSheet), _lasting(game, unit)
    carried = {
        "wounds": lasting.boxes.wounds,
        "levels_lost": sheet.levels_lost + lasting.levels_lost,
        "health_lost": sheet.health_lost + lasting.health_lost,
        "cartridges_spent": lasting.cartridges_spent,
        "devices_shattered": lasting.devices_shattered,
        "adult_mode": lasting.adult_mode,
    }
    return sheet.changed({**carried, "nonlethal": 0, "injury": 0, "master": None})
