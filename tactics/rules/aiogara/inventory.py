"""What a unit has in hand and has left: its weapon, crystals, potions and the wear on its armor."""

from dataclasses import replace

from tactics.authoring import Condition, Game, Named, component
from tactics.rules.aiogara.gear import Armor, Weapon
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.magic import Potion
from tactics.rules.aiogara.sheet import EMPTY_HANDED, Character
from tactics.rules.aiogara.statuses import CRIPPLED

CHARGES = "charges"


class PotionState(Named):
    STOWED = "stowed"
    PREPARED = "prepared"
    EMPTY = "empty"


@component("aiogara.kit")
class Inventory:
    held: str = EMPTY_HANDED
    """A key of the sheet's `weapons_by_id`."""
    crystals: tuple[int, ...] = ()
    flasks: tuple[PotionState, ...] = ()
    """One for each potion on the sheet."""
    wear: int = 0


@component("aiogara.issued")
class Issued:
    """The gear as the sheet last listed it, so that a change to the sheet renews only what it touches."""

    weapons: tuple[Weapon | None, ...] = ()
    crystals: tuple[int, ...] = ()
    potions: tuple[Potion, ...] = ()
    armor: Armor | None = None


def issue(game: Game, unit: int) -> None:
    """Hand the unit whatever is new on its sheet."""
    sheet = game.world.get(unit, Character)
    old, inventory = game.world.find(unit, Issued) or Issued(), game.world.find(unit, Inventory) or Inventory()
    new = Issued((sheet.weapon, *sheet.spare_weapons), sheet.charges_left, sheet.potions, sheet.worn)
    if new.weapons != old.weapons:
        inventory = replace(inventory, held=next(iter(sheet.weapons_by_id)) if sheet.weapon else EMPTY_HANDED)
    if new.crystals != old.crystals:
        inventory = replace(inventory, crystals=new.crystals)
    if new.potions != old.potions:
        flasks = tuple(PotionState.PREPARED if each.prepared else PotionState.STOWED for each in new.potions)
        inventory = replace(inventory, flasks=flasks)
    game.world.set(unit, inventory)
    game.world.set(unit, new)
    if new.armor != old.armor:
        armor = new.armor or Armor()
        set_crippled(game, unit, armor.is_crippled(game.house(House)), armor.wear)


def held_weapon(game: Game, unit: int) -> Weapon:
    return game.world.get(unit, Character).weapons_by_id[game.world.get(unit, Inventory).held]


def draw_charges(game: Game, unit: int, charges: int) -> None:
    """The emptiest crystal that can pay the whole cost does."""
    inventory = game.world.get(unit, Inventory)
    able = [(left, index) for index, left in enumerate(inventory.crystals) if left >= charges]
    _, payer = min(able, default=(0, None))
    crystals = tuple(left - charges * (index == payer) for index, left in enumerate(inventory.crystals))
    game.world.set(unit, replace(inventory, crystals=crystals))


def change_charges(game: Game, unit: int, amount: int) -> None:
    """A gain fills the crystals in order. A loss that no one crystal can pay empties them in order."""
    inventory = game.world.get(unit, Inventory)
    if 0 <= -amount <= max(inventory.crystals, default=0):
        draw_charges(game, unit, -amount)
        return
    crystals = []
    for left, most in zip(inventory.crystals, game.world.get(unit, Character).crystals, strict=True):
        crystals.append(max(0, min(left + amount, most)))
        amount -= crystals[-1] - left
    game.world.set(unit, replace(inventory, crystals=tuple(crystals)))


def blows_to_cripple(game: Game, unit: int) -> int:
    """0 for a unit with no armor, or whose armor is crippled."""
    armor = game.world.get(unit, Character).worn
    if armor is None or game.conditions.has(unit, CRIPPLED):
        return 0
    return max(1, armor.lasts(game.house(House)) - game.world.get(unit, Inventory).wear)


def set_crippled(game: Game, unit: int, crippled: bool, wear: int = 0) -> None:
    game.world.set(unit, replace(game.world.get(unit, Inventory), wear=wear))
    if crippled:
        game.conditions.attach(unit, Condition(CRIPPLED))
    else:
        game.conditions.remove(unit, CRIPPLED)


def wear_armor(game: Game, unit: int) -> None:
    """Count a blow that the unit's armor stopped or lessened."""
    armor, house = game.world.get(unit, Character).worn, game.house(House)
    if armor is None or game.conditions.has(unit, CRIPPLED):
        return
    wear = game.world.get(unit, Inventory).wear + 1
    crippled = wear >= armor.lasts(house)
    set_crippled(game, unit, crippled, wear)
    if crippled:
        game.log(f"{game.name(unit)}'s armor is crippled: rating {armor.rating} → {armor.rated(house, True)}.", unit)
