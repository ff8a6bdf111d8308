"""Dealing each battle on the map its objective, place, enemies, optional goal and reward."""

from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import TypeVar

from tactics.campaign.run.content import Act, Fighter, StopKind, Trait
from tactics.campaign.run.rewards import deal_rewards
from tactics.campaign.run.state import Bonus, BonusKind, Encounter, Foe, RunState, Stop
from tactics.engine.errors import InputError
from tactics.engine.forms.scenario import Goal

T = TypeVar("T", bound=Hashable)

_TRIES = 8
_KINDS_OF_ENEMY = 3
"""In one battle. More are hard to read."""
_LATE_TURN = 3
_FIRST_WAVE_TURN = 2
_MOST_IN_WAVES = 3
_TITLES = {
    Goal.ROUT: "Clash in",
    Goal.DEFEAT: "Hunt in",
    Goal.HOLD: "Foothold in",
    Goal.SURVIVE: "Stand in",
    Goal.REACH: "Escape through",
    Goal.PROTECT: "Ambush in",
}


class EncounterDealer:
    """It deals as from decks, so that the choices in a row differ, and a run sees some of everything."""

    def __init__(self, state: RunState) -> None:
        self._state, self._content, self._numbers = state, state.content, state.numbers
        self._chance = state.chance("encounters")
        self._dealt = Counter[Hashable]()
        self._in_row: dict[int, list[Goal]] = {}
        self._rewards: list[str] = []

    def with_encounter(self, stop: Stop) -> Stop:
        act = self._state.act_of(stop)
        if stop.kind is StopKind.BOSS:
            encounter = self._boss(act)
            title = act.bosses[encounter.boss or 0].name
        else:
            encounter = self._battle(act, stop)
            title = f"{_TITLES[encounter.objective]} {encounter.place.name}"
        if stop.kind is StopKind.BOSS and act is self._content.acts[-1]:
            return stop.but(title=title, encounter=encounter.but(bonus=None))
        is_rare, shown = stop.kind is not StopKind.BATTLE, self._rewards
        reward = deal_rewards(self._state, self._chance, stop.act, 1, rare=is_rare, rather_not=shown)
        shown += reward
        return stop.but(title=title, encounter=encounter.but(reward="".join(reward)))

    def _rarest(self, among: Sequence[T]) -> T:
        """One that is listed twice comes twice as often."""
        shares = {each: self._dealt[each] / among.count(each) for each in among}
        dealt = self._chance.choice([each for each in among if shares[each] == min(shares.values())])
        self._dealt[dealt] += 1
        return dealt

    def _battle(self, act: Act, stop: Stop) -> Encounter:
        numbers, beside = self._numbers, self._in_row.setdefault(stop.row, [])
        beside.append(goal := self._rarest([each for each in act.objectives if each not in beside] or act.objectives))
        is_elite = stop.kind is StopKind.ELITE
        budget = act.budget * getattr(numbers.budgets, goal) / 100 * (numbers.elite_budget / 100 if is_elite else 1)
        most = numbers.most_enemies + _MOST_IN_WAVES * (goal is Goal.SURVIVE)
        enemies = self._enemies(act, budget, most)
        trait = self._trait(enemies[0]) if is_elite else None
        if trait:
            enemies[1:] = self._enemies(act, budget, most - 1, spent=enemies[0].cost + trait.cost)
        foes = self._timed(_named(enemies, leads=is_elite or goal is Goal.DEFEAT, trait=trait), goal)
        return Encounter(
            objective=goal,
            place=self._rarest(act.places),
            fog=self._chance.between(1, 100) <= act.fog,
            foes=foes,
            ward=self._chance.choice(self._content.wards).name if goal in (Goal.REACH, Goal.PROTECT) else "",
            bonus=self._bonus(goal, foes),
        )

    def _boss(self, act: Act) -> Encounter:
        number = self._chance.between(0, len(act.bosses) - 1)
        boss = act.bosses[number]
        escort = self._enemies(act, boss.escort, self._numbers.most_enemies - 1, least=0)
        goals = [each.type for each in boss.scenario.objectives] if boss.scenario else [Goal.DEFEAT]
        if boss.scenario:
            foes = _named(escort, taken=[name for unit in boss.scenario.units for name in (unit.name, unit.group)])
        else:
            leader = self._content.enemy(boss.leader or "").name
            foes = (Foe(name=leader, enemy=leader, leads=True), *_named(escort, taken=[leader]))
        return Encounter(
            objective=next(iter(goals), Goal.ROUT),
            place=self._rarest(act.places),
            fog=bool(boss.scenario and boss.scenario.fog),
            foes=foes,
            boss=number,
            bonus=Bonus(kind=BonusKind.UNBROKEN),
        )

    def _enemies(self, act: Act, budget: float, most: int, *, spent: int = 0, least: int = 1) -> list[Fighter]:
        """Of several hands, the one that comes nearest to the budget. The strongest is first."""
        left, hands = budget * self._numbers.budget / 100 - spent, []
        for _ in range(_TRIES):
            kinds = [self._content.enemy(name) for name in self._chance.deal(act.enemies, _KINDS_OF_ENEMY)]
            hand = self._chance.deal(kinds, most)
            hands += [hand[:size] for size in range(min(least, most), most + 1)]
        best = min(hands, key=lambda hand: abs(sum(each.cost for each in hand) - left))
        return sorted(best, key=lambda each: -each.cost)

    def _trait(self, enemy: Fighter) -> Trait | None:
        for trait in self._chance.shuffled(self._content.traits):
            with suppress(InputError):
                self._state.rules.changed(enemy.as_member(), trait)
                return trait
        return None

    def _timed(self, foes: tuple[Foe, ...], goal: Goal) -> tuple[Foe, ...]:
        """Waves keep the pressure on a stand. A hunt or an escape has a few latecomers, to punish dawdling."""
        if goal is Goal.SURVIVE:
            first = min(-(-len(foes) // 2), self._numbers.most_enemies)
            turns = range(_FIRST_WAVE_TURN, max(_FIRST_WAVE_TURN + 1, self._numbers.survive_turns))
        elif goal in (Goal.DEFEAT, Goal.REACH):
            first, turns = len(foes) - len(foes) // 3, range(_LATE_TURN, _LATE_TURN + 1)
        else:
            return foes
        late = (foe.but(arrives=turns[place % len(turns)]) for place, foe in enumerate(foes[first:]))
        return (*foes[:first], *late)

    def _bonus(self, goal: Goal, foes: tuple[Foe, ...]) -> Bonus:
        """One that pulls against the objective: haste against care, or a detour."""
        numbers, kinds = self._numbers, [BonusKind.UNBROKEN, BonusKind.CACHE]
        others = [foe.name for foe in foes[goal is Goal.DEFEAT :] if not foe.arrives]
        if others and goal not in (Goal.ROUT, Goal.PROTECT):
            kinds.append(BonusKind.BOUNTY)
        # A stand cannot be hurried, and a slow ward cannot reach the way out as it opens.
        if goal not in (Goal.SURVIVE, Goal.REACH):
            kinds.append(BonusKind.SWIFT)
        turn = numbers.hold_turns + 1 if goal is Goal.HOLD else numbers.swift_turns
        return Bonus(kind=self._rarest(kinds), turn=turn, unit=next(iter(others), ""))


def _named(
    enemies: Sequence[Fighter], *, leads: bool = False, trait: Trait | None = None, taken: Sequence[str] = ()
) -> tuple[Foe, ...]:
    """Copies are numbered. If the first `leads`, it has a name of its own."""
    foes, names = [], set(taken)
    if leads:
        leader, *enemies = enemies
        name = f"{trait.name} {leader.name}" if trait else f"Chief {leader.name}"
        foes.append(Foe(name=name, enemy=leader.name, leads=True, trait=trait.name if trait else ""))
    copies = Counter(each.name for each in enemies)
    for enemy in enemies:
        numbered = (f"{enemy.name} {number}" for number in range(1, len(names) + len(enemies) + 2))
        is_alone = copies[enemy.name] == 1 and enemy.name not in names
        names.add(name := enemy.name if is_alone else next(each for each in numbered if each not in names))
        foes.append(Foe(name=name, enemy=enemy.name))
    return tuple(foes)
