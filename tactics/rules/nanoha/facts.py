"""A sheet in words."""

from collections.abc import Iterator

from tactics.engine.rulebook.presentation import Fact
from tactics.engine.text.wording import signed
from tactics.rules.nanoha.arts import Art
from tactics.rules.nanoha.boxes import Boxes
from tactics.rules.nanoha.build import Armor, Build
from tactics.rules.nanoha.mage import Mage
from tactics.rules.nanoha.perks import DEVICE_PERKS, PERKS
from tactics.rules.nanoha.state import Gear
from tactics.rules.nanoha.words import Attribute, SpellType, rank


def jacket_summary(jacket: Armor) -> str:
    parts = [f"speed {signed(jacket.speed)}"] * bool(jacket.speed)
    parts += [f"lethal {jacket.lethal}", f"non-lethal {jacket.nonlethal}"]
    return ", ".join(parts + [f"{jacket.upkeep} mana a round"] * bool(jacket.upkeep))


def art_summary(art: Art) -> str:
    spell = art.spell
    traits = {
        f"damage {art.damage}": art.attack and not art.harmless,
        f"heals {spell.amount}": art.type is SpellType.HEALING,
        f"cures {spell.cures}": spell.cures,
        f"+{spell.amount} {spell.raises}": art.type is SpellType.INCREASE,
        f"calls {spell.summons}": spell.summons,
        f"range {art.range}": art.attack or art.type in (SpellType.HEALING, SpellType.INCREASE, SpellType.DECLINE),
        f"radius {spell.radius}": art.type is SpellType.AREA,
        str(spell.element): spell.element,
        "lethal": spell.lethal,
        "guided": spell.guided,
        "too wide to Evade": spell.high_spread,
        "disruptor": spell.disruptor,
        "anti-magic": spell.anti_magic,
        "inherent": spell.inherent,
        f"pushes {spell.push}": spell.push,
        f"wounds its caster {spell.wounds}": spell.wounds,
    }
    return ", ".join([art.type or "physical", *(trait for trait, present in traits.items() if present)])


def fresh(build: Build) -> Mage:
    """The character outside any battle."""
    boxes = Boxes(build.boxes(build.scores.health)).marked(build.sheet.non_lethal, build.sheet.wounds)
    return Mage(build, (), boxes, Gear())


def facts(mage: Mage) -> Iterator[Fact]:
    sheet, build = mage.sheet, mage.build
    section = "Character"
    yield Fact("Species", sheet.species.title(), section)
    yield Fact("Level", f"{mage.level}, rank {rank(mage.level)}", section)
    yield Fact("Scores", "  ".join(f"{a.short} {n}" for a, n in zip(Attribute, mage.scores, strict=True)), section)
    yield Fact("CP spent", f"{build.points_spent} of {build.budget}", section)
    walk, fly = mage.moves
    yield Fact("Move", f"{walk}" + (f", flies {fly} ({build.flight.title()})" if build.flight else ""), section)
    yield Fact("Boxes", str(mage.boxes.total), section)
    if sheet.amf:
        yield Fact("AMF", f"radius {sheet.amf}", section)
    yield from _magic(mage)
    for name, count in mage.perks.items():
        perk = PERKS[name]
        if name not in DEVICE_PERKS.values() and not any(PERKS[other].replaces == name for other in mage.perks):
            label = name.title().replace("Amf", "AMF") + (f" ×{count}" if count > 1 else "")
            yield Fact(label, perk.effect.replace("`", "") or "No effect in a fight.", "Perks")
    for art in mage.arts.values():
        price = f"; {mage.cost(art)} mana" * art.magic + f", {art.actions} actions" * (art.actions > 1)
        yield Fact(art.name, art_summary(art) + price, "Spells" if art.type else "Weapons")


def _magic(mage: Mage) -> Iterator[Fact]:
    sheet, build, section = mage.sheet, mage.build, "Magic"
    if not build.machine:
        yield Fact("Device", " and ".join(map(str.title, build.devices)), section)
    if not mage.pool:
        return
    specialty = f", specialized in {sheet.specialization}" if sheet.specialization else ""
    yield Fact("System", sheet.system.title() + specialty, section)
    yield Fact("Mana", str(mage.pool), section)
    yield Fact("Wards at once", str(mage.most_wards), section)
    for jacket in build.jackets:
        yield Fact(f"{jacket.name} Jacket", jacket_summary(jacket), section)
    for mode in sheet.device_modes:
        yield Fact(mode.name, f"Device mode: +{mage.house.perk_bonus} on {mode.favors} rolls", section)
