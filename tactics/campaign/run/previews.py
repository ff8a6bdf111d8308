"""What the player is told of a stop before she picks it."""

from collections import Counter
from typing import NamedTuple

from tactics.campaign.members import Reward
from tactics.campaign.party import Card
from tactics.campaign.run.battlefields import foe_as_member
from tactics.campaign.run.bonuses import bonus_words
from tactics.campaign.run.content import SQUAD, StopKind
from tactics.campaign.run.danger import Danger, danger_of, threat
from tactics.campaign.run.rewards import is_to_be_had
from tactics.campaign.run.state import Encounter, RunState, Stop
from tactics.engine.forms.scenario import Goal, Objective
from tactics.engine.text.wording import counted


class Preview(NamedTuple):
    objective: str
    enemies: tuple[str, ...]
    """Such as "2 × Raider", and "Raider, on turn 3". Those that a set piece hides are left out."""
    ground: str
    """Empty for a set piece."""
    fog: bool
    danger: Danger
    threat: int
    """The enemy's strength, in percent of the squad's."""
    reward: Reward | None
    """One of the three that a win offers."""
    is_rare: bool
    more_offers: int
    """Of common rewards, after the first."""
    pay: int
    bonus: str
    """The optional goal, if there is one."""
    bonus_pay: int
    can_retreat: bool


def preview_of(state: RunState, stop: Stop) -> Preview | None:
    """None for a camp or an event."""
    if (encounter := stop.encounter) is None:
        return None
    boss, percent = state.boss_of(stop), threat(state, stop, encounter)
    promised = state.content.reward(encounter.reward) if encounter.reward else None
    return Preview(
        objective=_objective(state, stop, encounter),
        enemies=_enemies(state, stop, encounter),
        ground="" if boss and boss.scenario else encounter.place.ground,
        fog=encounter.fog,
        danger=danger_of(state, percent),
        threat=percent,
        reward=promised if promised and is_to_be_had(state, promised) else None,
        is_rare=stop.kind is not StopKind.BATTLE,
        more_offers=state.numbers.offers_after_boss - 1 if boss else 0,
        pay=pay_for(state, stop),
        bonus=bonus_words(encounter.bonus) if encounter.bonus else "",
        bonus_pay=state.numbers.bonus_pay if encounter.bonus else 0,
        can_retreat=not boss and state.retreats > 0,
    )


def enemy_cards(state: RunState, stop: Stop) -> list[Card]:
    """The sheets of the enemies that were dealt to a stop, as they will be met."""
    foes = stop.encounter.foes if stop.encounter else ()
    return [state.rules.enemy_card(foe_as_member(state, stop, foe)) for foe in foes]


def pay_for(state: RunState, stop: Stop) -> int:
    if not stop.leads_to:
        return 0
    return state.numbers.pay if stop.kind is StopKind.BATTLE else state.numbers.elite_pay


def briefing(state: RunState, stop: Stop, turn_limit: int) -> str:
    boss, encounter = state.boss_of(stop), stop.encounter
    assert encounter is not None
    story = (boss.text or (boss.scenario.briefing if boss.scenario else "")) if boss else ""
    lines = [f"{_objective(state, stop, encounter)}."]
    if encounter.ward:
        lines.append("The squad acts first on turn 1.")
    if late := sorted({foe.arrives for foe in encounter.foes if foe.arrives}):
        lines.append(f"More enemies come on turn{'s' * (len(late) > 1)} {', '.join(map(str, late))}.")
    if boss or not state.retreats:
        lines.append(f"There is no retreat, and a draw loses the run: win by the end of turn {turn_limit}.")
    if encounter.bonus:
        lines.append(f"Optional, for {state.rules.money(state.numbers.bonus_pay)}: {bonus_words(encounter.bonus)}.")
    # A small screen cuts a briefing short, so the terms come first.
    return "\n\n".join(filter(None, [" ".join(lines), story]))


def _objective(state: RunState, stop: Stop, encounter: Encounter) -> str:
    boss, numbers = state.boss_of(stop), state.numbers
    if boss and boss.scenario:
        own = [_written_objective(each) for each in boss.scenario.objectives if each.side in (None, SQUAD)]
        return ". ".join(own) or "Rout the enemy"
    return {
        Goal.ROUT: "Rout the enemy",
        Goal.DEFEAT: f"Defeat {encounter.foes[0].name}",
        Goal.HOLD: f"Hold the middle for {counted(numbers.hold_turns, 'turn')}, before the enemy does",
        Goal.SURVIVE: f"Survive {counted(numbers.survive_turns, 'turn')}",
        Goal.REACH: f"Get {encounter.ward} to the way out, which opens on turn {numbers.gate_turn}",
        Goal.PROTECT: f"Rout the enemy, and keep {encounter.ward} standing",
    }[encounter.objective]


def _written_objective(objective: Objective) -> str:
    turns = counted(objective.turns or 0, "turn")
    return {
        Goal.ROUT: "Rout the enemy",
        Goal.DEFEAT: f"Defeat {objective.unit}",
        Goal.HOLD: f"Hold the marked ground for {turns}",
        Goal.SURVIVE: f"Survive {turns}",
        Goal.REACH: "Reach the marked ground",
        Goal.PROTECT: f"Keep {objective.unit} standing",
    }[objective.type]


def _enemies(state: RunState, stop: Stop, encounter: Encounter) -> tuple[str, ...]:
    boss = state.boss_of(stop)
    written = boss.scenario.units if boss and boss.scenario else ()
    names = [unit.group or unit.name for unit in written if not (unit.side == SQUAD or unit.hidden or unit.reserve)]
    for foe in encounter.foes:
        names.append((foe.name if foe.leads else foe.enemy) + (f", on turn {foe.arrives}" if foe.arrives else ""))
    return tuple(name if count == 1 else f"{count} × {name}" for name, count in Counter(names).items())
