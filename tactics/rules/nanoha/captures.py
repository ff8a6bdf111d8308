"""Binds and Cages, and breaking out of them."""

from functools import lru_cache

from tactics.authoring import Afflicted, Choice, Condition, Game, Terms, cached, odds, percent, total
from tactics.rules.nanoha import mana, statuses
from tactics.rules.nanoha.checks import contest, extent
from tactics.rules.nanoha.mage import Mage, build_at, mage_at
from tactics.rules.nanoha.techniques import Technique
from tactics.rules.nanoha.validation import spell_shortfall
from tactics.rules.nanoha.vocabulary import Attribute, SpellType

CAPTURE_OF = {SpellType.BIND: statuses.BOUND, SpellType.CAGE: statuses.CAGED}
CAGE_BLOCKS = "no magic passes a Cage"


def cage_between(game: Game, unit: int, other: int) -> bool:
    return unit != other and (game.conditions.has(unit, statuses.CAGED) or game.conditions.has(other, statuses.CAGED))


def capture_on(game: Game, unit: int) -> Condition | None:
    return game.conditions.find(unit, statuses.BOUND) or game.conditions.find(unit, statuses.CAGED)


@cached
def captives_of(game: Game, captor: int) -> list[int]:
    afflicted = (unit for unit in game.world.each(Afflicted) if game.units.stands(unit))
    return [unit for unit in afflicted if (held := capture_on(game, unit)) and held.source == captor]


def can_capture(game: Game, unit: int) -> bool:
    """Binds and Cages are one lock, so that neither can follow the other before the unit has acted."""
    return game.conditions.can_lock(unit, statuses.BOUND) and game.conditions.can_lock(unit, statuses.CAGED)


def slots_in(game: Game, unit: int, rounds: int) -> int:
    return rounds * (build_at(game, unit).sheet.actions or 1)


def capture(game: Game, unit: int, name: str, hold: int, source: int, *, sealing: bool = False) -> None:
    """`hold` is the score that a try to break free is opposed to."""
    if not can_capture(game, unit):
        game.log(f"{game.name(unit)} cannot be captured again yet.", unit)
        return
    slots = slots_in(game, unit, build_at(game, unit).house.capture_rounds)
    statuses.put_on(game, unit, name, hold, source, slots)
    if sealing:
        statuses.put_on(game, unit, statuses.SEALED, source=source, times=slots)
    game.log(f"{game.name(unit)} is {name}{' and sealed' * sealing}.", source, unit)


def ended(game: Game, unit: int, condition: Condition) -> None:
    """A seal goes with the capture that carried it."""
    if condition.name in CAPTURE_OF.values():
        seal = game.conditions.find(unit, statuses.SEALED)
        if seal and seal.source and seal.source == condition.source:
            game.conditions.remove(unit, statuses.SEALED)


@lru_cache(maxsize=1024)
def chance_to_break(terms: Terms, hold: int) -> float:
    return float(odds(extent, total(terms), "", hold, "").chance(lambda margin: margin > 0))


def try_to_break(game: Game, roller: int, captive: int, label: str, terms: Terms) -> None:
    held = capture_on(game, captive)
    if held is None:
        return
    if contest(game, roller, label, terms, "The hold", (("POW", held.amount),)) > 0:
        game.conditions.remove(captive, held.name)
        game.log(f"{game.name(captive)} is free.", captive)
    else:
        game.log(f"{game.name(captive)} stays {held.name}.", captive)


def _castable_decline(mage: Mage) -> Technique | None:
    spell = mage.spell_of(SpellType.DECLINE)
    if spell is None or mage.cannot_attack or mage.silenced:
        return None
    return None if spell_shortfall(mage.build, spell.spell, mage.level, mage.scores.processing) else spell


def struggle(game: Game, unit: int) -> None:
    """The round's one free try."""
    held = capture_on(game, unit)
    if held is None:
        return
    mage = mage_at(game, unit)
    force = max(mage.check_terms(Attribute.STRENGTH), mage.check_terms(Attribute.POWER, magic=True), key=total)
    chance = chance_to_break(force, held.amount)
    choices = [Choice("struggle", "Struggle", f"{percent(chance)} to break free", worth=0.3 * chance)]
    spell = _castable_decline(mage)
    cost = mage.cost(spell) if spell else 0
    if spell and cost <= mana.left(game, unit):
        chance = chance_to_break(mage.decline, held.amount)
        offer = f"{percent(chance)} to break free · {cost} mana"
        choices.append(Choice("decline", spell.name, offer, "decline", 0.3 * chance - 0.003 * cost))
    choice = game.choose(unit, "break free", f"{game.name(unit)} is {held.name}, and has one free try.", choices)
    game.log(f"{game.name(unit)} tries to break free.", unit)
    try_to_break(game, unit, unit, choice.label, mage.decline if choice.id == "decline" else force)
    mana.spend(game, unit, cost * (choice.id == "decline"))
