"""An ability that guarantees damage against one that nullifies it."""

from typing import NamedTuple

from tactics.rules.akashic.abilities import Stat
from tactics.rules.akashic.library import Effect
from tactics.rules.akashic.situation import Situation


class Verdict(NamedTuple):
    guarantee: Effect | None = None
    nullify: Effect | None = None
    """At most one of the two holds."""
    clashed: tuple[Effect, ...] = ()
    """The attacker's and the defender's, if they met."""
    reason: str = ""


def judge(now: Situation, offense: list[Effect], defense: list[Effect]) -> Verdict:
    base = now.attack.stats.base_damage
    guarantees = [effect for effect in offense if effect.stat is Stat.GUARANTEE]
    wards = [effect for effect in defense if effect.stat is Stat.NULLIFY]
    ward = max(wards, key=lambda effect: (effect.is_super, not effect.uses), default=None)
    sure = max(guarantees, key=lambda effect: (bool(ward) and effect.is_super, effect.amount(base)), default=None)
    if sure is None or ward is None:
        return Verdict(sure, ward)
    attacker, defender = (sure.is_super, now.attacker.fighter.tier), (ward.is_super, now.defender.fighter.tier)
    if attacker == defender:
        return Verdict(None, None, (sure, ward), f"{sure.name} and {ward.name} both fail: equal Growth Affinity")
    why = "a Super Ability" if sure.is_super != ward.is_super else "higher Growth Affinity"
    if attacker > defender:
        return Verdict(sure, None, (sure, ward), f"{sure.name} beats {ward.name}: {why}")
    return Verdict(None, ward, (sure, ward), f"{ward.name} beats {sure.name}: {why}")
