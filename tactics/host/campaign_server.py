"""A server that outlasts each of a campaign's battles, and comes back where it was after a restart."""

from collections.abc import Callable

from tactics.host.addresses import LOOPBACK
from tactics.host.guest import Goodbye
from tactics.host.host import Host
from tactics.host.interlude import Bulletins, Interlude
from tactics.host.relay import OpenTerminal
from tactics.host.server import Server


class CampaignServer(Server):
    """It listens only once it is opened. Its methods raise InputError."""

    def __init__(self, note: str, bulletins: Bulletins, open_terminal: OpenTerminal) -> None:
        self.on_change: Callable[[], object] = lambda: None
        self.on_notice: Callable[[str], object] = lambda text: None
        """These two are for between battles. A battle's `Host` has its own."""
        self._note, self._bulletins = note, bulletins
        self.interlude = self._fresh_interlude()
        super().__init__(self.interlude, open_terminal)

    @property
    def is_wanted(self) -> bool:
        """The GM has opened it, now or before a restart, and has not shut it."""
        return self.host.links.reach is not None

    async def open(self) -> None:
        await self.open_to(*self.host.links.reach or (LOOPBACK, ""))

    async def open_to(self, address: str, public_url: str = "") -> None:
        await super().open_to(address, public_url)
        self.host.links.reach = address, public_url
        self.host.links.keep()

    async def shut(self) -> None:
        """The links stay the same, for when it is opened again."""
        await self._stop_listening()
        self.address, self.public_url, self.host.links.reach = "", "", None
        self.host.links.keep()

    def turn_to(self, host: Host | Interlude) -> None:
        """Open pages come back to it by themselves."""
        before, self.host = self.host, host
        before.close(Goodbye.MOVED_ON)

    def between_battles(self) -> None:
        try:
            self.interlude = self._fresh_interlude()
        finally:
            self.turn_to(self.interlude)

    def _fresh_interlude(self) -> Interlude:
        """It has the seats as the last battle left them."""
        interlude = Interlude(self._note, self._bulletins)
        interlude.on_change, interlude.on_notice = lambda: self.on_change(), lambda text: self.on_notice(text)
        return interlude
