"""Battles of a run's own squads and enemies, staged to show what rewards do.

Each squad meets each of a few encounters many times, holding rewards by chance. An encounter's enemies are levelled
until it is even, since a walkover hides what a reward adds.
"""

from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from tactics.ai.evaluation.position_value import PositionValue
from tactics.ai.levels import Level
from tactics.ai.players.luck import LuckMeter
from tactics.ai.weights import weights_for
from tactics.campaign.members import Member, Members, with_changed
from tactics.campaign.offers import combinations_in, suitability
from tactics.campaign.run.camps import newcomer
from tactics.campaign.run.content import SQUAD, Content, StopKind
from tactics.campaign.run.deployment import deployment_for
from tactics.campaign.run.run import Run
from tactics.campaign.run.state import RunState
from tactics.engine.battle import Battle
from tactics.engine.commands.actions import Command
from tactics.engine.commands.questions import Question
from tactics.engine.dice.chance import Chance
from tactics.engine.errors import InputError
from tactics.engine.forms.scenario import Goal, Scenario
from tactics.engine.game import Game
from tactics.training.matches import AtLevel, fought

_ENCOUNTERS = 12
_FEWEST_REWARDS, _MOST_REWARDS = 6, 14
"""More than a run gives, so that each battle says something of many."""
_BUDGET = 115
_ONE_RECRUIT_IN = 6
_LEVELS_AN_ACT = 3
_FIRST_LEVELS, _MOST_LEVELS, _STRAY_LEVELS = 2, 12, 2
_MARGIN_OF_A_LEVEL = 0.1
_NORMAL = AtLevel(Level.NORMAL)


class Trial(NamedTuple):
    encounter: int
    squad: int
    enemy_levels: int
    """Over its act's."""
    has_recruit: bool
    held: Sequence[tuple[str, str]]
    """Each reward, and its holder."""
    suited: int
    """How many are held by one whom they suit, less those held by one whom they do not."""
    combinations: Sequence[str]
    margin: float
    """The share of its health that the squad has left, less the enemy's."""
    luck: float
    """The squad's, in fresh units."""


def next_trial(content: Content, earlier: Sequence[Trial]) -> Trial:
    number = len(earlier)
    lap, encounter = divmod(number, _ENCOUNTERS)
    squad = (lap + encounter) % len(content.squads)
    state = _at_an_encounter(content, encounter, squad)
    chance = state.chance(f"trial {number}")
    levels = _even_levels([each for each in earlier if each.encounter == encounter])
    levels = min(levels, _MOST_LEVELS) + chance.between(-_STRAY_LEVELS, _STRAY_LEVELS)
    levels = max(levels, -state.act_of(state.stop).enemy_levels)
    recruits = _recruits(state, chance)
    members = _with_rewards(state, (*state.members, *recruits), chance)
    state = state.but(members=members, numbers=state.numbers.but(enemy_levels=levels, levels_for_recruit=0))
    assert state.stop.encounter is not None
    margin, luck = _played(deployment_for(state, state.stop, state.stop.encounter).scenario, number)
    held = [(reward.name, member.name) for member in members for reward in member.rewards]
    suited = sum(suitability(reward, state.rules.tags(member)) for member in members for reward in member.rewards)
    found = [each.name for each in combinations_in(state.rules, members, content.combinations)]
    return Trial(encounter, squad, levels, bool(recruits), held, suited, found, margin, luck)


def _at_an_encounter(content: Content, encounter: int, squad: int) -> RunState:
    """A plain fight in one of the last two acts, where most rewards are held."""
    acts = tuple(act.but(objectives=(Goal.ROUT,), fog=0, rows=((StopKind.BATTLE,),)) for act in content.acts)
    staged = content.but(acts=acts, rewards=(), numbers=content.numbers.but(budget=_BUDGET))
    state = Run.start(staged, encounter, content.squads[squad].name, saved=False).state
    act = max(0, len(acts) - 1 - encounter % 2)
    members = tuple(state.rules.levelled(member, _LEVELS_AN_ACT * act) for member in state.members)
    return state.but(content=content, members=members, path=(next(s.id for s in state.stops if s.act == act),))


def _even_levels(earlier: Sequence[Trial]) -> int:
    evens = [each.enemy_levels + each.margin / _MARGIN_OF_A_LEVEL for each in earlier]
    return round(fmean([_FIRST_LEVELS, *evens]))


def _recruits(state: RunState, chance: Chance) -> list[Member]:
    known = {member.name for member in state.members}
    strangers = [each.name for each in state.content.recruits if each.name not in known]
    has_room = len(known) < state.numbers.squad_limit
    joins = strangers and has_room and chance.between(1, _ONE_RECRUIT_IN) == 1
    return [newcomer(state, chance.choice(strangers))] if joins else []


def _with_rewards(state: RunState, members: Members, chance: Chance) -> Members:
    count = chance.between(_FEWEST_REWARDS, _MOST_REWARDS)
    for reward in chance.shuffled(state.content.rewards):
        if sum(len(member.rewards) for member in members) == count:
            break
        for member in chance.shuffled(members):
            with suppress(InputError):
                members = with_changed(members, [state.rules.rewarded(member, reward)])
                break
    return members


def _played(scenario: Scenario, seed: int) -> tuple[float, float]:
    player = _Metered()
    game = fought(scenario, seed, dict.fromkeys(scenario.sides, player)).game
    units = list(enumerate(scenario.units, 1))
    own = fmean(_health_left(game, unit) for unit, spec in units if spec.side == SQUAD)
    return own - fmean(_health_left(game, unit) for unit, spec in units if spec.side != SQUAD), player.luck()


def _health_left(game: Game, unit: int) -> float:
    health = game.health(unit)
    return max(0.0, min(1.0, health.now / health.most)) * game.units.stands(unit)


class _Metered:
    """`normal`, with a count of the squad's luck."""

    def __init__(self) -> None:
        self._meter: LuckMeter | None = None
        self._luck = 0.0

    def command(self, battle: Battle) -> Command:
        game = battle.game
        if self._meter is None:
            game.witness = self._meter = LuckMeter(game, PositionValue(game, SQUAD, weights_for(game.book), ()))
        self.luck()
        return _NORMAL.command(battle)

    def answer(self, battle: Battle, question: Question) -> str:
        answer = _NORMAL.answer(battle, question)
        if self._meter and answer != question.choices[0].id:
            self._meter.answered()
        return answer

    def luck(self) -> float:
        """So far."""
        self._luck += self._meter.take() if self._meter else 0.0
        return self._luck
