"""The five active defenses: which can meet an attack, and what each costs."""

from functools import lru_cache
from typing import NamedTuple

from tactics.authoring import Condition, Game, Moment, Until
from tactics.rules.nanoha import mana, statuses
from tactics.rules.nanoha.components import ChosenDefense
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.techniques import Technique
from tactics.rules.nanoha.vocabulary import Defense, Device, SpellType

JACKET = "jacket"
PURGES = "purges"


class Readiness(NamedTuple):
    """All of a unit that decides which defenses it can use."""

    mage: Mage
    chosen: Defense | None
    has_shield_mana: bool


class Attempt(NamedTuple):
    defense: Defense
    obstacle: str
    used: Defense
    """The same defense, or none if there is an obstacle."""


@lru_cache(maxsize=1024)
def shield_cost(mage: Mage) -> int:
    spell = mage.spell_of(SpellType.SHIELD)
    return mage.cost(spell) if spell else mage.price(mage.house.shield_cost)


def sacrifices(mage: Mage) -> tuple[str, ...]:
    """What a Purge could give up."""
    return (*mage.wards, JACKET) if mage.jacket else mage.wards


def readiness_of(game: Game, unit: int) -> Readiness:
    mage, chosen = mage_at(game, unit).likeness, game.world.find(unit, ChosenDefense)
    return Readiness(mage, chosen.defense if chosen else None, mana.left(game, unit) >= shield_cost(mage))


def _caught_off_guard(mage: Mage, unseen: bool) -> str:
    return "unaware" if unseen else statuses.SURPRISED if statuses.SURPRISED in mage.has else ""


def _auto_guards(mage: Mage, unseen: bool) -> bool:
    return "auto guard" in mage.perks and mage.device is not Device.NONE and bool(_caught_off_guard(mage, unseen))


def obstacle(target: Readiness, technique: Technique, unseen: bool, defense: Defense) -> str:
    """Why the target cannot meet this attack with this defense; empty if it can."""
    if defense is Defense.NONE:
        return ""
    mage, chosen, has_shield_mana = target
    if chosen and chosen is not defense:
        return f"chose {chosen.title()} this round"
    if chosen and defense is Defense.PURGE:
        return ""
    off_guard = _caught_off_guard(mage, unseen)
    if off_guard and not (defense is Defense.SHIELD and _auto_guards(mage, unseen)):
        return off_guard
    if statuses.DISTRACTED in mage.has:
        return statuses.DISTRACTED
    if defense is Defense.PURGE:
        return "" if sacrifices(mage) else "nothing to give up"
    if technique.type is SpellType.AREA:
        return "an area spell"
    if defense is Defense.SHIELD:
        unable = "no mage" if mage.build.machine and not mage.spell_of(SpellType.SHIELD) else mage.silenced
        return unable or ("" if has_shield_mana else "no mana")
    return _bodily_obstacle(mage, technique, defense)


def _bodily_obstacle(mage: Mage, technique: Technique, defense: Defense) -> str:
    if defense is Defense.EVADE:
        return mage.held or ("too wide" if technique.spell.high_spread else "")
    if technique.type is SpellType.BOMBARDMENT:
        return "a bombardment"
    if statuses.BOUND in mage.has or statuses.PARALYZED in mage.has:
        return mage.held
    bare = defense is Defense.DEFLECT and mage.device is Device.NONE and "hand-to-hand" not in mage.perks
    return "no Device" if bare else ""


@lru_cache(maxsize=8192)
def tried(target: Readiness, technique: Technique, unseen: bool, told: Defense | None = None) -> Attempt:
    """The defense that the target is `told` to use, or else the one that it would try by itself."""
    defense = told or target.chosen or _intended(target, technique, unseen)
    why_not = obstacle(target, technique, unseen, defense)
    return Attempt(defense, why_not, Defense.NONE if why_not else defense)


def _intended(target: Readiness, technique: Technique, unseen: bool) -> Defense:
    if _auto_guards(target.mage, unseen):
        return Defense.SHIELD
    order = target.mage.sheet.defense
    return Defense.EVADE if order is Defense.EVADE or obstacle(target, technique, unseen, order) else order


def commit(game: Game, target: int, defense: Defense, sacrifice: str) -> None:
    """Fix the round's one active defense."""
    if defense is Defense.NONE or game.world.find(target, ChosenDefense) is not None:
        return
    game.world.set(target, ChosenDefense(defense))
    if defense is not Defense.PURGE:
        return
    game.uses.spend(target, PURGES)
    game.log(f"{game.name(target)} purges the {sacrifice.title()}: nothing lands in this round.", target)
    if sacrifice != JACKET:
        game.conditions.remove(target, sacrifice)
        return
    statuses.put_on(game, target, statuses.NO_JACKET)
    if rounds := mage_at(game, target).house.purge_rounds:
        game.conditions.attach(target, Condition(statuses.PURGED, until=Until(Moment.TURN_END, times=rounds)))
