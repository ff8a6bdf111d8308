"""Carrying one guest's keys to her screen, and its drawing to her page.

The page sends JSON: `Hello`, and then `Keys` or `Size`. It gets drawing as binary messages, and its heading as JSON.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, Protocol

from pydantic import AfterValidator, BaseModel, TypeAdapter
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from tactics.host import limits
from tactics.host.guest import Goodbye, Guest
from tactics.host.limits import Allowance

HEARTBEAT = 10
"""Seconds. A page cannot see pings, so it is sent something, by which it knows that the line is alive."""


def _within(least: int, most: int) -> AfterValidator:
    return AfterValidator(lambda number: min(max(number, least), most))


class Size(BaseModel, strict=True, extra="forbid"):
    columns: Annotated[int, _within(*limits.COLUMNS)]
    lines: Annotated[int, _within(*limits.LINES)]


class Hello(Size):
    token: str


class Keys(BaseModel, strict=True, extra="forbid"):
    keys: str


_MESSAGE: TypeAdapter[Keys | Size] = TypeAdapter(Keys | Size)


class Terminal(Protocol):
    """A guest's screen."""

    async def run(self) -> None:
        """Until it is stopped. Raises whatever crashed it."""

    async def type(self, keys: str, allowance: Allowance) -> None:
        """Take what a terminal sends, no faster than it can be dealt with. Raises ValueError for nonsense."""

    async def resize(self, columns: int, lines: int) -> None: ...

    def stop(self) -> None: ...


OpenTerminal = Callable[[Guest, tuple[int, int], Callable[[str], None]], Terminal]
"""Takes the guest, her columns and lines, and where to write."""


class Relay:
    def __init__(self, connection: ServerConnection, guest: Guest, size: Size, open_terminal: OpenTerminal) -> None:
        self._connection, self._guest = connection, guest
        self._unsent = bytearray()
        self._has_drawn = asyncio.Event()
        self._terminal = open_terminal(guest, (size.columns, size.lines), self._write)

    async def run(self) -> None:
        """Until the guest has been dismissed. Raises whatever crashed her screen."""
        screen = asyncio.create_task(self._terminal.run())
        carriers = [asyncio.create_task(self._send()), asyncio.create_task(self._receive())]
        try:
            endings: list[asyncio.Future[Any]] = [screen, *carriers, self._guest.goodbye]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._guest.dismiss(Goodbye.CRASHED if screen.done() else Goodbye.BAD_MESSAGE)
            for task in carriers:
                task.cancel()
            self._terminal.stop()
            await asyncio.wait([screen, *carriers])
        for task in (screen, *carriers):
            if not task.cancelled():
                task.result()

    def _write(self, drawing: str) -> None:
        """It never waits, so that a slow page slows nobody else."""
        if not self._guest.goodbye.done():
            self._unsent += drawing.encode(errors="replace")
            self._has_drawn.set()
        if len(self._unsent) > limits.MAX_UNSENT_BYTES:
            self._guest.dismiss(Goodbye.TOO_SLOW)

    async def _send(self) -> None:
        guest, told = self._guest, None
        with suppress(ConnectionClosed):
            while not guest.goodbye.done():
                self._has_drawn.clear()
                drawing, self._unsent = bytes(self._unsent), bytearray()
                heading = {"title": guest.title, "seat": guest.name, "awaited": guest.controls.awaited is not None}
                if heading != told or not drawing:
                    await self._connection.send(json.dumps(told := heading))
                if drawing:
                    await self._connection.send(drawing)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._has_drawn.wait(), HEARTBEAT)

    async def _receive(self) -> None:
        """A page that sends too fast is read more slowly, which holds back only itself."""
        messages, keys = Allowance(limits.MESSAGES), Allowance(limits.KEYS)
        with suppress(ConnectionClosed, ValueError):
            async for text in self._connection:
                await messages.wait_for()
                if isinstance(message := _MESSAGE.validate_json(text), Keys):
                    await self._terminal.type(message.keys, keys)
                else:
                    await keys.wait_for(limits.KEYS_PER_RESIZE)
                    await self._terminal.resize(message.columns, message.lines)
