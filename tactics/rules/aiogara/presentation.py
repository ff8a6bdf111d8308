"""A unit's sheet and state, for any screen."""

from collections.abc import Iterator

from tactics.authoring import Fact, Game, Gauge, counted, health_gauge, signed
from tactics.rules.aiogara import casting, movement, support, turns, weapons
from tactics.rules.aiogara.factors import Factors, times
from tactics.rules.aiogara.gear import BARE_HANDS, Armor, ArmorClass, Weapon
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.inventory import Inventory, PotionState, held_weapon
from tactics.rules.aiogara.sheet import Character
from tactics.rules.aiogara.statuses import CRIPPLED, MODIFIERS
from tactics.rules.aiogara.trigger_distance import free_attacks_left


def facts(sheet: Character, house: House) -> Iterator[Fact]:
    crippled = bool(sheet.worn and sheet.worn.crippled)
    yield Fact("Health", str(sheet.health))
    yield Fact("Speed", str(sheet.speed))
    yield from _body(sheet, house, movement.sheet_factors(sheet, house, crippled))
    yield from _gear(sheet, house, sheet.weapon or BARE_HANDS, crippled)
    for potion in sheet.potions:
        yield Fact(potion.title, support.summary(potion.effect, potion, house), "Potions")
    yield from _magic(sheet, house, sheet.charges_left)


def describe(game: Game, unit: int) -> Iterator[Fact]:
    """The same as `facts`, with what the battle has changed."""
    sheet, house, inventory = game.world.get(unit, Character), game.house(House), game.world.get(unit, Inventory)
    speed = turns.speed(game, unit)
    change = speed - sheet.speed
    yield Fact("Speed", f"{speed} ({sheet.speed} {signed(change)})" if change else str(speed))
    yield from _body(sheet, house, movement.factors(game, unit))
    yield from _gear(sheet, house, held_weapon(game, unit), game.conditions.has(unit, CRIPPLED))
    for potion, flask in zip(sheet.potions, inventory.flasks, strict=True):
        if flask is not PotionState.EMPTY:
            yield Fact(potion.title, f"{support.summary(potion.effect, potion, house)} ({flask})", "Potions")
    yield from _magic(sheet, house, inventory.crystals)


def pace(game: Game, unit: int) -> tuple[int, int]:
    return turns.attacks_a_turn(game.world.get(unit, Character)), movement.cells(game, unit)


def gauges(game: Game, unit: int) -> Iterator[Gauge]:
    sheet, inventory = game.world.get(unit, Character), game.world.get(unit, Inventory)
    yield from health_gauge(game, unit)
    if sheet.worn and sheet.worn.rating:
        most = sheet.worn.lasts(game.house(House))
        yield Gauge("Armor lasts", 0 if game.conditions.has(unit, CRIPPLED) else most - inventory.wear, most, pips=True)
    for number, (left, most) in enumerate(zip(inventory.crystals, sheet.crystals, strict=True), 1):
        if most:
            yield Gauge(f"Crystal {number}" if len(sheet.crystals) > 1 else "Crystal", left, most, pips=True)
    if (attacks := turns.attacks_a_turn(sheet)) > 1:
        yield Gauge("Attacks", max(0, attacks - turns.spent(game, unit).attacks), attacks, pips=True)


def badges(game: Game, unit: int) -> Iterator[str]:
    sheet, weapon = game.world.get(unit, Character), held_weapon(game, unit)
    yield f"{weapon.type} ({weapon.power(game.house(House))} damage)"
    if armor := sheet.worn:
        rating = armor.rated(game.house(House), game.conditions.has(unit, CRIPPLED))
        yield f"{armor.weight} armor {rating}" + (" (counts against spells)" if armor.resists_magic else "")
    if sheet.mounted:
        yield "mounted"
    if sheet.trigger_distance:
        yield f"free attack within {sheet.trigger_distance}" + ("" if free_attacks_left(game, unit) > 0 else " (spent)")
    if PotionState.PREPARED in game.world.get(unit, Inventory).flasks:
        yield "potion prepared"


