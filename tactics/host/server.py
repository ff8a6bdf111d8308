"""The web server: it serves the page, and lets in a connection that shows a seat's token."""

import asyncio
import logging
import socket
from contextlib import ExitStack, suppress
from http import HTTPStatus
from typing import Any

from pydantic import ValidationError
from websockets.asyncio.server import Server as Listener
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from tactics.engine.errors import InputError
from tactics.engine.state.garbage_collection import collecting_seldom
from tactics.engine.text.control_characters import legible
from tactics.host import limits
from tactics.host.addresses import DEFAULT_PORT, LOOPBACK, bind, direct_url, is_meant_for_us
from tactics.host.guest import Goodbye
from tactics.host.host import Host
from tactics.host.interlude import Interlude
from tactics.host.page_files import page_file
from tactics.host.relay import Hello, OpenTerminal, Relay
from tactics.session.seating import Seat

_SECONDS_TO_CLOSE = 1

# The library's own log would quote messages, and so tokens.
_SILENT = logging.Logger(__name__, logging.CRITICAL + 1)


class Server:
    def __init__(self, host: Host | Interlude, open_terminal: OpenTerminal) -> None:
        self.host = host
        self.address = ""
        self.public_url = ""
        """That of a tunnel or proxy which leads here, if there is one."""
        self._open_terminal = open_terminal
        self._direct_url = ""
        self._listener: Listener | None = None
        self._while_listening = ExitStack()
        self._strangers: dict[ServerConnection, None] = {}
        """Connections that have shown no token, the oldest first."""

    def link(self, seat: Seat) -> str:
        """A browser sends nobody what follows the `#`, so the token is in no request, and in no proxy's log."""
        return f"{self.public_url or self._direct_url}#{self.host.links.token(seat)}"

    async def listen(self, address: str = LOOPBACK, port: int | None = None) -> None:
        """Here, in place of wherever it listened before. Raises InputError."""
        if address == self.address and port is None:
            return
        bound = self._bind(address, port)
        await self._stop_listening()
        self.address, self.host.links.port = address, bound.getsockname()[1]
        self._direct_url = direct_url(address, self.host.links.port)
        self._while_listening.enter_context(collecting_seldom())
        self._listener = await serve(
            self._serve,
            sock=bound,
            create_connection=self._counted_connections(),
            process_request=self._respond,
            open_timeout=limits.SECONDS_TO_SHOW_TOKEN,
            close_timeout=_SECONDS_TO_CLOSE,
            max_size=limits.MAX_MESSAGE_BYTES,
            server_header=None,
            logger=_SILENT,
        )
        self.host.links.keep()

    async def open_to(self, address: str, public_url: str = "") -> None:
        await self.listen(address)
        self.public_url = public_url

    async def close(self) -> None:
        self.host.close()
        await self._stop_listening()

    def _bind(self, address: str, port: int | None) -> socket.socket:
        """With no port asked for: the one in the links that are already out, the usual one, or any."""
        if port is not None:
            return bind(address, port)
        last = self.host.links.port
        with suppress(InputError):
            return bind(address, last or DEFAULT_PORT)
        bound = bind(address, 0)
        if last:
            self.host.on_notice(f"Port {last} is taken, so the links have a new one. Send them out again.")
        return bound

    async def _stop_listening(self) -> None:
        if (listener := self._listener) is not None:
            self._listener = None
            self._while_listening.close()
            self.host.dismiss_all(Goodbye.HOST_STOPPED)
            listener.close(close_connections=False)
            for stranger in list(self._strangers):
                stranger.transport.abort()
            await listener.wait_closed()

    def _counted_connections(self) -> type[ServerConnection]:
        strangers = self._strangers

        class Counted(ServerConnection):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                strangers[self] = None
                if len(strangers) > limits.MAX_STRANGERS:
                    del strangers[oldest := next(iter(strangers))]
                    oldest.transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                strangers.pop(self, None)
                super().connection_lost(exc)

        return Counted

    def _respond(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets it go on to be a WebSocket."""
        hosts, origins = request.headers.get_all("Host"), request.headers.get_all("Origin")
        urls = list(filter(None, (self._direct_url, self.public_url)))
        if len(hosts) != 1 or len(origins) > 1 or not is_meant_for_us(hosts[0], next(iter(origins), None), urls):
            refusal = "Tactics does not go by this address. If it is a tunnel's, the host must say so: see --url.\n"
            return connection.respond(HTTPStatus.FORBIDDEN, refusal)
        if (path := request.path.partition("?")[0]) == "/seat":
            return None
        return page_file(path) or connection.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")

    async def _serve(self, connection: ServerConnection) -> None:
        why = Goodbye.BAD_MESSAGE
        with suppress(TimeoutError, ValidationError, ConnectionClosed):
            hello = Hello.model_validate_json(await asyncio.wait_for(connection.recv(), limits.SECONDS_TO_SHOW_TOKEN))
            why = await self._seat(connection, hello)
        # A page that has stopped reading would never take the goodbye.
        with suppress(TimeoutError):
            await asyncio.wait_for(connection.close(why), _SECONDS_TO_CLOSE)
        connection.transport.abort()

    async def _seat(self, connection: ServerConnection, hello: Hello) -> Goodbye:
        if not self._listener:
            return Goodbye.HOST_STOPPED
        if isinstance(seat := self.host.gate.admit(hello.token), Goodbye):
            return seat
        self._strangers.pop(connection, None)
        if isinstance(self.host, Interlude):
            return await self.host.entertain(connection, seat)
        guest = self.host.welcome(seat)
        try:
            await Relay(connection, guest, hello, self._open_terminal).run()
        except Exception as error:
            self.host.on_notice(legible(f"The screen of {guest.name} has crashed, and will start again: {error!r}"))
            guest.dismiss(Goodbye.CRASHED)
        return guest.goodbye.result()
