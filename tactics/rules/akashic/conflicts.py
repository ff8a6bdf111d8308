"""An ability that guarantees damage against one that nullifies it."""

from typing import NamedTuple

from tactics.rules.akashic.abilities import AbilityStat
from tactics.rules.akashic.library import AbilityEffect
from tactics.rules.akashic.situation import Situation


class Conflict(NamedTuple):
    guarantee: AbilityEffect | None = None
    nullify: AbilityEffect | None = None
    """At most one of the two holds."""
    clashed: tuple[AbilityEffect, ...] = ()
    """The attacker's and the defender's, if they met."""
    reason: str = ""


def judge(now: Situation, offense: list[AbilityEffect], defense: list[AbilityEffect]) -> Conflict:
    base = now.attack.stats.base_damage
    guarantees = [effect for effect in offense if effect.stat is AbilityStat.GUARANTEE]
    wards = [effect for effect in defense if effect.stat is AbilityStat.NULLIFY]
    ward = max(wards, key=lambda effect: (effect.is_super, not effect.uses), default=None)
    sure = max(guarantees, key=lambda effect: (bool(ward) and effect.is_super, effect.amount(base)), default=None)
    if sure is None or ward is None:
        return Conflict(sure, ward)
    attacker, defender = (sure.is_super, now.attacker.fighter.tier), (ward.is_super, now.defender.fighter.tier)
    if attacker == defender:
        return Conflict(None, None, (sure, ward), f"{sure.name} and {ward.name} both fail: equal Growth Affinity")
    why = "a Super Ability" if sure.is_super != ward.is_super else "higher Growth Affinity"
    if attacker > defender:
        return Conflict(sure, None, (sure, ward), f"{sure.name} beats {ward.name}: {why}")
    return Conflict(None, ward, (sure, ward), f"{ward.name} beats {sure.name}: {why}")
