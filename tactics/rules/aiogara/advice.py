"""What the AI should weigh, and what it is worth beyond any forecast."""

from collections.abc import Iterator, Sequence

from tactics.authoring import Action, Aim, Command, Game, Idea
from tactics.rules.aiogara import movement, potions, triangle, turns, weapons
from tactics.rules.aiogara.gear import ArmorClass, Weapon
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.inventory import Inventory, PotionState, held_weapon
from tactics.rules.aiogara.magic import Potion, Spell, SupportEffect
from tactics.rules.aiogara.sheet import EMPTY_HANDED, Character
from tactics.rules.aiogara.statuses import CRIPPLED, DEFENDING, HASTED, SLOWED, WARDED
from tactics.rules.aiogara.support import EFFECT_OF, STATUS_OF
from tactics.rules.aiogara.triangle import WeaponMatchup

CHARGE = 0.015
_SWAP = 0.01
_DENT = 0.04
_PUSH = 0.02
_PREPARED = 0.04
_TEMPO = 0.14
_WARD = 0.25
_GUARD = 0.05
_STATUS_WORTH = {DEFENDING: _GUARD, HASTED: 0.08, SLOWED: -0.08, WARDED: 0.08, CRIPPLED: -0.12}
# The share of a weapon's damage that each matchup delivers.
_BITE = {WeaponMatchup.STRONG: 1.3, WeaponMatchup.EVEN: 0.9, WeaponMatchup.WEAK: 0.6}
_WHY = {
    SupportEffect.HEAL: "heals",
    SupportEffect.HASTE: "closes the gap",
    SupportEffect.WARD: "blunts spells",
}


def ideas(game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]) -> Iterator[Idea]:
    match action.kind:
        case "attack":
            return _attacks(game, unit, action, foes)
        case "equip":
            return _equipping(game, unit, action, foes)
        case potions.PREPARE | potions.DRINK:
            return _potions(game, unit, action, foes)
        case "defend":
            return _defending(game, unit, foes)
        case _:
            return _spells(game, unit, action, foes)


def assets(game: Game, unit: int) -> Iterator[tuple[str, float]]:
    flasks = game.world.get(unit, Inventory).flasks
    yield "potion prepared", PotionState.PREPARED in flasks


def _attacks(game: Game, unit: int, action: Action, foes: Sequence[int]) -> Iterator[Idea]:
    weapon = game.world.get(unit, Character).weapons_by_id[action.id]
    swap = weapons.equipping(action.id) if action.id != game.world.get(unit, Inventory).held else ""
    extra = _PUSH * bool(weapon.push) - _SWAP * bool(swap)
    for foe in foes:
        armor = game.world.get(foe, Character).worn
        dents = armor is not None and armor.weight is not ArmorClass.LIGHT and not game.conditions.has(foe, CRIPPLED)
        strong = triangle.matchup(weapon.type, held_weapon(game, foe).type) is WeaponMatchup.STRONG
        why = "a strong matchup" if strong else "wears its armor" if dents else ""
        yield Idea(Command(unit, action.id, (foe,)), extra + _DENT * dents, why=why, guard=swap)


def _spells(game: Game, unit: int, action: Action, foes: Sequence[int]) -> Iterator[Idea]:
    spell = game.world.get(unit, Character).spells_by_id[action.id]
    price = CHARGE * min(spell.charges, 4)
    for foe in foes:
        if action.aim is Aim.CELL:
            yield Idea(Command(unit, action.id, at=game.at(foe)), -price)
        else:
            yield Idea(Command(unit, action.id, (foe,)), _PUSH * bool(spell.push) - price)


def _drink_worth(game: Game, unit: int, potion: Potion, foes: Sequence[int]) -> float:
    if status := STATUS_OF.get(potion.effect):
        return 0 if game.conditions.has(unit, status) else _lasting_worth(game, potion.effect, unit, foes)
    health, amount = game.health(unit), potion.strength(potion.effect, game.house(House))
    missing = max(0, health.most - health.now)
    worthwhile = 3 * missing >= 2 * min(amount, health.most)
    return worthwhile * min(amount, missing) / health.most * (0.6 + missing / health.most)


def status_worth(game: Game, unit: int, status: str, turns: int | None, amount: int) -> float:
    """Of giving it or, for one that the unit has, of keeping it."""
    if status not in EFFECT_OF or game.conditions.has(unit, status):
        return abs(_STATUS_WORTH[status])
    return _lasting_worth(game, EFFECT_OF[status], unit, game.units.foes(unit))


