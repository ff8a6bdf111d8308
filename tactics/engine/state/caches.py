"""Ways to remember a result, for rules that the AI asks about many times over."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

from tactics.engine.state.world import BATTLE

if TYPE_CHECKING:
    from tactics.engine.game import Game

T = TypeVar("T")
S = TypeVar("S")
H = TypeVar("H")
Args = TypeVarTuple("Args")

_MOST_SHEETS = 1024


def until_world_changes(read: Callable[[Game, *Args], T]) -> Callable[[Game, *Args], T]:
    """For a function of the world alone, and not of `Game.viewer`. Callers share its result, so none may change it."""

    @wraps(read)
    def remembered(game: Game, /, *args: *Args) -> T:
        memo, key = game.world.memo, (read, args)
        result: T | None = memo.get(key)
        if result is None:
            result = memo[key] = read(game, *args)
        return result

    return remembered


def until_unit_changes(*kinds: type) -> Callable[[Callable[[Game, int], T]], Callable[[Game, int], T]]:
    """For a function that reads only components of these kinds, and only the unit's own or the battle's."""

    def decorate(read: Callable[[Game, int], T]) -> Callable[[Game, int], T]:
        @wraps(read)
        def remembered(game: Game, unit: int) -> T:
            memos: dict[object, dict[int, T]] = game.world.memos_by_unit
            if read not in memos:
                memo = memos[read] = {}
                game.world.watch(kinds, partial(_forget, memo))
            memo = memos[read]
            if unit not in memo:
                memo[unit] = read(game, unit)
            return memo[unit]

        return remembered

    return decorate


def _forget(memo: dict[int, T], entity: int) -> None:
    if entity == BATTLE:
        memo.clear()
    elif entity in memo:
        del memo[entity]


def by_sheet(derive: Callable[[S, H], T]) -> Callable[[S, H], T]:
    """For a function of a sheet and the house rules. Equal ones share a result, from one battle to the next."""
    by_value = lru_cache(maxsize=_MOST_SHEETS)(derive)
    # Hashing a sheet is slow. An entry keeps its sheet alive, so the id cannot be reused while it is here.
    by_id: dict[int, tuple[S, H, T]] = {}

    @wraps(derive)
    def remembered(sheet: S, house: H) -> T:
        entry = by_id.get(id(sheet))
        if entry is None or entry[1] is not house:
            if len(by_id) >= _MOST_SHEETS:
                by_id.clear()
            entry = by_id[id(sheet)] = sheet, house, by_value(sheet, house)
        return entry[2]

    return remembered
