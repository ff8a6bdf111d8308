"""One open page. Its screen is handed this and nothing else, so this is all that a visitor can know or do."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING

from tactics.ai.decisions import Decision
from tactics.engine.commands.actions import Command
from tactics.engine.commands.questions import follow_orders
from tactics.engine.commands.travel import PARTY_MOVES
from tactics.engine.errors import Refused
from tactics.engine.systems.fog.components import Companions
from tactics.files.review import Review
from tactics.files.settings import Settings
from tactics.host.company import Company
from tactics.host.limits import MAX_TYPED
from tactics.session.controls import Controls
from tactics.session.seating import Seat
from tactics.session.viewer import News, Viewer

if TYPE_CHECKING:
    from tactics.host.host import Host


class Goodbye(IntEnum):
    """Why a page is closed: a WebSocket close code, which page.js puts into words."""

    HOST_STOPPED = 1001
    BAD_MESSAGE = 1008
    UNKNOWN_LINK = 4001
    REVOKED = 4002
    OPENED_ELSEWHERE = 4003
    BUSY = 4004
    TOO_SLOW = 4005
    CRASHED = 4006
    NEW_VIEW = 4007
    MOVED_ON = 4008


class Guest:
    """Get one from `Host.welcome`. The AI never waits for a guest: her news piles up until she takes it."""

    def __init__(self, host: Host, seat: Seat) -> None:
        self.name, self.side = seat.name, seat.side
        self.is_spectator = seat is host.spectators
        self.title = host.session.battle.game.scenario.title
        self.company, self.pacing = Company(host, seat), host.pacing
        self.on_change: Callable[[], object] = lambda: None
        """Called when the battle or the company may have changed. It must only schedule its work."""
        self.goodbye: asyncio.Future[Goodbye] = asyncio.get_running_loop().create_future()
        self._host, self._seat = host, seat
        self._viewer = viewer = host.session.join(seat.side, seat)
        self._version = -1
        self.controls: Controls = _GuestControls(host, self, viewer)
        viewer.on_news = lambda: self.on_change()
        viewer.standing_answer = lambda question: follow_orders(question, self.settings.orders)

    @property
    def settings(self) -> Settings:
        """Her own, which are in no file."""
        return self._host.settings.get(self._seat, Settings())

    def keep_settings(self, settings: Settings) -> None:
        """For when she next opens her link. Spectators share a link, so theirs are not kept."""
        if not self.is_spectator:
            self._host.settings[self._seat] = settings

    @property
    def units(self) -> tuple[int, ...]:
        """Those that she plays now."""
        session = self._host.session
        return tuple(unit for unit in session.battle.game.units.everyone() if session.may_decide(self._viewer, unit))

    @property
    def is_behind(self) -> bool:
        return self._version != self._host.session.version and not self.goodbye.done()

    def take_news(self) -> News:
        self._version = self._host.session.version
        news = self._viewer.take_news()
        # Her previews of the party's move must leave out other people's units, as the move itself will.
        if news.game.fog.on and (active := news.game.timeline.active) in (units := self.units):
            news.game.world.set(active, Companions(units))
            news.game.world.commit()
        return news

    def review(self) -> Review:
        return self._viewer.review()

    def dismiss(self, why: Goodbye) -> None:
        """From this moment she can do nothing, and learns nothing more."""
        if not self.goodbye.done():
            self.goodbye.set_result(why)
            self.on_change = lambda: None
            self._host.session.leave(self._viewer)
            self._host.release(self)


class _GuestControls(Controls):
    """She acts only on the moment that she has been shown."""

    def __init__(self, host: Host, guest: Guest, viewer: Viewer) -> None:
        super().__init__(host.session, viewer)
        self._host, self._guest = host, guest

    @property
    def in_briefing(self) -> bool:
        """Where there is a GM, it is she who begins."""
        return super().in_briefing and not (self._session.seating.is_attended or self._guest.is_spectator)

    def begin(self) -> None:
        if self.in_briefing:
            super().begin()
            self._host.changed()

    def submit(self, command: Command) -> None:
        if any(len(str(value)) > MAX_TYPED for _, value in command.options):
            raise Refused(f"an option has at most {MAX_TYPED} characters")
        if command.action in PARTY_MOVES:
            command = command._replace(targets=self._guest.units)
        self._host.as_host(super().submit, command)

    def answer(self, *choices: str) -> None:
        self._host.as_host(super().answer, *choices)

    async def hint(self) -> Decision:
        """A hint for another's unit would tell what its side knows, so one that comes too late is dropped."""
        if self._guest.is_behind or self.awaited is None:
            raise asyncio.CancelledError
        return await self._host.hints.now()

    def _require_hers(self, unit: int | None) -> None:
        super()._require_hers(unit)
        if self._guest.goodbye.done() or self._guest.is_behind:
            raise Refused("the battle has moved on")
