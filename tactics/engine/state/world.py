"""The esper world that holds a battle, and the one path by which it changes."""

import itertools
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

import esper

T = TypeVar("T")

BATTLE = 0
"""The entity that holds what belongs to the battle as a whole. Units count from 1."""


class Change(NamedTuple):
    """One component's old and new value; None where it is absent."""

    entity: int
    kind: type
    old: object
    new: object


_fresh_names = (f"battle-{number}" for number in itertools.count())
# A finalizer may run in the middle of another world's call, so it only hands its name back.
_free_names: list[str] = []


class World:
    """Frozen components by entity, with a record of every write since the last commit.

    esper keeps the current world in module globals, so use all worlds from one thread.
    """

    def __init__(self) -> None:
        self._name = _free_names.pop() if _free_names else next(_fresh_names)
        weakref.finalize(self, _free_names.append, self._name)
        esper.switch_world(self._name)
        esper.clear_database()
        # esper chooses its own entity ids; ours must be the same after a load.
        self._esper_ids: dict[int, int] = {}
        self._own_ids: dict[int, int] = {}
        # esper's answer to each query so far, kept in step with every write: rules read far more than they write.
        self._tables: dict[type, dict[int, Any]] = {}
        self._record: list[tuple[int, type, object, object]] = []
        self._watchers: dict[type, list[Callable[[int], object]]] = {}
        self.version = 0
        """Rises with every write and rollback, for caches to compare."""
        self.memo: dict[object, Any] = {}
        """What has been worked out from the world as it is now. Every write and rollback empties it."""
        self.memos_by_unit: dict[object, dict[int, Any]] = {}
        """What has been worked out from single units. Whoever adds one keeps it true, with `watch`."""

    def get(self, entity: int, kind: type[T]) -> T:
        try:
            component: T = self._tables[kind][entity]
        except KeyError:
            return self.each(kind)[entity]
        return component

    def find(self, entity: int, kind: type[T]) -> T | None:
        try:
            return self._tables[kind].get(entity)
        except KeyError:
            return self.each(kind).get(entity)

    def each(self, kind: type[T]) -> Mapping[int, T]:
        """Every `kind` by entity, in order. The same object is returned until one of them changes."""
        try:
            return self._tables[kind]
        except KeyError:
            esper.switch_world(self._name)
            own = self._own_ids
            table = self._tables[kind] = dict(sorted([(own[id_], value) for id_, value in esper.get_component(kind)]))
            return table

    def watch(self, kinds: Iterable[type], changed: Callable[[int], object]) -> None:
        """Call `changed` with the entity after each write or rollback of these kinds. It must not write."""
        for kind in kinds:
            self._watchers.setdefault(kind, []).append(changed)

    def set(self, entity: int, component: object) -> None:
        self._change(entity, type(component), component)

    def remove(self, entity: int, kind: type) -> None:
        self._change(entity, kind, None)

    def mark(self) -> int:
        """A point to roll back to."""
        return len(self._record)

    def rollback(self, mark: int = 0) -> None:
        while len(self._record) > mark:
            entity, kind, old, _ = self._record.pop()
            self._store(entity, kind, old)

    def changes(self) -> tuple[Change, ...]:
        """The net effect of the writes since the last commit."""
        net: dict[tuple[int, type], Change] = {}
        for change in map(Change._make, self._record):
            first = net.get(change[:2])
            net[change[:2]] = change if first is None else change._replace(old=first.old)
        return tuple(change for change in net.values() if change.old != change.new)

    def commit(self) -> None:
        self._record.clear()

    def apply(self, changes: Iterable[Change]) -> None:
        """Redo `changes`, given oldest first."""
        for (entity, kind), value in {change[:2]: change.new for change in changes}.items():
            self._change(entity, kind, value)

    def revert(self, changes: Iterable[Change]) -> None:
        """Undo `changes`, given newest first."""
        for (entity, kind), value in {change[:2]: change.old for change in changes}.items():
            self._change(entity, kind, value)

    def contents(self) -> Iterator[Change]:
        """The changes that would build this world from an empty one."""
        for entity, esper_id in sorted(self._esper_ids.items()):
            esper.switch_world(self._name)
            components: Iterable[object] = esper.components_for_entity(esper_id)
            for component in sorted(components, key=lambda each: str(type(each))):
                yield Change(entity, type(component), None, component)

    def _change(self, entity: int, kind: type, new: object) -> None:
        old: object = self.find(entity, kind)
        if old is not new:
            self._record.append((entity, kind, old, new))
            self._store(entity, kind, new)

    def _store(self, entity: int, kind: type, value: object) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)
        if entity not in self._esper_ids:
            self._esper_ids[entity] = esper.create_entity()
            self._own_ids[self._esper_ids[entity]] = entity
        # A copy, since a caller may be going through the old table.
        table = self._tables[kind].copy()
        if value is None:
            esper.remove_component(self._esper_ids[entity], kind)
            del table[entity]
        else:
            esper.add_component(self._esper_ids[entity], value)
            in_order = entity in table or not table or entity > next(reversed(table))
            table[entity] = value
            table = table if in_order else dict(sorted(table.items()))
        self._tables[kind] = table
        self.version += 1
        self.memo = {}
        if kind in self._watchers:
            for changed in self._watchers[kind]:
                changed(entity)
