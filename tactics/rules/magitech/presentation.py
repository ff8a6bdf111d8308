"""A unit as the screen shows it."""

from collections.abc import Iterator

from tactics.authoring import Fact, Game, Gauge, health_gauge
from tactics.rules.magitech import actions, turns
from tactics.rules.magitech.damage import damage_to_put_out, is_dead, is_disabled, overflow
from tactics.rules.magitech.defenses import armor_of, defense_scores
from tactics.rules.magitech.house import House
from tactics.rules.magitech.sheet import Character, Resistances
from tactics.rules.magitech.statuses import DEAD, DISABLED, MODIFIERS
from tactics.rules.magitech.vocabulary import LIMITS, PERKS, Attribute, Perk
from tactics.rules.magitech.wording import summary


def facts(sheet: Character, house: House) -> Iterator[Fact]:
    for attribute in Attribute:
        yield Fact(attribute.title(), str(getattr(sheet, attribute)), "Attributes")
    yield Fact("Hit points", str(sheet.hit_points(house)), "Attributes")
    yield Fact("Actions", str(sheet.actions or house.actions), "Attributes")
    speeds = f"{sheet.agility * house.move_per_agility}, sprint {sheet.agility * house.sprint_per_agility}"
    yield Fact("Move", speeds + ", flies" * sheet.flight, "Attributes")
    for defense, score in sheet.defenses.items():
        yield Fact(defense.title(), f"{score} (at most {getattr(sheet, LIMITS[defense])})", "Defenses")
    allowed = sheet.points_allowed(house)
    over = ": too many" * (sheet.points_spent > allowed)
    yield Fact("Defense points", f"{allowed} ({sheet.points_spent} spent{over})", "Defenses")
    by_source = sheet.armor.plain().items()
    sources = " + ".join(f"{points} {source}" for source, points in by_source if points and source != "other")
    yield Fact("Armor", f"{sheet.armor.total}{f' ({sources})' if sources else ''}", "Defenses")
    yield Fact("Resistances", _listed(sheet.resistances) or "none", "Defenses")
    for attack in sheet.attacks:
        limit = "" if attack.uses is None else f", {attack.uses} a battle"
        yield Fact(attack.name, summary(attack, sheet.pool(attack, house)) + limit, "Attacks")
    for perk in sheet.perks:
        yield Fact(perk.capitalize(), PERKS[perk], "Perks")


def pace(game: Game, unit: int) -> tuple[int, int]:
    cells = game.world.get(unit, Character).agility * game.house(House).move_per_agility
    return turns.actions_a_turn(game, unit), cells


def gauges(game: Game, unit: int) -> Iterator[Gauge]:
    yield from health_gauge(game, unit)
    if is_disabled(game, unit):
        lethal = game.world.get(unit, Character).fortitude + 1
        yield Gauge("Life", damage_to_put_out(game, unit), lethal, pips=True)
    elif game.timeline.has_open_slot(unit) and game.units.stands(unit):
        most = turns.actions_a_turn(game, unit)
        yield Gauge("Actions", turns.actions_left(game, unit), most, pips=True)


def badges(game: Game, unit: int) -> Iterator[str]:
    if is_disabled(game, unit):
        yield f"{damage_to_put_out(game, unit)} more damage kills"
    if is_dead(game, unit):
        return
    yield " ".join(f"{defense.title()} {score}" for defense, score in defense_scores(game, unit).items())
    if armor := armor_of(game, unit):
        yield f"armor {armor}"
    if resisted := _listed(game.world.get(unit, Character).resistances):
        yield f"resists {resisted}"
    yield from (perk.value for perk in game.world.get(unit, Character).perks if perk is not Perk.GAMBIT)
    if actions.gambits_left(game, unit) > 0:
        yield "gambit ready"


def aftermath(game: Game, unit: int) -> Iterator[str]:
    health = game.health(unit)
    if is_dead(game, unit):
        yield f"{DEAD}, {overflow(game, unit)} damage past 0"
        return
    if is_disabled(game, unit):
        yield f"{DISABLED} but alive: needs {overflow(game, unit) + 1} healing to rise"
    elif health.now < health.most:
        yield f"{health.most - health.now} hit points to recover"
    yield from MODIFIERS.left_behind(game, unit)


def _listed(resistances: Resistances) -> str:
    return ", ".join(f"{aspect} {points}" for aspect, points in resistances if points)
