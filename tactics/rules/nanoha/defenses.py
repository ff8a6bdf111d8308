"""The five active defenses: which can meet an attack, and what each costs."""

from tactics.engine.game import Game
from tactics.engine.systems.conditions import Condition, Moment, Until
from tactics.rules.nanoha import mana, statuses
from tactics.rules.nanoha.components import ChosenDefense
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.matchup import Matchup
from tactics.rules.nanoha.vocabulary import Defense, Device, SpellType

JACKET = "jacket"
PURGES = "purges"


def shield_cost(mage: Mage) -> int:
    spell = mage.spell_of(SpellType.SHIELD)
    return mage.cost(spell) if spell else mage.price(mage.house.shield_cost)


def sacrifices(mage: Mage) -> tuple[str, ...]:
    """What a Purge could give up."""
    return (*mage.wards, JACKET) if mage.jacket else mage.wards


def caught_off_guard(matchup: Matchup) -> str:
    return "unaware" if matchup.unseen else statuses.SURPRISED if statuses.SURPRISED in matchup.defender.has else ""


def _auto_guards(matchup: Matchup) -> bool:
    mage = matchup.defender
    return "auto guard" in mage.perks and mage.device is not Device.NONE and bool(caught_off_guard(matchup))


def obstacle(game: Game, target: int, matchup: Matchup, defense: Defense) -> str:
    """Why the target cannot meet this attack with this defense; empty if it can."""
    if defense is Defense.NONE:
        return ""
    chosen, mage = game.world.each(ChosenDefense).get(target), matchup.defender
    if chosen and chosen.defense is not defense:
        return f"chose {chosen.defense.title()} this round"
    if chosen and defense is Defense.PURGE:
        return ""
    if (off_guard := caught_off_guard(matchup)) and not (defense is Defense.SHIELD and _auto_guards(matchup)):
        return off_guard
    if statuses.DISTRACTED in mage.has:
        return statuses.DISTRACTED
    if defense is Defense.PURGE:
        return "" if sacrifices(mage) else "nothing to give up"
    if matchup.technique.type is SpellType.AREA:
        return "an area spell"
    if defense is Defense.SHIELD:
        unable = "no mage" if mage.build.machine and not mage.spell_of(SpellType.SHIELD) else mage.silenced
        return unable or ("no mana" if mana.left(game, target) < shield_cost(mage) else "")
    return _bodily_obstacle(matchup, defense)


def _bodily_obstacle(matchup: Matchup, defense: Defense) -> str:
    mage, technique = matchup.defender, matchup.technique
    if defense is Defense.EVADE:
        return mage.held or ("too wide" if technique.spell.high_spread else "")
    if technique.type is SpellType.BOMBARDMENT:
        return "a bombardment"
    if statuses.BOUND in mage.has or statuses.PARALYZED in mage.has:
        return mage.held
    bare = defense is Defense.DEFLECT and mage.device is Device.NONE and "hand-to-hand" not in mage.perks
    return "no Device" if bare else ""


def intended(game: Game, target: int, matchup: Matchup) -> Defense:
    """What the target tries unless it is told otherwise."""
    if chosen := game.world.each(ChosenDefense).get(target):
        return chosen.defense
    if _auto_guards(matchup):
        return Defense.SHIELD
    order = matchup.defender.sheet.defense
    return Defense.EVADE if order is Defense.EVADE or obstacle(game, target, matchup, order) else order


def usual(game: Game, target: int, matchup: Matchup) -> Defense:
    """The same, or none if that is out."""
    defense = intended(game, target, matchup)
    return Defense.NONE if obstacle(game, target, matchup, defense) else defense


def commit(game: Game, target: int, defense: Defense, sacrifice: str) -> None:
    """Fix the round's one active defense."""
    if defense is Defense.NONE or target in game.world.each(ChosenDefense):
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
