"""One attack on one target: what it rolls, what it needs and what it does."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tactics.engine.commands.actions import Command, Forecast
from tactics.engine.dice.odds import Odds, odds
from tactics.engine.game import Game
from tactics.rules.magitech.defenses import defense_against, protection
from tactics.rules.magitech.house import House
from tactics.rules.magitech.modifiers import Part, Stat, adjustments, modifiers, total
from tactics.rules.magitech.pools import Pool, successes
from tactics.rules.magitech.powers import Attack
from tactics.rules.magitech.sheet import Character
from tactics.rules.magitech.terms import AMBUSHED, CONTROLLED, EDGE, Perk
from tactics.rules.magitech.wounds import damage_to_put_out

YES = ("yes", "true", "1")
NO = ("no", "false", "0")


class Blow(NamedTuple):
    """The numbers that turn a roll into damage, for play and odds alike."""

    pool: Pool
    needed: int
    """On the dice, once every bonus is taken off. It may be below 0."""
    base: int
    """Damage, less armor or resistance. It may be below 0."""
    per_surplus: int

    def hits(self, rolled: int) -> bool:
        return rolled >= self.needed

    def damage(self, rolled: int) -> int:
        return max(0, self.base + (rolled - self.needed) * self.per_surplus) if self.hits(rolled) else 0


class Matchup(NamedTuple):
    """A blow, with the parts that it was summed from."""

    attack: Attack
    blow: Blow
    bonuses: list[Part]
    defense: Part
    hurdles: list[Part]
    extra_damage: list[Part]
    protection: Part

    @property
    def to_meet(self) -> int:
        return self.defense.amount + total(self.hurdles)

    @property
    def defense_text(self) -> str:
        return f"{self.defense.label} {self.defense.amount}{adjustments(self.hurdles)}"


def reach_of(attack: Attack, house: House) -> int:
    return attack.range * max(house.long_range, house.extreme_range) if attack.range > 1 else 1


def range_penalty(attack: Attack, cells: int, house: House) -> Part:
    if attack.range == 1 or cells <= attack.range:
        return Part(0, "")
    if cells <= attack.range * house.long_range:
        return Part(house.long_range_penalty, "long range")
    return Part(house.extreme_range_penalty, "extreme range")


def free_edge(game: Game, unit: int, attack: Attack, target: int) -> str:
    """Where the attack gets an edge from with nothing spent; empty if it has none."""
    if game.conditions.has(target, AMBUSHED) or game.visibility.is_hidden(unit):
        return "edge (ambush)"
    if Perk.FIRST_BLOOD in game.world.get(unit, Character).perks:
        health = game.health(target)
        if health.now == health.most:
            return "edge (first blood)"
    return "edge" if attack.edge or game.conditions.has(unit, EDGE) else ""


def match_up(game: Game, command: Command, target: int) -> Matchup:
    unit, house, options = command.unit, game.house(House), dict(command.options)
    sheet = game.world.get(unit, Character)
    attack = sheet.attacks_by_id[command.action]
    on_attacker, on_target = game.conditions.on(unit), game.conditions.on(target)

    bonuses = modifiers(on_attacker, Stat.SUCCESSES)
    if edge := free_edge(game, unit, attack, target):
        bonuses.append(Part(house.edge, edge))
    elif options.get(Perk.GAMBIT) or options.get(EDGE) in YES:
        bonuses.append(Part(house.edge, "edge"))
    if game.combat.flanked(target):
        bonuses.append(Part(house.flanking, "flanking"))

    defense = defense_against(game, sheet, attack, target, str(options.get("defense", "")))
    hurdles = modifiers(on_target, Stat.DEFENSE)
    if attack.range > 1:
        cells = game.grid.cells_apart(game.at(unit), command.at or game.at(target))
        hurdles.append(range_penalty(attack, cells, house))
        if game.combat.in_cover(target, unit):
            hurdles.append(Part(house.cover, "cover"))

    extra, stopped = modifiers(on_attacker, Stat.DAMAGE), protection(game, target, attack.damage_type, attack.aspect)
    harm = (0, 0) if attack.control else (attack.damage + total(extra) - stopped.amount, house.surplus_damage)
    blow = Blow(sheet.pool(attack, house), defense.amount + total(hurdles) - total(bonuses), *harm)
    return Matchup(attack, blow, bonuses, defense, hurdles, extra, stopped)


@lru_cache(maxsize=4096)
def chances(blow: Blow, to_put_out: int) -> Forecast:
    rolls = odds(successes, blow.pool)
    damage: Odds[int] = rolls.map(blow.damage)
    down = damage.chance(lambda amount: amount >= to_put_out) if to_put_out else Fraction(0)
    return Forecast(damage, down, rolls.chance(blow.hits))


def forecast(game: Game, matchup: Matchup, target: int) -> Forecast:
    bare = chances(matchup.blow, damage_to_put_out(game, target))
    return bare._replace(lines=_lines(game, matchup, target)) if game.narrating else bare


def _lines(game: Game, matchup: Matchup, target: int) -> tuple[str, ...]:
    attack, blow = matchup.attack, matchup.blow
    lines = [f"{blow.pool}{adjustments(matchup.bonuses)}", f"against {matchup.defense_text}"]
    if blow.needed > blow.pool.dice:
        lines.append(f"needs {blow.needed} successes: cannot hit")
    if attack.control:
        open_mind = game.conditions.can_lock(target, CONTROLLED)
        return (*lines, "a hit takes over its mind" if open_mind else "its mind cannot be taken yet")
    lines.append(
        f"{attack.damage} {attack.damage_type}{adjustments(matchup.extra_damage)}, +{blow.per_surplus} a spare success"
    )
    if matchup.protection.amount:
        lines.append(f"less {matchup.protection.amount} {matchup.protection.label}")
    if attack.push:
        lines.append(f"a hit pushes it {attack.push}")
    if game.combat.is_down(target) and (lethal := damage_to_put_out(game, target)):
        lines.append(f"disabled: {lethal} more damage kills")
    return tuple(lines)
