"""An attack's arithmetic in words, for its forecast and for the log."""

from collections.abc import Iterator

from tactics.authoring import Game, Roll, counted, faces, signed, spelled, wrapped
from tactics.rules.aiogara import triangle
from tactics.rules.aiogara.aiming import Means, accuracy_shifts
from tactics.rules.aiogara.attack_roll import (
    ARMOR_DIE,
    ARMOR_ROLL,
    AttackResult,
    AttackRoll,
    Landing,
    all_factors,
    damage,
)
from tactics.rules.aiogara.factors import times
from tactics.rules.aiogara.gear import ArmorClass, Weapon, WeaponType
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.inventory import held_weapon
from tactics.rules.aiogara.sheet import Character
from tactics.rules.aiogara.triangle import WeaponMatchup

_TRIANGLE = "blade > blunt > lance > blade"
_VERBS = {WeaponMatchup.STRONG: "beats", WeaponMatchup.EVEN: "against", WeaponMatchup.WEAK: "loses to"}


def matchup_line(attacker: WeaponType, defender: WeaponType) -> str:
    match = triangle.matchup(attacker, defender)
    return f"{match.capitalize()}: {attacker} {_VERBS[match]} {defender}"


def forecast_lines(game: Game, unit: int, means: Means, target: int, blow: AttackRoll) -> Iterator[str]:
    if isinstance(means, Weapon):
        yield matchup_line(means.type, held_weapon(game, target).type)
        if means.type in triangle.BEATS:
            yield f"({_TRIANGLE})"
        yield from wrapped(_accuracy_terms(game, unit, means, target, blow))
    else:
        yield f"{(means.element or 'Unaligned').capitalize()} spell: always hits"
    yield from wrapped(_damage_terms(game, unit, means, blow, Landing.HIT))
    if blow.accuracy is not None and blow.glances_to > blow.accuracy:
        yield f"{blow.glances_to - blow.accuracy}% more glance, for {damage(blow, Landing.GLANCE)}"
    if blow.gated:
        yield f"{blow.armor} armor {blow.rating}: {100 - 100 * blow.rating // ARMOR_DIE}% get through"
    elif blow.armor is ArmorClass.NONE and (armor := game.world.get(target, Character).worn):
        yield f"ignores {armor.material} armor"
    if means.push:
        yield f"damage pushes {counted(means.push, 'cell')}"


def log_lines(
    game: Game, unit: int, means: Means, target: int, blow: AttackRoll, result: AttackResult, rolls: list[Roll]
) -> Iterator[str]:
    if isinstance(means, Weapon):
        shifts = "".join(f", {shift}" for shift in spelled(accuracy_shifts(game, unit, means, target)))
        yield f"{matchup_line(means.type, held_weapon(game, target).type)}{shifts}."
        band = f", glances to {blow.glances_to}" if blow.glances_to != blow.accuracy else ""
        yield f"d100 {faces(rolls, 'accuracy')[0]}, hits to {blow.accuracy}{band}: {result.landing}."
    if result.landing is Landing.MISS:
        return
    for face in faces(rolls, ARMOR_ROLL):
        yield f"d10 {face} against {blow.armor} armor {blow.rating}: {'stopped' if result.blunted else 'through'}."
    if not (blow.gated and result.blunted):
        sums = " ".join(_damage_terms(game, unit, means, blow, result.landing))
        if "=" in sums:
            yield f"{sums}."


def _accuracy_terms(game: Game, unit: int, weapon: Weapon, target: int, blow: AttackRoll) -> list[str]:
    shifts = spelled(accuracy_shifts(game, unit, weapon, target))
    usual = triangle.accuracy(triangle.matchup(weapon.type, held_weapon(game, target).type), game.house(House))
    return [f"accuracy {usual}", *shifts, f"= {blow.accuracy}%"] if shifts else [f"accuracy {usual}%"]


def _damage_terms(game: Game, unit: int, means: Means, blow: AttackRoll, landing: Landing) -> list[str]:
    factors = all_factors(blow, landing)
    bonus = 0 if isinstance(means, Weapon) else game.world.get(unit, Character).spell_bonuses.total
    base = f"damage ({blow.base - bonus} {signed(bonus)} bonus)" if bonus else f"damage {blow.base}"
    dealt = damage(blow, landing)
    floor = ", the least" if dealt > damage(blow._replace(least=0), landing) else ""
    *terms, last = base, *times(factors)
    return [*terms, f"{last} = {dealt}{floor}"] if factors or bonus or floor else [base]
