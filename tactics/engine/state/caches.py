"""Remembering results that the AI asks for many times over, in ways that cannot go stale."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, Generic, TypeVar, TypeVarTuple

if TYPE_CHECKING:
    from tactics.engine.game import Game

T = TypeVar("T")
S = TypeVar("S")
H = TypeVar("H")
Args = TypeVarTuple("Args")

_MOST_SHEETS = 1024


class Cache:
    """What has been worked out from one world."""

    def __init__(self) -> None:
        self.results: dict[object, tuple[Any, set[object]]] = {}
        """Each with the inputs that were read to work it out."""
        self.reads: set[object] | None = None
        """While one of `results` is being worked out, whoever holds an input adds its name here when it is read."""
        self.since_last_change: dict[object, Any] = {}
        self._readers: defaultdict[object, set[object]] = defaultdict(set)

    def work_out(self, function: Callable[..., T], game: Game, args: tuple[object, ...]) -> tuple[T, set[object]]:
        key = function, args
        reads: set[object] = set()
        outer, self.reads = self.reads, reads
        try:
            entry = self.results[key] = function(game, *args), reads
        except BaseException:
            # A caller that catches this depends on whatever led to it.
            if outer is not None:
                outer |= reads
            raise
        finally:
            self.reads = outer
        for read in reads:
            self._readers[read].add(key)
        return entry

    def changed(self, part: object, whole: object = None) -> None:
        """Forget every result that read this input, or the whole that it belongs to."""
        self.since_last_change = {}
        readers = self._readers
        if part in readers:
            for key in readers.pop(part):
                self.results.pop(key, None)
        if whole in readers:
            self.changed(whole)

    def clear(self) -> None:
        self.results, self.since_last_change = {}, {}
        self._readers.clear()


def cached(function: Callable[[Game, *Args], T]) -> Callable[[Game, *Args], T]:
    """Keep a result until something that the function read changes. Callers share it, so none may change it."""

    @wraps(function)
    def remembered(game: Game, /, *args: *Args) -> T:
        cache = game.world.cache
        result: T
        result, reads = cache.results.get((function, args)) or cache.work_out(function, game, args)
        if cache.reads is not None:
            cache.reads |= reads
        return result

    return remembered


def cached_briefly(function: Callable[[Game, *Args], T]) -> Callable[[Game, *Args], T]:
    """Keep a result until anything changes. It is quicker than `cached` for a function that reads a great deal."""

    @wraps(function)
    def remembered(game: Game, /, *args: *Args) -> T:
        cache = game.world.cache
        if cache.reads is not None:
            # A `cached` function is asking, and must see what this one reads.
            return function(game, *args)
        result: T | None = cache.since_last_change.get((function, args))
        if result is None:
            result = function(game, *args)
            cache.since_last_change[function, args] = result
        return result

    return remembered


class Tracked(Generic[T]):
    """An attribute of a game that is no component, but on which a cached result may depend."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, game: Game, owner: type) -> T:
        if (reads := game.world.cache.reads) is not None:
            reads.add(self)
        value: T = game.tracked[self._name]
        return value

    def __set__(self, game: Game, value: T) -> None:
        if game.tracked.get(self._name, self) is not value:
            game.tracked[self._name] = value
            game.world.cache.changed(self)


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
