"""Ctrl+P: finds any command of the screen beneath by name."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple, Protocol, runtime_checkable

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content


class Findable(NamedTuple):
    name: str
    action: str
    key: str = ""


@runtime_checkable
class HasCommands(Protocol):
    def findable(self) -> Iterable[Findable]: ...


class ScreenCommands(Provider):
    """Offers what the screen's `findable` gives, and its described key bindings."""

    async def discover(self) -> Hits:
        for command in self._commands():
            yield DiscoveryHit(_shown(command), partial(self.screen.run_action, command.action), command.name)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for command in self._commands():
            if score := matcher.match(command.name):
                yield Hit(score, _shown(command), partial(self.screen.run_action, command.action), command.name)

    def _commands(self) -> list[Findable]:
        found = list(self.screen.findable()) if isinstance(self.screen, HasCommands) else []
        bound: dict[str, Findable] = {}
        for node, binding, enabled, _ in self.screen.active_bindings.values():
            if node is self.screen and enabled and binding.description and binding.show:
                key = self.app.get_key_display(binding)
                bound.setdefault(binding.action, Findable(binding.description, binding.action, key))
        return [*found, *bound.values()]


def _shown(command: Findable) -> Content:
    return Content.assemble(command.name, "  ", (command.key, "bold $accent"))
