"""The rules that refuse a build, and the one that only warns."""

from collections import Counter
from collections.abc import Iterator

from tactics.authoring import book_named, fold, unknown
from tactics.rules.nanoha.build import HIGHEST_SCORE, Build, build_of
from tactics.rules.nanoha.house import House
from tactics.rules.nanoha.mage import fresh
from tactics.rules.nanoha.perks import PERKS
from tactics.rules.nanoha.sheet import NanohaSheet, Spell
from tactics.rules.nanoha.vocabulary import (
    MAGICAL_BEINGS,
    SPECIES_BONUSES,
    SYSTEM_DEVICES,
    Attribute,
    Device,
    MagicSystem,
    Species,
    SpellType,
)

NO_TRUE_DEVICE = (Device.NONE, Device.EQUIPMENT)


def faults(sheet: NanohaSheet, house: House) -> Iterator[str]:
    build = build_of(sheet, house)
    yield from _scores(build)
    yield from _perks(build)
    yield from _equipment(build)
    yield from _injuries(build)
    for spell in sheet.spells:
        yield from (f'spell "{spell.name}": {fault}' for fault in _spell(build, spell))
    for field, named in (("spells", sheet.spells), ("weapons", sheet.weapons), ("device_modes", sheet.device_modes)):
        yield from _repeated(field, [each.name for each in named])
    yield from _repeated("jacket_forms", [jacket.name for jacket in build.jackets])
    if sum(spell.inherent for spell in sheet.spells) > build.perks["inherent skill"]:
        yield "spells: each inherent one requires an Inherent Skill perk"
    if sheet.master and sheet.species not in MAGICAL_BEINGS:
        yield "master: only a familiar, a Unison Device or a Living Program has one"


def warnings(sheet: NanohaSheet, house: House) -> Iterator[str]:
    build = build_of(sheet, house)
    if build.points_spent > build.budget:
        yield f"spends {build.points_spent} CP, over the budget of {build.budget}"


def spell_shortfall(build: Build, spell: Spell, level: int, processing: int) -> str:
    """What a caster of this level and PRO lacks for a spell."""
    house = build.house
    level += house.specialization_levels * (spell.type is build.sheet.specialization)
    needed = max(spell.min_level, house.cure_level if spell.cures else 0)
    if level < needed:
        return f"needs level {needed}"
    return f"needs PRO {spell.min_pro}" if processing < spell.min_pro else ""


def _repeated(field: str, names: list[str]) -> Iterator[str]:
    counts = Counter(map(fold, names))
    yield from dict.fromkeys(f'{field}: two are named "{name}"' for name in names if counts[fold(name)] > 1)


def _scores(build: Build) -> Iterator[str]:
    sheet = build.sheet
    for attribute in Attribute:
        score = getattr(sheet, attribute)
        if score > HIGHEST_SCORE:
            yield f"{attribute}: a score cannot be raised above {HIGHEST_SCORE}"
        elif not score and attribute is not Attribute.POWER:
            yield f"{attribute}: a score cannot be reduced below 1"
    if not sheet.power and not build.machine and "no linker core" not in build.perks:
        yield "power: a score cannot be reduced below 1, except with No Linker Core"
    if sum(getattr(sheet, attribute) == HIGHEST_SCORE for attribute in Attribute) > 1:
        yield f"only one score may be raised to {HIGHEST_SCORE}"
    choices = SPECIES_BONUSES.get(sheet.species, ())
    if sheet.species_bonus and sheet.species_bonus not in choices:
        yield f"species_bonus: {sheet.species} " + (f"takes {' or '.join(choices)}" if choices else "has none")


def _perks(build: Build) -> Iterator[str]:
    for name, count in Counter(build.sheet.perks).items():
        if count > 1 and not PERKS[name].repeats:
            yield f"perks: {name.title()} can be taken only once"
    for name in build.perks:
        perk = PERKS[name]
        if perk.requires and perk.requires not in build.perks:
            yield f"perks: {name.title()} requires {perk.requires.title()}"
        if perk.needs_device and build.devices[0] in NO_TRUE_DEVICE:
            yield f"perks: {name.title()} requires a Device"
    if "cartridge system" in build.perks and build.devices[0] is Device.NONE:
        yield "perks: Cartridge System requires a Device or Device-like equipment"
    if "inherent skill" in build.perks and build.sheet.species is not Species.CYBORG:
        yield "perks: Inherent Skill is only for a Combat Cyborg"
    if "device: unison" in build.perks and build.sheet.system not in (MagicSystem.ANCIENT_BELKA, MagicSystem.SPECIAL):
        yield "perks: a Unison Device is used only in the Ancient Belka system"


def _equipment(build: Build) -> Iterator[str]:
    sheet = build.sheet
    allowed = SYSTEM_DEVICES[sheet.system]
    for device in build.devices:
        if device not in (*allowed, *NO_TRUE_DEVICE):
            yield f"device: {sheet.system.title()} uses no {device.title()} Device, only {', '.join(allowed)}"
    if any(device not in build.devices for device in build.named_devices):
        yield "device: one more requires Second Device, and two is the most"
    for jacket in map(build.armor, filter(None, (sheet.jacket, *sheet.jacket_forms))):
        if jacket.lethal > jacket.nonlethal:
            yield f'jacket "{jacket.name}": lethal protection cannot be higher than non-lethal protection'


def _injuries(build: Build) -> Iterator[str]:
    sheet, boxes = build.sheet, fresh(build).boxes.total
    checked = len(sheet.wounds) + sheet.non_lethal
    if len(sheet.wounds) >= boxes:
        yield f"wounds: {len(sheet.wounds)} in {boxes} boxes would be death"
    elif checked > boxes:
        yield f"nonlethal: with the wounds, that is {checked} of only {boxes} boxes"
    if 0 < sheet.injury < checked:
        yield f"injury: it counts every checked box, so with wounds and nonlethal it is at least {checked}"


def _spell(build: Build, spell: Spell) -> Iterator[str]:
    if not build.scores.power and not spell.inherent:
        yield "with no Linker Core (POW 0) no magic can be cast"
    # A companion's level comes from its master, so its spells are checked as they are cast.
    if build.sheet.species not in (Species.FAMILIAR, Species.UNISON_DEVICE) and (
        shortfall := spell_shortfall(build, spell, build.sheet.level, build.scores.processing)
    ):
        yield shortfall
    if spell.guided and spell.type is not SpellType.SHOOTING:
        yield "only a shooting spell can be guided"
    if spell.high_spread and spell.type is not SpellType.BOMBARDMENT:
        yield "only a bombardment has spread"
    if spell.type is SpellType.SUMMONING:
        roster = book_named("nanoha").roster
        if "summoning magic" not in build.perks:
            yield "requires the Summoning Magic perk"
        if spell.summons is None:
            yield 'needs "summons", the name of a roster sheet'
        elif fold(spell.summons) not in map(fold, roster):
            yield unknown("sheet", spell.summons, roster)
