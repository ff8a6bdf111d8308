"""What the end of a round brings: mana, less all that it sustains, and the Blaster System's toll."""

from dataclasses import replace

from tactics.engine.game import Game
from tactics.rules.nanoha import companions, damage, mana, statuses
from tactics.rules.nanoha.components import Bond, Gear, Injury
from tactics.rules.nanoha.mage import mage_at
from tactics.rules.nanoha.vocabulary import Species

BLASTER_ROUNDS = 5


def pay(game: Game, unit: int) -> None:
    if mana.owner(game, unit) == unit and mana.pool(game, unit):
        _refill_mana(game, unit)
    if game.conditions.has(unit, statuses.BLASTER):
        _burn(game, unit)


def _upkeep(game: Game, unit: int) -> int:
    """The mana that leaves a unit's own pool each round."""
    mage = mage_at(game, unit)
    house, stands = mage.house, game.units.stands
    cost = (mage.jacket.upkeep if mage.jacket else 0) + house.full_drive_upkeep * (statuses.FULL_DRIVE in mage.has)
    cost += house.summon_upkeep * len(companions.summoned_by(game, unit))
    for species in (Species.FAMILIAR, Species.UNISON_DEVICE) if game.world.each(Bond) else ():
        for other in filter(stands, companions.dependents(game, unit, species)):
            cost += house.companion_upkeep * (not game.conditions.has(other, statuses.COMPRESSED))
            cost += _upkeep(game, other) if species is Species.FAMILIAR else 0
    return cost


def regain(game: Game, unit: int) -> int:
    """The change in a unit's own pool each round."""
    mage = mage_at(game, unit)
    return mage.house.regain_per_power * mage.unboosted.power - _upkeep(game, unit)


def _refill_mana(game: Game, unit: int) -> None:
    balance = mana.left(game, unit) + regain(game, unit)
    if balance < 0:
        game.log(f"{game.name(unit)} cannot pay the upkeep.", unit)
        game.conditions.remove(unit, statuses.FULL_DRIVE)
        for creature in companions.summoned_by(game, unit).values():
            companions.dismiss(game, creature, "dismissed")
    mana.set_to(game, unit, balance)


def _burn(game: Game, unit: int) -> None:
    gear = game.world.get(unit, Gear)
    game.world.set(unit, replace(gear, blaster_rounds=gear.blaster_rounds + 1))
    if (gear.blaster_rounds + 1) % BLASTER_ROUNDS == 0:
        game.log(f"Five rounds of the Blaster System tear at {game.name(unit)}.", unit)
        damage.hurt(game, unit, Injury(1))
