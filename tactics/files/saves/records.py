"""What each kind of record holds, and how steps and components become plain data and come back."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple, Self

from pydantic import TypeAdapter

from tactics.engine.commands.actions import Command
from tactics.engine.commands.edits import Edit
from tactics.engine.commands.questions import Answer, Question
from tactics.engine.dice.rolls import Roll
from tactics.engine.forms.scenario import Scenario
from tactics.engine.game import Game
from tactics.engine.history.events import Event
from tactics.engine.history.steps import Cause, Rewind, Step
from tactics.engine.rulebook.book import Upgrade
from tactics.engine.state.components import Outcome
from tactics.engine.state.tags import KINDS, TAGS
from tactics.engine.state.world import BATTLE, Change
from tactics.engine.systems.fog.components import Explored, Trodden, Watched
from tactics.engine.systems.timeline import Clock
from tactics.files.saves.explored import apply_difference, pack_difference
from tactics.files.saves.frames import DamageError
from tactics.files.saves.packing import pack, sanitized, unpack

State = dict[tuple[int, type], Any]
"""Every component, by its entity and kind."""

_BY_DIFFERENCE = frozenset({Explored, Trodden, Watched})

_Story = tuple[bool, int, tuple[Answer, ...], tuple[Roll, ...], tuple[Event, ...], Question | None]


class RecordKind(StrEnum):
    BATTLE = "battle"
    STEP = "step"
    REWIND = "rewind"
    NOTES = "notes"


class BattleStatus(NamedTuple):
    """How far the battle has got. Every record repeats it, so that a list of saves need decode only the last."""

    turn: int = 0
    over: bool = False
    winner: str | None = None

    @classmethod
    def of(cls, game: Game) -> Self:
        outcome = game.outcome
        return cls(game.timeline.turn, outcome is not None, outcome.winner if outcome else None)

    def after(self, step: Step) -> Self:
        progress = self
        for _, kind, _, new in step.changes:
            if isinstance(new, Clock):
                progress = progress._replace(turn=new.turn)
            elif kind is Outcome:
                progress = progress._replace(over=bool(new), winner=new.winner if isinstance(new, Outcome) else None)
        return progress

    @property
    def result(self) -> str:
        if not self.over:
            return "unfinished"
        return "draw" if self.winner is None else f"{self.winner} won"


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def battle_record(scenario: Scenario, seed: int) -> bytes:
    return pack([RecordKind.BATTLE, BattleStatus(), {"seed": seed, "scenario": scenario.plain()}])


def notes_record(notes: Mapping[str, str], progress: BattleStatus) -> bytes:
    return pack([RecordKind.NOTES, progress, dict(notes)])


def step_record(step: Step | Rewind, progress: BattleStatus) -> bytes:
    if isinstance(step, Rewind):
        return pack([RecordKind.REWIND, progress, step.steps])
    cause = step.cause if step.cause is None or isinstance(step.cause, Command) else step.cause.plain()
    story = (step.by_person, step.turn, step.answers, step.rolls, step.events, step.question)
    changes = [(entity, TAGS[kind], _packed(kind, old, new)) for entity, kind, old, new in step.changes]
    return pack([RecordKind.STEP, progress, [cause, _plain(_Story, story), changes]])


class StepDecoder:
    """Raises ValueError or TypeError for a step that is not well formed."""

    def __init__(self, upgrades: Mapping[str, Upgrade]) -> None:
        self._upgrades = upgrades
        # A battle passes through the same few values again and again, and components are frozen.
        self._components: dict[tuple[str, bytes], object] = {}
        self._story = adapter(_Story).validator

    def step(self, body: Any, state: State) -> Step:
        """Old values are not stored: they are those of `state`, the position before the step."""
        cause, story, stored = body
        by_person, turn, answers, rolls, events, question = self._story.validate_python(sanitized(story))
        changes: dict[tuple[int, type], Change] = {}
        outdated = []
        for entity, tag, packed in stored:
            if tag in self._upgrades and type(entity) is int:
                outdated.append((entity, tag, packed))
                continue
            if type(entity) is not int or tag not in KINDS:
                raise DamageError("a step changes an unknown component")
            key = entity, KINDS[tag]
            if packed is None:
                new = None
            elif key[1] in _BY_DIFFERENCE:
                new = key[1](apply_difference(state[key].by if key in state else {}, packed))
            else:
                new = self._components.get((tag, packed)) or self._component(tag, packed)
            changes[key] = Change(*key, state.get(key), new)
        if outdated:
            clock = changes[BATTLE, Clock].new if (BATTLE, Clock) in changes else None
            turn_after = clock.turn if isinstance(clock, Clock) else turn
            changes |= {change[:2]: change for change in self._upgraded(outdated, turn_after, state)}
        return Step(_cause(cause), by_person, turn, answers, rolls, events, tuple(changes.values()), question)

    def _upgraded(self, stored: list[tuple[int, str, Any]], turn: int, state: State) -> Iterator[Change]:
        for entity, old_tag, packed in stored:
            for tag, fields in self._upgrades[old_tag](packed and sanitized(unpack(packed)), turn).items():
                old, new = state.get((entity, KINDS[tag])), fields and self._component(tag, pack(fields))
                if new != old:
                    yield Change(entity, KINDS[tag], old, new)

    def _component(self, tag: str, packed: bytes) -> object:
        value = self._components[tag, packed] = adapter(KINDS[tag]).validate_python(sanitized(unpack(packed)))
        return value


def _packed(kind: type, old: Any, new: Any) -> bytes | None:
    if new is None:
        return None
    return pack_difference(old.by if old else {}, new.by) if kind in _BY_DIFFERENCE else pack(_plain(kind, new))


def _plain(kind: Any, value: object) -> object:
    return adapter(kind).dump_python(value, mode="json", by_alias=True)


def _cause(stored: object) -> Cause:
    if stored is None:
        return None
    cause: Cause = (adapter(Command) if isinstance(stored, list) else _edits()).validate_python(sanitized(stored))
    return cause


@cache
def _edits() -> TypeAdapter[Any]:
    return TypeAdapter(Edit)