def aftermath(game: Game, unit: int) -> Iterator[str]:
    sheet, inventory = game.world.get(unit, Character), game.world.get(unit, Inventory)
    if not (health := game.health(unit)).now:
        yield "comes round with 1 health"
    elif health.now < health.most:
        yield f"{health.most - health.now} health to recover"
    if sheet.worn and game.conditions.has(unit, CRIPPLED):
        yield "armor crippled"
    elif sheet.worn and inventory.wear:
        yield f"armor worn by {counted(inventory.wear, 'blow')} of {sheet.worn.lasts(game.house(House))}"
    if spent := sum(sheet.crystals) - sum(inventory.crystals):
        yield f"{counted(spent, 'charge')} spent, {sum(inventory.crystals)} left"
    if drunk := inventory.flasks.count(PotionState.EMPTY):
        yield f"{counted(drunk, 'potion')} drunk"
    if prepared := inventory.flasks.count(PotionState.PREPARED):
        yield f"{counted(prepared, 'potion')} prepared"
    yield from MODIFIERS.left_behind(game, unit)


def _body(sheet: Character, house: House, factors: Factors) -> Iterator[Fact]:
    cells = movement.rounded(sheet.stride, factors, house.round_up_from)
    height = f"{sheet.height} ft" if sheet.height.replace(".", "").isdecimal() else sheet.height
    sums = " ".join([f"athletics {sheet.athletics:f} × {height}", *times(factors)])
    yield Fact("Move", f"{cells}{', flying' * sheet.flight} ({sums})")
    if sheet.actions:
        yield Fact("Attacks a turn", str(sheet.actions))
    yield Fact("Trigger distance", str(sheet.trigger_distance or "none"))


def _gear(sheet: Character, house: House, held: Weapon, crippled: bool) -> Iterator[Fact]:
    yield Fact(held.title, f"{weapons.summary(held, house)}; {weapons.standing(held)}", "Gear")
    for weapon in sheet.weapons_by_id.values():
        if weapon is not held and weapon is not BARE_HANDS:
            yield Fact(weapon.title, f"{weapons.summary(weapon, house)} (spare)", "Gear")
    yield Fact("Armor", _armor_text(sheet.worn, house, crippled) if sheet.worn else "none", "Gear")


def _armor_text(armor: Armor, house: House, crippled: bool) -> str:
    rating = armor.rated(house, crippled)
    make = f"{'crippled ' * crippled}{'enchanted ' * armor.enchanted}{armor.material}"
    effect = f"−{10 * rating}% damage" if armor.weight is ArmorClass.LIGHT else f"stops {rating} blows in 10"
    return f"{armor.weight} {rating}, {make}: {effect}, {'spells too' if armor.resists_magic else 'but not spells'}"


def _bonuses_label(sheet: Character) -> str:
    """Every level raises them, but a fighter may have nothing that they add to."""
    amounts = (str(getattr(effect, "amount", "")) for ability in sheet.abilities for effect in ability.effects)
    if sheet.spells or any("spell bonus" in amount.lower() for amount in amounts):
        return "Spell bonuses"
    return "Technique bonuses" * bool(sheet.combat_spells)


def _magic(sheet: Character, house: House, crystals: tuple[int, ...]) -> Iterator[Fact]:
    if crystals:
        yield Fact("Crystals", ", ".join(map(str, crystals)), "Magic")
    if sheet.specialization:
        yield Fact("Specialization", f"{', '.join(sheet.specialization)} (+{house.specialization}%)", "Magic")
    if sheet.spell_bonuses.total and (label := _bonuses_label(sheet)):
        yield Fact(label, signed(sheet.spell_bonuses.total), "Magic")
    for spell in sheet.combat_spells:
        yield Fact(spell.title, f"{casting.summary(spell)}; {counted(spell.charges, 'charge')}", "Magic")
