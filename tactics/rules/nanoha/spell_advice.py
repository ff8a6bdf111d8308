"""Advice to the AI on spells and weapons: whom to aim each at, and what it is worth beyond its forecast."""

from collections.abc import Iterator, Sequence

from tactics.authoring import Action, Command, Game, Idea, Options
from tactics.rules.nanoha import attacks, captures, companions, defenses, mana, statuses, support, ties
from tactics.rules.nanoha.components import Extras, LongCast
from tactics.rules.nanoha.forecasts import duel
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.spell_actions import cast_time
from tactics.rules.nanoha.techniques import Technique
from tactics.rules.nanoha.vocabulary import Element, Raised, SpellType

_WHOLE_POOL = 0.35
_CARTRIDGE = 0.035
_OWN_WOUND = 0.12
_JACKET = 0.25
_RESERVE = 0.15
_CAPTURE = {SpellType.BIND: 0.3, SpellType.CAGE: 0.6}
_CHANCE_TO_STAY = 0.45
_PLAIN = Extras()


def ideas(
    game: Game, unit: int, mage: Mage, action: Action, foes: Sequence[int], friends: Sequence[int]
) -> Iterator[Idea]:
    technique = mage.techniques[action.id]
    price = _OWN_WOUND * technique.spell.wounds
    if cost := mage.cost(technique):
        purse = mana.left(game, unit)
        price += _WHOLE_POOL * cost / (purse + mage.pool / 2 + 1) + _JACKET * (cost >= purse and bool(mage.jacket))
        # The last of the pool is kept for attacks.
        price += _RESERVE * (not technique.attack and purse - cost < mage.pool / 5)
    time = cast_time(mage, technique)
    if technique.attack:
        for foe in foes:
            yield from _attack_ideas(game, unit, mage, action, technique, foe, price, time)
        return
    for target, worth, why in _support_uses(game, unit, mage, technique, foes, friends):
        walled_off = target and technique.type is not SpellType.DECLINE and captures.cage_between(game, unit, target)
        if worth > price and not walled_off:
            yield Idea(Command(unit, technique.id, (target,) if target else ()), worth - price, time, why)


def _attack_ideas(
    game: Game, unit: int, mage: Mage, action: Action, technique: Technique, foe: int, price: float, time: int
) -> Iterator[Idea]:
    other = mage_at(game, foe)
    if (technique.magic and statuses.CAGED in other.has) or (technique.harmless and not _worth_capturing(game, foe)):
        return
    worth, why = _side_effects(game, unit, mage, technique, foe, other)
    targets, at = ((foe,), None) if action.radius is None else ((), game.at(foe))
    options: Options = ()
    most = 0
    for param in action.params:
        if param.name == "element":
            options += (("element", param.values[-1]),)
        elif param.name == "cartridges" and not technique.harmless:
            most = int(param.values[-1])
        elif _wounds_for_free(other, param.name):
            options += ((param.name, param.values[-1]),)
    yield Idea(Command(unit, technique.id, targets, at, options), worth - price, time, why)
    if most:
        loaded = Command(unit, technique.id, targets, at, (*options, ("cartridges", most)))
        yield Idea(loaded, worth - price - _CARTRIDGE * most, time, why)


def _worth_capturing(game: Game, foe: int) -> bool:
    return captures.can_capture(game, foe) and not ties.capture_due(game, foe)


def _wounds_for_free(foe: Mage, option: str) -> bool:
    """Aiming at the eyes costs nothing with no defense roll to beat, nor a lethal blow with no Jacket to meet."""
    if option == "aim":
        return statuses.DISTRACTED in foe.has or statuses.SURPRISED in foe.has
    return option == "lethal" and statuses.NO_JACKET in foe.has


