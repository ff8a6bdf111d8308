"""What a unit carries out of a battle: the summary's words, and the sheet that holds the same."""

from collections.abc import Iterator

from tactics.engine.game import Game
from tactics.rules.nanoha import statuses
from tactics.rules.nanoha.boxes import PART_NAMES, Boxes
from tactics.rules.nanoha.mage import build_at, fresh, mage_at
from tactics.rules.nanoha.sheet import NanohaSheet
from tactics.rules.nanoha.vocabulary import rank


def levels_lost(game: Game, unit: int) -> int:
    """To wounds that became crippling in this battle."""
    build, boxes = build_at(game, unit), game.world.get(unit, Boxes)
    crippled_now = boxes.crippled and not fresh(build).boxes.crippled and not build.machine
    return min(build.level, build.house.crippled_levels * crippled_now)


def aftermath(game: Game, unit: int) -> Iterator[str]:
    mage = mage_at(game, unit)
    if mage.boxes.dead:
        return
    if mage.boxes.wounds:
        yield f"wounded ({', '.join(PART_NAMES[wound[0]] for wound in mage.boxes.wounds)})"
    if lost := levels_lost(game, unit):
        level = mage.build.level - lost
        yield f"crippled: falls to level {level}, rank {rank(level)}"
    if mage.gear.blaster_uses:
        yield f"loses {mage.gear.blaster_uses} HEA to the Blaster System"
    if statuses.SHATTERED in mage.has:
        yield "Device shattered"


def survivor(game: Game, unit: int) -> NanohaSheet:
    """Rest clears non-lethal damage between battles; wounds and lost levels stay."""
    mage = mage_at(game, unit)
    sheet, burnt = mage.sheet, mage.gear.blaster_uses
    size = mage.build.boxes(max(1, mage.build.scores.health - burnt))
    lasting = {
        "wounds": mage.boxes.wounds[: size - 1],
        "levels_lost": sheet.levels_lost + levels_lost(game, unit),
        "health_lost": sheet.health_lost + burnt,
    }
    return sheet.changed({**lasting, "nonlethal": 0, "injury": 0, "master": None})
