"""What Aiogara gives the ability language: the parts of a turn, crystals, numbers and attacks."""

from collections.abc import Iterator

from tactics.authoring import AbilityRules, ActionEconomy, Game, Resource, Wear, counted, lack_of, spend_in_slot
from tactics.rules.aiogara import actions, advice, attacks, damage, forecasts, inventory, movement, support, turns
from tactics.rules.aiogara.aiming import means_of
from tactics.rules.aiogara.gear import WeaponType
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.inventory import CHARGES, Inventory, held_weapon
from tactics.rules.aiogara.magic import Element
from tactics.rules.aiogara.sheet import Character
from tactics.rules.aiogara.statuses import CRIPPLED, MODIFIERS, STATUSES
from tactics.rules.aiogara.trigger_distance import free_attacks_left, spend_free_attacks


def _sheet(game: Game, unit: int) -> Character:
    return game.world.get(unit, Character)


def _no_attack(game: Game, unit: int, count: int) -> str:
    left = turns.attacks_a_turn(_sheet(game, unit)) - turns.spent(game, unit).attacks
    if count <= max(0, left):
        return ""
    return turns.NO_ATTACK_LEFT if count == 1 else f"needs {counted(count, 'attack')}"


def _pay(game: Game, unit: int, count: int) -> None:
    for _ in range(count):
        turns.attacked(game, unit)
    actions.finish_if_spent(game, unit)


def _no_free_attack(game: Game, unit: int, count: int) -> str:
    return lack_of("free attack", count, free_attacks_left(game, unit))


def _change_supplementary(game: Game, unit: int, amount: int) -> None:
    spend_in_slot(game, unit, turns.SUPPLEMENTARY, max(-amount, -game.uses.count(unit, turns.SUPPLEMENTARY)))


def _crystals(game: Game, unit: int) -> tuple[int, ...]:
    return game.world.get(unit, Inventory).crystals


def _armor_rating(game: Game, unit: int) -> int:
    armor = _sheet(game, unit).worn
    return armor.rated(game.house(House), game.conditions.has(unit, CRIPPLED)) if armor else 0


def _attack_names(sheet: Character, house: House) -> Iterator[str]:
    yield from (weapon.title for weapon in sheet.weapons_by_id.values())
    yield from (spell.title for spell in sheet.combat_spells)


def _label_words(name: str) -> str:
    if name in (*WeaponType,):
        return "fights bare-handed" if name == WeaponType.HANDS else f"holds a {name}{' weapon' * (name == 'blunt')}"
    return f"specializes in {name}" * (name in (*Element,))


ABILITIES = AbilityRules(
    statuses=STATUSES,
    modifiers=MODIFIERS,
    actions=ActionEconomy(_no_attack, _pay, lambda count: "action" if count == 1 else counted(count, "action")),
    reactions=ActionEconomy(_no_free_attack, spend_free_attacks, lambda count: counted(count, "free attack")),
    later_kinds=("prepare", "drink", "equip", "defend"),
    resources={
        CHARGES: Resource(
            lambda game, unit: sum(_crystals(game, unit)),
            inventory.change_charges,
            worth=advice.CHARGE,
            lacking="no crystal holds enough charges",
            spendable=lambda game, unit: max(_crystals(game, unit), default=0),
            singular="charge",
        ),
        turns.SUPPLEMENTARY: Resource(
            lambda game, unit: max(0, 1 - turns.spent(game, unit).supplementary),
            _change_supplementary,
            worth=0.005,
            lacking=turns.NO_SUPPLEMENTARY_LEFT,
        ),
    },
    numbers={
        "speed": turns.speed,
        "movement": movement.cells,
        "weapon damage": lambda game, unit: held_weapon(game, unit).power(game.house(House)),
        "spell bonus": lambda game, unit: _sheet(game, unit).spell_bonuses.total,
        "armor rating": _armor_rating,
        "charges": lambda game, unit: sum(_crystals(game, unit)),
    },
    circumstances={
        "mounted": lambda game, unit: _sheet(game, unit).mounted,
        "armored": lambda game, unit: _sheet(game, unit).worn is not None,
    },
    label_words=_label_words,
    in_own_turns=support.EFFECT_OF,
    labels=lambda game, unit: (held_weapon(game, unit).type, *_sheet(game, unit).specialization),
    attack_names=_attack_names,
    strike=attacks.strike_in_passing,
    strike_forecast=forecasts.forecast,
    wear=Wear(inventory.blows_to_cripple, forecasts.wear_odds, inventory.wear_armor),
    traits=lambda game, unit, action: means_of(game, unit, action).traits,
    harm=damage.harm,
    give_status=support.give,
    takes_status=support.takes,
    status_worth=advice.status_worth,
    listed=support.listed,
)