def _lasting_worth(game: Game, effect: SupportEffect, target: int, foes: Sequence[int]) -> float:
    if effect is SupportEffect.WARD:
        return _WARD * any(_casts_at(game, foe, target) for foe in foes)
    gap, cells = _gap(game, target, foes), movement.cells(game, target)
    if effect is SupportEffect.HASTE:
        return _TEMPO * (1.6 if gap > cells else 0)
    return _TEMPO * (2.5 if cells / 2 < gap <= cells else cells < gap <= 2 * cells)


def _gap(game: Game, unit: int, others: Sequence[int]) -> int:
    """The cells that the unit must cover to bring its weapon to bear on the nearest of `others`."""
    here, apart = game.at(unit), game.grid.cells_apart
    nearest = min((apart(here, game.at(other)) for other in others), default=0)
    return nearest - held_weapon(game, unit).reach(game.house(House))


def _combat_spells(game: Game, unit: int) -> Iterator[Spell]:
    """Those that the unit can still pay for."""
    for spell in game.world.get(unit, Character).combat_spells:
        if spell.charges <= max(game.world.get(unit, Inventory).crystals, default=0):
            yield spell


def _casts_at(game: Game, foe: int, target: int) -> bool:
    """Whether the foe could strike the target with a spell in its next turn."""
    return any(
        game.grid.in_range(game.at(foe), game.at(target), spell.range + movement.cells(game, foe))
        for spell in _combat_spells(game, foe)
    )


def _potions(game: Game, unit: int, action: Action, foes: Sequence[int]) -> Iterator[Idea]:
    potion, command = potions.potion_of(game, unit, action), Command(unit, action.id)
    if potion.effect is SupportEffect.SLOW:
        return
    if action.kind == potions.DRINK:
        if worth := _drink_worth(game, unit, potion, foes):
            yield Idea(command, worth, 0, _WHY[potion.effect])
    elif PotionState.PREPARED not in game.world.get(unit, Inventory).flasks and not _may_want_to_swap(game, unit, foes):
        yield Idea(command, _PREPARED, 0, "has it ready to drink")


def _may_want_to_swap(game: Game, unit: int, foes: Sequence[int]) -> bool:
    """Attacking with a spare weapon takes the supplementary action, so it is kept while a foe can be reached."""
    spent = turns.spent(game, unit)
    if spent.attacks or not game.world.get(unit, Character).spare_weapons:
        return False
    return _gap(game, unit, foes) <= (0 if spent.move else movement.cells(game, unit))


def _equipping(game: Game, unit: int, action: Action, foes: Sequence[int]) -> Iterator[Idea]:
    """With the attack made or no foe in reach, get out of a losing matchup. Only a caster does so bare-handed."""
    sheet, key, held = game.world.get(unit, Character), weapons.equipped_by(action), held_weapon(game, unit)
    power = held.power(game.house(House))
    if key == EMPTY_HANDED and all((spell.damage or 0) <= power for spell in _combat_spells(game, unit)):
        return
    spent, bane = turns.spent(game, unit), triangle.BEATEN_BY.get(held.type)
    if bane is None or not (spent.attacks or (spent.move and _gap(game, unit, foes) > 1)):
        return
    near = _threats(game, unit, foes)
    if any(held_weapon(game, foe).type is bane for foe in near):
        relief = _exposure(game, held, near) - _exposure(game, sheet.weapons_by_id[key], near)
        if relief > 0:
            yield Idea(Command(unit, action.id), 0.5 * relief / game.health(unit).most, 0, "escapes a losing matchup")


def _threats(game: Game, unit: int, foes: Sequence[int]) -> list[int]:
    return [foe for foe in foes if _gap(game, foe, (unit,)) <= movement.cells(game, foe)]


def _exposure(game: Game, held: Weapon, foes: Sequence[int]) -> float:
    house, theirs = game.house(House), (held_weapon(game, foe) for foe in foes)
    return sum(weapon.power(house) * _BITE[triangle.matchup(weapon.type, held.type)] for weapon in theirs)


def _defending(game: Game, unit: int, foes: Sequence[int]) -> Iterator[Idea]:
    """Defensive mode comes by itself, so it is proposed only where it costs nothing: once the move is made."""
    if turns.spent(game, unit).move and _threats(game, unit, foes):
        yield Idea(Command(unit, "defend"), _GUARD / 5, why="takes less damage")
