"""What the screen shows: a sheet's facts, a unit's gauges and badges, and the marks that spells leave on the board."""

from collections.abc import Iterator
from itertools import cycle, islice

from tactics.authoring import (
    COMPASS,
    BlowToCome,
    Cell,
    Fact,
    Game,
    Gauge,
    Initiative,
    Mark,
    Point,
    altitudes_within,
    burst,
    signed,
    total,
)
from tactics.rules.nanoha import amf, attacks, mana, ties, turns
from tactics.rules.nanoha.boxes import LEG, Boxes
from tactics.rules.nanoha.build import build_of
from tactics.rules.nanoha.components import Bond, ChosenDefense, HeldHarm, LongCast, Pursuit
from tactics.rules.nanoha.house import House
from tactics.rules.nanoha.mage import Mage, fresh, mage_at
from tactics.rules.nanoha.perks import DEVICE_PERKS, PERKS
from tactics.rules.nanoha.sheet import NanohaSheet
from tactics.rules.nanoha.statuses import MODIFIERS
from tactics.rules.nanoha.vocabulary import Attribute, SpellType, rank
from tactics.rules.nanoha.wording import jacket_summary, technique_summary

_TYPICAL_BOXES = 11


def gauges(game: Game, unit: int) -> Iterator[Gauge]:
    mage = mage_at(game, unit)
    yield Gauge("Health", mage.boxes.unchecked, mage.boxes.total, boxes=mage.boxes.drawn(), key=mage.boxes.key())
    if pool := mana.pool(game, unit):
        yield Gauge("Mana", mana.left(game, unit), pool)
    if "cartridge system" in mage.perks:
        yield Gauge("Cartridges", mage.gear.cartridges, mage.house.cartridges, pips=True)


def penalty_badges(mage: Mage) -> Iterator[str]:
    general = total(mage.penalties())
    amounts = {
        "all checks": general,
        "combat": total(mage.penalties(combat=True)) - general,
        "concentration": total(mage.penalties(casting=True)) - general,
        "magic": total(mage.penalties(magic=True)) - general if mage.pool else 0,
        "ground move": -mage.house.leg_penalty * mage.boxes.count(LEG),
    }
    return (f"{signed(amount)} {what}" for what, amount in amounts.items() if amount)


def badges(game: Game, unit: int) -> Iterator[str]:
    if not game.units.stands(unit):
        return
    mage, world = mage_at(game, unit), game.world
    if chosen := world.find(unit, ChosenDefense):
        yield f"{chosen.defense.title()} this round"
    if mage.jacket:
        yield f"Jacket {mage.jacket.lethal}/{mage.jacket.nonlethal}"
    if 0 < mage.gear.mode <= len(mage.sheet.device_modes):
        yield mage.sheet.device_modes[mage.gear.mode - 1].name
    present = {
        "in an AMF": mage.jammed and mage.pool,
        "worn out" if mage.boxes.unchecked else "critical": mage.boxes.worn_out,
        "pursued": attacks.shots_after(game, unit),
        ties.to_come(game, unit): unit in world.each(HeldHarm),
    }
    yield from (badge for badge, shown in present.items() if shown)
    yield from penalty_badges(mage)


def modifiers(game: Game, unit: int) -> Iterator[str]:
    """A long cast is listed with the conditions, so that a preview gives the chance that a blow breaks it."""
    if (cast := game.world.find(unit, LongCast)) and game.units.stands(unit):
        technique = mage_at(game, unit).techniques.get(cast.command.action)
        yield f"casting {technique.name if technique else 'a spell'}"
    yield from MODIFIERS.in_words(game, unit)


def known_fields(game: Game, unit: int) -> dict[str, object]:
    return {} if game.world.find(unit, Bond) else {"master": None}


def describe(game: Game, unit: int) -> Iterator[Fact]:
    yield from _facts(mage_at(game, unit))
    section = "In this battle"
    yield Fact("Initiative", str(game.world.get(unit, Initiative).roll), section)
    if bond := game.world.find(unit, Bond):
        yield Fact("Master", game.name(bond.master), section)
    if mana.pool(game, unit):
        yield Fact("Mana a round", signed(turns.regain(game, mana.owner(game, unit))), section)
    boxes = game.world.get(unit, Boxes)
    if boxes.unchecked < boxes.total:
        yield Fact("Boxes", "".join(f"[{box or ' '}]" for box in boxes.drawn()), section)


def marks(game: Game) -> Iterator[Mark]:
    standing, world = game.units.standing(), game.world
    yield from amf.marks(game)
    for unit, cast in world.each(LongCast).items():
        if unit in standing:
            yield from _cast_marks(game, unit, cast)
    for unit, pursuit in world.each(Pursuit).items():
        for index, shot in enumerate(pursuit.shots):
            if unit in standing and shot.target in standing:
                label = f"{game.name(unit)}'s guided shot after {game.name(shot.target)} ({shot.rounds_left} rounds)"
                yield Mark(label, (_beside(game, standing[shot.target], index),), "*", unit)
    for unit in world.each(HeldHarm):
        if unit in standing:
            yield Mark(f"{ties.to_come(game, unit)} for {game.name(unit)}", (standing[unit].cell,), "=")


def _beside(game: Game, point: Point, index: int) -> Cell:
    around = [(point.x + dx, point.y + dy) for dx, dy in COMPASS]
    free = (cell for cell in around if not game.grid.is_solid(Point(*cell, point.z)) and not game.units.in_column(cell))
    return next(islice(cycle(free), index, None), point.cell)


def _cast_marks(game: Game, unit: int, cast: LongCast) -> Iterator[Mark]:
    mage, command = mage_at(game, unit), cast.command
    technique = mage.techniques.get(command.action)
    if technique is None:
        return
    label, blow = f"{game.name(unit)} is casting {technique.name}", BlowToCome(command, cast.actions_left)
    if command.at and technique.type is SpellType.AREA:
        radius = technique.spell.radius
        danger = min(1.0, (technique.damage + mage.scores.power // mage.house.damage_divisor) / _TYPICAL_BOXES)
        cells, altitudes = burst(game.grid, command.at, radius), altitudes_within(command.at, radius)
        yield Mark(label, cells, "!", unit, danger, altitudes=altitudes, blow=blow)
    elif at := game.units.standing().get(command.targets[0] if command.targets else unit):
        yield Mark(label, (at.cell,), "!", unit, blow=blow)


def facts(sheet: NanohaSheet, house: House) -> Iterator[Fact]:
    return _facts(fresh(build_of(sheet, house)))


def _facts(mage: Mage) -> Iterator[Fact]:
    sheet, build = mage.sheet, mage.build
    section = "Character"
    yield Fact("Species", sheet.species.title(), section)
    yield Fact("Level", f"{mage.level}, rank {rank(mage.level)}", section)
    yield Fact("Scores", "  ".join(f"{a.short} {n}" for a, n in zip(Attribute, mage.scores, strict=True)), section)
    yield Fact("CP", f"{build.budget} ({build.points_spent} spent)", section)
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
    for each in mage.techniques.values():
        price = f"; {mage.cost(each)} mana" * each.magic + f", {each.actions} actions" * (each.actions > 1)
        yield Fact(each.name, technique_summary(each) + price, "Spells" if each.type else "Weapons")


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
