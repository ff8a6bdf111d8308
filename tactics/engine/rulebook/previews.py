"""What the odds on a player's screen ask, beyond the forecast of an attack alone. The AI asks only `best_response`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from tactics.engine.commands.actions import Action, Aim, Command, Forecast, Param, Response
from tactics.engine.dice.odds import Odds
from tactics.engine.history.events import Impact
from tactics.engine.rulebook.defaults import do_nothing, none_listed

if TYPE_CHECKING:
    from tactics.engine.game import Game

Impacts = tuple[tuple[int, Impact], ...]
"""The collisions and falls that one unit suffers, in order, each with its cells."""


class Tempo(NamedTuple):
    """How often an attack can be made, and how soon it lands."""

    actions: int = 1
    """How many of its user's attacks it takes the place of."""
    wind_up: int = 0
    """It lands in so many of its user's slots after the one in which it is begun."""
    per_turn: int = 0
    """The most attacks of its `kind` in a turn; 0 for no limit."""


def _chance_of_no_health(game: Game, unit: int, damage: Odds[int]) -> Fraction:
    return damage.chance(lambda amount: amount >= max(1, game.health(unit).now))


@dataclass(kw_only=True)
class Previews:
    """All are optional."""

    defense_params: Callable[[Game, int], Sequence[Param]] = none_listed
    """`(game, target)`: the target's own choices that a forecast accepts, and may lack, among its options."""

    best_response: Callable[[Game, Action, Command, int], Response | None] = do_nothing
    """`(game, action, command, target)`: the best of the target's answers, if that is not its default defense."""

    chances: Callable[[Game, Command], Mapping[str, float]] = lambda game, command: {}
    """`(game, command)`: for an action that rolls but is no attack, the chance of each result, by a word or two."""

    remarks: Callable[[Game, Action, Command], Iterable[str]] = none_listed
    """`(game, action, command)`: what a player must know that the figures do not show. Asked at every cursor move."""

    second_steps: tuple[str, ...] = ()
    """The topics of questions that complete a reaction already paid for. Their prompts start on the best answer."""

    with_partners: Callable[[Game, Command, int, Forecast], Forecast] = lambda game, command, target, blow: blow
    """`(game, command, target, blow)`: the odds of a blow, with the attacks that others make in the same command."""

    knock_back: Callable[[Game, Action, Command, Mapping[int, int]], None] = do_nothing
    """`(game, action, command, hits)`: push the units that an attack hit, given with their damage, as in play.

    The odds that a player sees try it out, and so count collisions and falls.
    """

    impact_forecast: Callable[[Game, Action, Command, int, Callable[[int | None], Odds[Impacts]]], Forecast | None] = (
        do_nothing
    )
    """`(game, action, command, target, impacts)`: `Play.forecast`, with the impacts that follow counted.

    `impacts` gives their odds after a hit for so much damage, or after a miss (None).
    A book needs it only if `Play.impact` rolls dice, or if a unit does not simply fall at 0 health.
    """

    tempo: Callable[[Game, int, Action], Tempo] = lambda game, unit, action: Tempo()

    hinders: Callable[[Game, int, Action], bool] = lambda game, unit, action: (
        action.aim is Aim.FOE and not action.attack
    )
    """Whether an action can do an enemy ill without damage, as by binding it."""

    harm_waits: Callable[[Game, int, int], bool] = lambda game, target, source: False
    """`(game, target, source)`: whether the target would still act, though the source felled it now."""

    suppose_given: Callable[[Game, Command], Mapping[str, str]] = lambda game, command: {}
    """Inside `Game.supposing`: change its unit's defenses as a command is sure to. Returns the figures, by a word."""

    give_up_held_turn: Callable[[Game, int], None] = do_nothing
    """Inside `Game.supposing`: leave one of `Presentation.holders` as if its turn were over."""

    shed_shield: Callable[[Game, int], int] = lambda game, unit: 0
    """Inside `Game.supposing`: take off what soaks a fixed total of damage, and return that. The kit sets it."""

    fall_chance: Callable[[Game, int, Odds[int]], Fraction | None] = _chance_of_no_health
    """The chance that so much damage fells a unit. The kit sets it."""
