"""Setting up, initiative, surprise, and what happens as each round and each slot begins."""

from dataclasses import replace

from tactics.engine.game import Game
from tactics.engine.systems.conditions import Condition, Moment, Until
from tactics.engine.systems.uses import Per
from tactics.rules.nanoha import attacks, captures, casting, companions, injuries, mana, state
from tactics.rules.nanoha.boxes import Boxes
from tactics.rules.nanoha.checks import SIDES, check, detail, rolled, total
from tactics.rules.nanoha.mage import Jammer, build_at, mage_at
from tactics.rules.nanoha.state import Casting, Gear, Harm, Initiative, Mana, Stance
from tactics.rules.nanoha.words import Species

BLASTER_ROUNDS = 5
_ROUND_BEGUN = "round begun"


def enlist(game: Game, unit: int) -> None:
    build = build_at(game, unit)
    sheet, world = build.sheet, game.world
    injuries.set_boxes(game, unit, Boxes(build.boxes(build.scores.health)).marked(sheet.non_lethal, sheet.wounds))
    world.set(unit, Gear(build.house.cartridges * ("cartridge system" in build.perks)))
    world.set(unit, Mana(mage_at(game, unit).pool))
    fit_jammer(game, unit)
    if game.timeline.turn:
        companions.bond(game, unit)
    world.set(unit, Initiative(_roll_initiative(game, unit) if sheet.initiative is None else sheet.initiative))


def fit_jammer(game: Game, unit: int) -> None:
    if radius := build_at(game, unit).sheet.amf:
        game.world.set(unit, Jammer(radius))
    else:
        game.world.remove(unit, Jammer)


def begin(game: Game) -> None:
    """Those who name their masters choose first."""
    for unit in sorted(game.units.everyone(), key=lambda unit: build_at(game, unit).sheet.master is None):
        companions.bond(game, unit)
        game.world.set(unit, Mana(mage_at(game, unit).pool))


def _roll_initiative(game: Game, unit: int) -> int:
    mage = mage_at(game, unit)
    terms = (*mage.reflex, *mage.penalties())
    face = game.roll_die(unit, SIDES, "initiative")
    if game.narrating:
        detail(game, unit, f"{game.name(unit)}'s initiative: {rolled(face, terms)}")
    return face + total(terms)


def surprise(game: Game, unit: int) -> None:
    game.conditions.attach(unit, Condition(state.SURPRISED, until=Until(Moment.TURN_END)))


def ambush(game: Game, side: str) -> None:
    for unit in game.units.of_side(side):
        mage = mage_at(game, unit)
        reflex = (*mage.reflex, *mage.penalties())
        if not check(game, unit, f"{game.name(unit)}'s Reflex", reflex, ("ready", "surprised")):
            surprise(game, unit)


def upkeep(game: Game, unit: int) -> int:
    """The mana that leaves a unit's own pool each round."""
    mage = mage_at(game, unit)
    house, stands = mage.house, game.units.stands
    cost = (mage.jacket.upkeep if mage.jacket else 0) + house.full_drive_upkeep * (state.FULL_DRIVE in mage.has)
    cost += house.summon_upkeep * len(companions.summoned_by(game, unit))
    for species in (Species.FAMILIAR, Species.UNISON_DEVICE) if game.world.each(state.Bond) else ():
        for other in filter(stands, companions.dependents(game, unit, species)):
            cost += house.companion_upkeep * (not game.conditions.has(other, state.COMPRESSED))
            cost += upkeep(game, other) if species is Species.FAMILIAR else 0
    return cost


def regain(game: Game, unit: int) -> int:
    """The change in a unit's own pool each round."""
    mage = mage_at(game, unit)
    return mage.house.regain_per_power * mage.unboosted.power - upkeep(game, unit)


def turn_ended(game: Game) -> None:
    for unit in game.world.each(Stance):
        game.world.remove(unit, Stance)
    for unit in game.units.standing():
        if mana.owner(game, unit) == unit and mana.pool(game, unit):
            _refill(game, unit)
        if game.conditions.has(unit, state.BLASTER):
            _burn(game, unit)


def _refill(game: Game, unit: int) -> None:
    balance = mana.left(game, unit) + regain(game, unit)
    if balance < 0:
        game.log(f"{game.name(unit)} cannot pay the upkeep.", unit)
        game.conditions.remove(unit, state.FULL_DRIVE)
        for creature in companions.summoned_by(game, unit).values():
            companions.dismiss(game, creature, "dismissed")
    mana.set_to(game, unit, balance)


def _burn(game: Game, unit: int) -> None:
    gear = game.world.get(unit, Gear)
    game.world.set(unit, replace(gear, blaster_rounds=gear.blaster_rounds + 1))
    if (gear.blaster_rounds + 1) % BLASTER_ROUNDS == 0:
        game.log(f"Five rounds of the Blaster System tear at {game.name(unit)}.", unit)
        injuries.hurt(game, unit, Harm(1))


def slot_began(game: Game, unit: int) -> None:
    if not game.uses.count(unit, _ROUND_BEGUN):
        game.uses.spend(unit, _ROUND_BEGUN, Per.TURN)
        captures.struggle(game, unit)
        attacks.pursue(game, unit)
    if game.conditions.has(unit, state.PARALYZED):
        game.log(f"{game.name(unit)} is paralyzed, and loses the action.", unit)
        game.timeline.finish(unit)
    elif cast := game.world.find(unit, Casting):
        casting.go_on(game, unit, cast)
