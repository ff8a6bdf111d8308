"""Two ways to remember a result, for rules that the AI asks about many times over."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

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
