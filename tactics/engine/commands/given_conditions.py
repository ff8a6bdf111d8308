"""Conditions that the GM or a trigger gives and lifts: the book's statuses, and any other name."""

from __future__ import annotations

from collections.abc import Collection
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from tactics.engine.errors import InputError, Refused
from tactics.engine.systems.conditions import Afflicted, Condition, Moment, Until
from tactics.engine.text.names import fold, pick
from tactics.engine.text.wording import is_a_state

if TYPE_CHECKING:
    from tactics.engine.game import Game

_QUOTES = "\"'“”‘’"
_LEAST_LIKENESS = 0.75
_SHORTEST_STEM = 4
_LONGEST_ENDING = 3


def near_miss(name: str, statuses: Collection[str]) -> str | None:
    """The status that a name seems meant for: a slip such as "stuned", or another form such as "burn"."""

    def likeness(status: str) -> float:
        one, other = fold(name), fold(status)
        stem = max(_SHORTEST_STEM, len(one) - _LONGEST_ENDING)
        same_word = one[:stem] == other[:stem]
        return max(SequenceMatcher(None, one, other).ratio(), _LEAST_LIKENESS * same_word)

    nearest = max(statuses, key=likeness, default=None)
    if nearest is None or name[0] in _QUOTES or fold(nearest) == fold(name):
        return None
    return nearest if likeness(nearest) >= _LEAST_LIKENESS else None


def condition_name(typed: str, statuses: Collection[str], in_play: Collection[str] = ()) -> str:
    """The spelling of a status or of a condition in play, or else the name as typed, without its quotes."""
    if not (name := typed.strip(_QUOTES + " ")):
        raise InputError("a condition needs a name")
    if known := next((each for each in (*statuses, *in_play) if fold(each) == fold(name)), None):
        return known
    if status := near_miss(typed, statuses):
        raise InputError(f'did you mean the book\'s "{status}"? For a condition of your own, put "{name}" in quotes')
    return name


def names_in_play(game: Game) -> list[str]:
    return list(dict.fromkeys(each.name for held in game.world.each(Afflicted).values() for each in held.conditions))


def give_condition(game: Game, unit: int, typed: str, lasts: str | None) -> None:
    name = condition_name(typed, game.book.statuses, names_in_play(game))
    until = _until(game, unit, lasts) if lasts else None
    told = game.conditions.describe(Condition(name, until=until))
    if name in game.book.statuses:
        game.log(f"{game.name(unit)} {'is now' if is_a_state(name) else 'now has'} {told}.", unit)
        game.book.gm.set_status(game, unit, name, True)
    else:
        game.log(f"{game.name(unit)} gains a condition: {told}.", unit)
        game.conditions.attach(unit, (game.conditions.find(unit, name) or Condition(name))._replace(until=None))
    if until and not game.conditions.retime(unit, name, until):
        raise Refused(f'"{name}" cannot be given to {game.name(unit)} for a set time')


def lift_condition(game: Game, unit: int, typed: str) -> None:
    held = [each.name for each in game.conditions.on(unit)]
    name = pick("condition", typed.strip(_QUOTES), [*game.book.statuses, *held, *names_in_play(game)])
    if name in game.book.statuses:
        game.log(f"{game.name(unit)} {'is no longer' if is_a_state(name) else 'no longer has'} {name}.", unit)
        game.book.gm.set_status(game, unit, name, False)
    elif name in held:
        game.log(f"{game.name(unit)}: {name} is lifted.", unit)
        game.conditions.remove(unit, name)


def _until(game: Game, unit: int, lasts: str) -> Until:
    """The present turn counts as one, but an action that is under way does not."""
    count, measure = lasts.split()
    if measure.startswith("turn"):
        return Until(Moment.TURN_END, 0, int(count), by_gm=True)
    return Until(Moment.SLOT_END, unit, int(count) + game.timeline.under_way(unit), by_gm=True)
