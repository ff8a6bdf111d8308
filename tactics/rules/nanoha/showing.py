"""A unit's gauges and badges, and the marks that spells leave on the board."""

from collections.abc import Iterator

from tactics.engine.board.areas import burst
from tactics.engine.board.cells import COMPASS, Cell, Point
from tactics.engine.game import Game
from tactics.engine.rulebook.presentation import Fact, Gauge, Mark, altitudes_within
from tactics.engine.text.wording import signed
from tactics.rules.nanoha import attacks, facts, mana, rounds, state, ties
from tactics.rules.nanoha.boxes import LEG, PART_NAMES, Boxes
from tactics.rules.nanoha.checks import total
from tactics.rules.nanoha.mage import Jammer, Mage, build_at, mage_at
from tactics.rules.nanoha.state import Bond, Casting, HeldHarm, Initiative, Pursuit, Stance
from tactics.rules.nanoha.words import SpellType, rank

_AMF_DANGER = 0.05
_TYPICAL_BOXES = 11


def gauges(game: Game, unit: int) -> Iterator[Gauge]:
    mage = mage_at(game, unit)
    yield Gauge("Health", mage.boxes.unchecked, mage.boxes.total, boxes=mage.boxes.drawn())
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
    if cast := world.find(unit, Casting):
        art = mage.arts.get(cast.command.action)
        yield f"casting {art.name if art else 'a spell'}"
    if stance := world.find(unit, Stance):
        yield f"{stance.defense.title()} this round"
    if mage.jacket:
        yield f"Jacket {mage.jacket.lethal}/{mage.jacket.nonlethal}"
    if 0 < mage.gear.mode <= len(mage.sheet.device_modes):
        yield mage.sheet.device_modes[mage.gear.mode - 1].name
    present = {
        "in an AMF": mage.jammed and mage.pool,
        "worn out" if mage.boxes.unchecked else "critical": mage.boxes.worn_out,
        "pursued": attacks.shots_after(game, unit),
        f"{ties.held_boxes(game, unit)} damage to come": ties.held_boxes(game, unit),
    }
    yield from (badge for badge, shown in present.items() if shown)
    yield from penalty_badges(mage)


def describe(game: Game, unit: int) -> Iterator[Fact]:
    yield from facts.facts(mage_at(game, unit))
    section = "In this battle"
    yield Fact("Initiative", str(game.world.get(unit, Initiative).score), section)
    bond = game.world.find(unit, Bond)
    if bond and game.visibility.shown_to(bond.master, game.viewer):
        yield Fact("Master", game.name(bond.master), section)
    if mana.pool(game, unit):
        yield Fact("Mana a round", signed(rounds.regain(game, mana.owner(game, unit))), section)
    boxes = game.world.get(unit, Boxes)
    if boxes.unchecked < boxes.total:
        yield Fact("Boxes", "".join(f"[{box or ' '}]" for box in boxes.drawn()), section)


def levels_lost(game: Game, unit: int) -> int:
    """To wounds that became crippling in this battle."""
    build, boxes = build_at(game, unit), game.world.get(unit, Boxes)
    crippled_now = boxes.crippled and not facts.fresh(build).boxes.crippled and not build.machine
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
    if state.SHATTERED in mage.has:
        yield "Device shattered"


def marks(game: Game) -> Iterator[Mark]:
    standing, world = game.units.standing(), game.world
    for zone in game.terrain.zones.values():
        yield Mark("Anti Magilink Field", tuple(sorted(zone)), ":", danger=_AMF_DANGER)
    for unit, jammer in world.each(Jammer).items():
        if at := standing.get(unit):
            label, cells = f"{game.name(unit)}'s Anti Magilink Field", _within(game, at, jammer.radius)
            yield Mark(label, cells, ":", unit, _AMF_DANGER, game.side(unit), altitudes_within(at, jammer.radius))
    for unit, cast in world.each(Casting).items():
        if unit in standing:
            yield from _cast_marks(game, unit, cast)
    for unit, pursuit in world.each(Pursuit).items():
        for index, shot in enumerate(pursuit.shots):
            if unit in standing and shot.target in standing:
                label = f"{game.name(unit)}'s guided shot after {game.name(shot.target)} ({shot.rounds_left} rounds)"
                yield Mark(label, (_beside(game, standing[shot.target], index),), "*", unit)
    for unit in world.each(HeldHarm):
        if unit in standing:
            yield Mark(
                f"{ties.held_boxes(game, unit)} damage to come for {game.name(unit)}", (standing[unit].cell,), "="
            )


def _within(game: Game, centre: Point, radius: int) -> tuple[Cell, ...]:
    """Unlike a blast, a field goes through walls."""
    grid = game.grid
    xs = range(max(0, centre.x - radius), min(grid.width, centre.x + radius + 1))
    ys = range(max(0, centre.y - radius), min(grid.height, centre.y + radius + 1))
    return tuple((x, y) for y in ys for x in xs if grid.in_range(centre, Point(x, y, centre.z), radius))


def _beside(game: Game, point: Point, index: int) -> Cell:
    around = [(point.x + dx, point.y + dy) for dx, dy in COMPASS]
    free = [cell for cell in around if not game.grid.is_solid(Point(*cell, point.z)) and not game.units.in_column(cell)]
    return free[index % len(free)] if free else point.cell


def _cast_marks(game: Game, unit: int, cast: Casting) -> Iterator[Mark]:
    mage, command = mage_at(game, unit), cast.command
    art = mage.arts.get(command.action)
    if art is None:
        return
    label = f"{game.name(unit)} is casting {art.name}"
    if command.at and art.type is SpellType.AREA:
        radius = art.spell.radius
        danger = min(1.0, (art.damage + mage.scores.power // mage.house.damage_divisor) / _TYPICAL_BOXES)
        yield Mark(
            label,
            burst(game.grid, command.at, radius),
            "!",
            unit,
            danger,
            altitudes=altitudes_within(command.at, radius),
        )
    elif at := game.units.standing().get(command.targets[0] if command.targets else unit):
        yield Mark(label, (at.cell,), "!", unit)
