"""What the AI asks, since it knows no rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tactics.engine.commands.actions import Action, Aim, Command, Idea
from tactics.engine.rulebook.defaults import none_listed

if TYPE_CHECKING:
    from tactics.engine.game import Game


def attack_ideas(game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]) -> list[Idea]:
    """An attack on each foe, worth no more than its forecast."""
    if action.attack and action.aim is Aim.FOE:
        return [Idea(Command(unit, action.id, (foe,))) for foe in foes]
    if action.attack and action.aim is Aim.CELL:
        return [Idea(Command(unit, action.id, at=game.at(foe))) for foe in foes]
    return [Idea(Command(unit, action.id))] if action.attack else []


class Vantage(NamedTuple):
    """Roughly what height does to an attack. `gain` and `exposure` are shares of its usual harm."""

    above: int
    """A shot from at least this many cells above its target does `gain` more."""
    gain: float
    exposed_from: int
    """Any attack on a unit at least this high does `exposure` more."""
    exposure: float

    def is_high(self, cells: int, attacker: int, target: int) -> bool:
        """For an attack of that range, between those altitudes."""
        return cells > 1 and attacker - target >= self.above

    def factor(self, cells: int, attacker: int, target: int) -> float:
        return 1 + self.gain * self.is_high(cells, attacker, target) + self.exposure * (target >= self.exposed_from)


class IdleGuard(NamedTuple):
    """A status that a unit gains by a slot in which it makes no attack, and keeps until its next."""

    status: str
    damage_taken: float
    """As a share of the usual."""


@dataclass(kw_only=True)
class Advice:
    ideas: Callable[[Game, int, Action, Sequence[int], Sequence[int]], Iterable[Idea]] = attack_ideas
    """`(game, unit, action, foes, friends)`: the uses of an available action, other than a move, that are worth
    weighing. Range is the AI's concern.

    `foes` and `friends` are the nearest few that stand, nearest first; `friends` starts with the unit itself.
    """

    assets: Callable[[Game, int], Iterable[tuple[str, float]]] = none_listed
    """`(game, unit)`: what bears on a standing unit's worth but shows in no gauge or status, as amounts by name."""

    weights_file: Path | None = None
    """Where the AI's weights for this book are kept, once they have been fitted. Until then it uses general ones."""

    vantage: Callable[[Game], Vantage | None] = lambda game: None
    """Where height changes what an attack does. The AI chooses a flyer's altitude by it."""

    idle_guard: Callable[[Game], IdleGuard | None] = lambda game: None
    """Where holding back lessens the damage that a unit takes."""

    damage_due: Callable[[Game, int], int] = lambda game, unit: 0
    """Damage that has been dealt to a standing unit, but that its Health does not show yet."""
