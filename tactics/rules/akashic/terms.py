"""Which terms go into the two combat strings."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from tactics.rules.akashic import soft
from tactics.rules.akashic.abilities import DEFENSIVE, OFFENSIVE, Stage, Stat, When
from tactics.rules.akashic.fighter import Attack
from tactics.rules.akashic.library import SURGE, Effect
from tactics.rules.akashic.situation import Situation, Stance


def offensive(now: Situation) -> list[Effect]:
    """What the attacker brings, the story's modifiers before its sheet's abilities."""
    own, house = now.attacker, now.attacker.fighter.house
    percents = {
        "Speed Gap": house.speed_gap_damage * max(0, own.fighter.apt - now.defender.fighter.apt),
        "high speed": house.untracked_damage * now.untracked,
        "dive": house.dive * now.diving,
        soft.TIRED: -house.tired * (soft.TIRED in dict(own.statuses)),
    }
    abilities = (*now.attack.effects, *(gift for gift in own.auras if gift.stat in OFFENSIVE))
    return [*_situational(own, Stat.DAMAGE, percents), *_in_force(abilities, now.attack, own, now.defender)]


def defensive(now: Situation) -> list[Effect]:
    own, house, statuses = now.defender, now.defender.fighter.house, dict(now.defender.statuses)
    poor = soft.POOR_POSITION in statuses
    percents = {
        "Speed Gap": house.speed_gap_resilience * max(0, own.fighter.apt - now.attacker.fighter.apt),
        "cover": house.cover * now.in_cover,
        "untracked": -house.untracked_resilience * now.untracked,
        soft.POOR_POSITION if poor else "flanked": -house.poor_position * (poor or now.flanked),
        "exposed": -house.exposed * now.exposed,
        soft.SURPRISED: -Decimal(statuses.get(soft.SURPRISED) or house.surprised) * (soft.SURPRISED in statuses),
    }
    abilities = (*own.fighter.defenses, *(gift for gift in own.auras if gift.stat in DEFENSIVE))
    return [*_situational(own, Stat.RESILIENCE, percents), *_in_force(abilities, now.attack, own, now.attacker)]


def _situational(own: Stance, stat: Stat, percents: dict[str, Decimal]) -> Iterator[Effect]:
    attached = [(each.name, each.percent) for each in own.modifiers if each.stat is stat]
    for name, percent in (*percents.items(), *attached):
        if percent:
            yield Effect(name, stat, percent=Fraction(percent))
    if own.surge:
        yield Effect(SURGE, stat, Fraction(own.surge * own.fighter.sheet.magic_modifier), stage=Stage.TOTAL_END)


def _in_force(abilities: tuple[Effect, ...], attack: Attack, own: Stance, enemy: Stance) -> list[Effect]:
    holding = {
        When.SPELL if attack.is_spell else When.WEAPON,
        When.MELEE if attack.melee else When.RANGED,
        When.ALOFT if own.aloft else When.GROUNDED,
        When.ENEMY_ALOFT if enemy.aloft else When.ENEMY_GROUNDED,
        When.TWO_HANDED if own.fighter.sheet.two_handed else When.ALWAYS,
        When.WOUNDED if own.wounded else When.ALWAYS,
        When.ENEMY_WOUNDED if enemy.wounded else When.ALWAYS,
    }
    return [each for each in abilities if each.needs <= holding and not (each.uses and each.name in own.used_up)]
