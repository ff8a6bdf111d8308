"""The host between a campaign's battles. A page is sent a bulletin to read, and all that it sends is ignored."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from tactics.engine.history.events import ONLOOKER
from tactics.host import limits
from tactics.host.gate import Gate
from tactics.host.guest import Goodbye
from tactics.host.host import SPECTATORS, check_seats
from tactics.host.limits import Allowance
from tactics.host.links import Links
from tactics.host.relay import HEARTBEAT
from tactics.session.seating import Seat

Bulletins = Callable[[set[str]], dict[str, object]]
"""What may be read by one who could be of any of these sides. It has a `title`, and page.js lays out the rest."""


@dataclass(eq=False)
class _Page:
    seat: Seat
    goodbye: Goodbye | None = None
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class Interlude:
    def __init__(self, note: str, bulletins: Bulletins) -> None:
        """`note` is the campaign's on its links. Raises InputError if their file is damaged."""
        self.spectators = Seat(SPECTATORS, ONLOOKER)
        self.links = Links(note, self.spectators)
        self.gate = Gate(self.links, self.pages_open, self._dismiss)
        self.on_change: Callable[[], object] = lambda: None
        self.on_notice: Callable[[str], object] = lambda text: None
        self._bulletins = bulletins
        self._pages: set[_Page] = set()

    def close(self, why: Goodbye = Goodbye.HOST_STOPPED) -> None:
        self.on_change, self.on_notice = lambda: None, lambda text: None
        self.dismiss_all(why)

    def publish(self) -> None:
        """The bulletin may have changed."""
        for page in self._pages:
            page.woken.set()

    def add_seats(self, units: list[str], side: str) -> None:
        """One for each unit, which has its name. Raises InputError."""
        seats = [Seat(name, side) for name in units]
        check_seats([*self.links.seats, *seats])
        self.links.seats += seats
        self.links.away |= {seat: [seat.name] for seat in seats}
        self.links.keep()

    # Pages

    def pages_open(self, seat: Seat) -> int:
        return sum(page.seat is seat and not page.goodbye for page in self._pages)

    def dismiss_all(self, why: Goodbye) -> None:
        for seat in self.links.all:
            self._dismiss(seat, why)

    async def entertain(self, connection: ServerConnection, seat: Seat) -> Goodbye:
        """Until the page goes, or is dismissed."""
        self._pages.add(page := _Page(seat))
        self.on_change()
        tasks = [asyncio.create_task(self._send(connection, page)), asyncio.create_task(_ignore(connection))]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            self._pages.remove(page)
            self.on_change()
        return page.goodbye or Goodbye.BAD_MESSAGE

    async def _send(self, connection: ServerConnection, page: _Page) -> None:
        told = None
        with suppress(ConnectionClosed, TimeoutError):
            while not page.goodbye:
                page.woken.clear()
                # Any player could open the spectators' link.
                readers = self.links.seats if page.seat is self.spectators else [page.seat]
                bulletin = self._bulletins({seat.side for seat in readers})
                heading = {"title": bulletin["title"], "seat": page.seat.name, "awaited": False}
                message = json.dumps(heading if bulletin == told else heading | {"bulletin": bulletin})
                told = bulletin
                await asyncio.wait_for(connection.send(message), HEARTBEAT)
                with suppress(TimeoutError):
                    await asyncio.wait_for(page.woken.wait(), HEARTBEAT)

    def _dismiss(self, seat: Seat, why: Goodbye) -> None:
        for page in self._pages:
            if page.seat is seat:
                page.goodbye = page.goodbye or why
                page.woken.set()


async def _ignore(connection: ServerConnection) -> None:
    messages = Allowance(limits.MESSAGES)
    with suppress(ConnectionClosed):
        async for _ in connection:
            await messages.wait_for()
