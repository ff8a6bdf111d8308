"""What a unit has in hand and has left: its weapon, crystals, potions and the wear on its armor."""

from dataclasses import replace

from tactics.engine.game import Game
from tactics.engine.state.tags import component
from tactics.engine.systems.conditions import Condition
from tactics.engine.text.names import Named
from tactics.rules.aiogara.gear import Armor, Weapon
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.magic import Potion
from tactics.rules.aiogara.sheet import EMPTY_HANDED, Character
from tactics.rules.aiogara.statuses import CRIPPLED


class Flask(Named):
    STOWED = "stowed"
    PREPARED = "prepared"
    EMPTY = "empty"


@component("aiogara.kit")
class Kit:
    held: str = EMPTY_HANDED
    """A key of the sheet's `arms`."""
    crystals: tuple[int, ...] = ()
    flasks: tuple[Flask, ...] = ()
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
    old, kit = game.world.find(unit, Issued) or Issued(), game.world.find(unit, Kit) or Kit()
    new = Issued((sheet.weapon, *sheet.spare_weapons), sheet.crystals, sheet.potions, sheet.worn)
    if new.weapons != old.weapons:
        kit = replace(kit, held=next(iter(sheet.arms)) if sheet.weapon else EMPTY_HANDED)
    if new.crystals != old.crystals:
        kit = replace(kit, crystals=new.crystals)
    if new.potions != old.potions:
        kit = replace(kit, flasks=tuple(Flask.PREPARED if each.prepared else Flask.STOWED for each in new.potions))
    game.world.set(unit, kit)
    game.world.set(unit, new)
    if new.armor != old.armor:
        armor = new.armor or Armor()
        set_crippled(game, unit, armor.crippled or armor.wear >= armor.lasts(game.house(House)), armor.wear)


def held_weapon(game: Game, unit: int) -> Weapon:
    return game.world.get(unit, Character).arms[game.world.get(unit, Kit).held]


def paying_crystal(crystals: tuple[int, ...], charges: int) -> int | None:
    """The index of the smallest crystal that can pay the whole cost."""
    able = [(left, index) for index, left in enumerate(crystals) if left >= charges]
    return min(able)[1] if able else None


def draw_charges(game: Game, unit: int, charges: int) -> None:
    kit = game.world.get(unit, Kit)
    payer = paying_crystal(kit.crystals, charges)
    crystals = tuple(left - charges * (index == payer) for index, left in enumerate(kit.crystals))
    game.world.set(unit, replace(kit, crystals=crystals))


def set_crippled(game: Game, unit: int, crippled: bool, wear: int = 0) -> None:
    game.world.set(unit, replace(game.world.get(unit, Kit), wear=wear))
    if crippled:
        game.conditions.attach(unit, Condition(CRIPPLED))
    else:
        game.conditions.remove(unit, CRIPPLED)


def wear_armor(game: Game, unit: int) -> None:
    """Count a blow that the unit's armor stopped or lessened."""
    armor, house = game.world.get(unit, Character).worn, game.house(House)
    if armor is None or game.conditions.has(unit, CRIPPLED):
        return
    wear = game.world.get(unit, Kit).wear + 1
    crippled = wear >= armor.lasts(house)
    set_crippled(game, unit, crippled, wear)
    if crippled:
        game.log(f"{game.name(unit)}'s armor is crippled: rating {armor.rating} → {armor.rated(house, True)}.", unit)


def carried_away(game: Game, unit: int, sheet: Character) -> Character:
    """The sheet with the unit's gear as the battle has left it."""
    kit = game.world.get(unit, Kit)
    potions = [
        potion.plain() | {"prepared": flask is Flask.PREPARED}
        for potion, flask in zip(sheet.potions, kit.flasks, strict=True)
        if flask is not Flask.EMPTY
    ]
    armor = {"armor": {"wear": kit.wear, "crippled": game.conditions.has(unit, CRIPPLED)}} if sheet.worn else {}
    return sheet.changed({"crystals": kit.crystals, "potions": potions, **armor})