def _side_effects(game: Game, unit: int, mage: Mage, technique: Technique, foe: int, other: Mage) -> tuple[float, str]:
    """What the forecast does not show, and a word for it."""
    spell, cast, barrier = technique.spell, game.world.find(foe, LongCast), statuses.BARRIER in other.has
    special = technique.capture or technique.actions > 1 or spell.guided or spell.anti_magic or spell.element
    if not (special or cast or barrier):
        return 0.0, ""
    view = duel(game, unit, foe, technique.id).odds(technique.id, _PLAIN)
    share = view.mean / other.boxes.total
    if technique.type in _CAPTURE and _worth_capturing(game, foe):
        escape = captures.chance_to_break((("", max(other.scores.strength, other.scores.power)),), mage.scores.power)
        # A foe that is nearly out is better finished than held.
        vigor = other.boxes.unchecked / other.boxes.total
        return _CAPTURE[technique.type] * view.hit * (1.2 - escape) * vigor, "holds it"
    if technique.type is SpellType.AREA and not other.held:
        return -(1 - _CHANCE_TO_STAY) * share, "drives it from its place"
    # A cast that goes off at this very initiative is past breaking.
    if cast and share and (cast.actions_left > 1 or not ties.still_to_act(game, foe)):
        return 0.15 * view.hit, "may break its cast"
    if barrier:
        return 0.2 * view.hit, "may shatter its Barrier"
    if spell.guided:
        return 0.5 * (1 - view.hit) * share, "pursues if it misses"
    if spell.anti_magic and other.jacket:
        return 0.08 * view.hit, "strips its Jacket"
    return (0.03 * view.hit, "may slow it") if spell.element is Element.COLD else (0.0, "")


def _support_uses(
    game: Game, unit: int, mage: Mage, technique: Technique, foes: Sequence[int], friends: Sequence[int]
) -> Iterator[tuple[int, float, str]]:
    """Each a target (0 for none), its worth and the reason."""
    match technique.type:
        case SpellType.HEALING:
            for friend in friends:
                other = mage_at(game, friend)
                before, after = other.boxes, support.healed(mage, technique, other.boxes)
                gain = after.unchecked - before.unchecked + 0.5 * (before.painful - after.painful)
                if not other.build.machine:
                    yield friend, gain / before.total * (0.75 if before.worn_out else 0.5), "heals"
        case SpellType.INCREASE:
            for friend in friends:
                if not game.conditions.has(friend, statuses.RAISED + technique.spell.raises):
                    yield friend, _increase_worth(mage_at(game, friend), technique), f"raises {technique.spell.raises}"
        case SpellType.BARRIER if foes:
            yield 0, 0.2 * (not mage.jammed) * faith_in_layers(game, unit), "stops attacks until it shatters"
        case SpellType.FIELD if len(mage.wards) < mage.most_wards:
            threats = sum(_wields(mage_at(game, foe), technique.spell.element) for foe in foes)
            yield 0, min(0.2, 0.1 * threats) * faith_in_layers(game, unit), "weakens their element"
        case SpellType.SUMMONING if technique.id not in companions.summoned_by(game, unit):
            yield 0, 0.8, "brings an ally"
        case SpellType.DECLINE:
            yield from _decline_uses(game, unit, mage, technique, foes, friends)


def _increase_worth(mage: Mage, technique: Technique) -> float:
    fights_close = next(each for each in mage.techniques.values() if each.attack).melee
    suits = {
        Raised.STRENGTH: fights_close,
        Raised.SPEED: fights_close,
        Raised.POWER: not fights_close and mage.pool > 0,
    }
    raises = technique.spell.raises
    return technique.spell.amount * (0.06 if suits.get(raises, raises is Raised.REFLEX) else 0.01)


def _wields(mage: Mage, element: Element | None) -> bool:
    elements = {each.spell.element for each in mage.techniques.values() if each.attack} | {mage.sheet.affinity}
    return element in elements if element else any(elements)


def _decline_uses(
    game: Game, unit: int, mage: Mage, technique: Technique, foes: Sequence[int], friends: Sequence[int]
) -> Iterator[tuple[int, float, str]]:
    for friend in friends:
        held = captures.capture_on(game, friend) if friend != unit else None
        freeing = 0.3 * captures.chance_to_break(mage.decline, held.amount) if held else 0
        yield friend, freeing + 0.12 * len(attacks.shots_after(game, friend)), "frees it"
    for foe in foes:
        other = mage_at(game, foe)
        if (layers := len(other.enchantments)) and statuses.CAGED not in other.has:
            yield (
                foe,
                0.12 * layers * duel(game, unit, foe, technique.id).odds(technique.id, _PLAIN).hit,
                "strips its wards",
            )


def faith_in_layers(game: Game, unit: int) -> float:
    """Raising a ward or Jacket only to purge it wins nothing, so each Purge halves the next one's worth."""
    return 0.5 ** game.uses.count(unit, defenses.PURGES)
