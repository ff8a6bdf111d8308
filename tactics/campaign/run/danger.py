"""How a battle's enemies weigh against the squad as it is. It is arithmetic on the content's costs, with no trial."""

from bisect import bisect_right
from math import sqrt

from tactics.campaign.members import Member
from tactics.campaign.run.battlefields import enemy_levels
from tactics.campaign.run.content import entry_named
from tactics.campaign.run.state import Encounter, Foe, RunState, Stop
from tactics.engine.text.names import Named

_LATECOMER = 0.6
"""What an enemy counts for that misses the first turns."""


class Danger(Named):
    LOW = "low"
    FAIR = "fair"
    HIGH = "high"
    DEADLY = "deadly"


def threat(state: RunState, stop: Stop, encounter: Encounter) -> int:
    """The enemy's strength, in percent of the squad's."""
    boss = state.boss_of(stop)
    written = boss.cost * _growth(state, enemy_levels(state, stop)) if boss else 0
    enemy = written + sum(_foe_strength(state, stop, foe) for foe in encounter.foes)
    squad = sum(_strength(state, member) for member in state.members if state.rules.can_fight(member))
    return round(100 * enemy / max(squad, 1))


def danger_of(state: RunState, percent: int) -> Danger:
    return list(Danger)[bisect_right(sorted(state.numbers.danger), percent)]


def _strength(state: RunState, member: Member) -> float:
    """By Lanchester's law, strength goes with the root of health: a wounded unit still hits as hard."""
    gains = sum(reward.worth for reward in member.rewards) * state.numbers.reward_worth / 100
    return member.cost * (_growth(state, member.levels_gained) + gains) * sqrt(state.rules.vitals(member).share)


def _foe_strength(state: RunState, stop: Stop, foe: Foe) -> float:
    cost = state.content.enemy(foe.enemy).cost
    cost += entry_named("trait", foe.trait, state.content.traits).cost if foe.trait else 0
    return cost * _growth(state, enemy_levels(state, stop, leads=foe.leads)) * (_LATECOMER if foe.arrives else 1)


def _growth(state: RunState, levels: int) -> float:
    return 1 + levels * state.numbers.level_worth / 100
