"""The GM's list of her players' links. The table and the campaign's screen each add their columns and keys."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.content import Content

from tactics.host.addresses import LOOPBACK, network_addresses, read_public_url
from tactics.host.server import Server
from tactics.session.seating import Seat
from tactics.ui.widgets.commands import BoundShortcut, Shortcut
from tactics.ui.widgets.dialogs import Ask, Menu, ask, choose
from tactics.ui.widgets.panel import Panel, flow
from tactics.ui.widgets.shortcut_dialog import ShortcutDialog

Choices = dict[str, Callable[[], object]]

_NAME, _WIDTH = 16, 74


def column(text: str, width: int) -> Content:
    return Content(text).truncate(width - 1, ellipsis=True, pad=True) + " "


def redraw_links(app: App[Any]) -> None:
    for screen in app.screen_stack:
        if isinstance(screen, LinksDialog) and screen.is_mounted:
            screen.redraw()


class LinksDialog(ShortcutDialog[None]):
    AUTO_FOCUS: ClassVar = "Menu"

    def __init__(self, server: Server, remark: str = "") -> None:
        """The `remark` goes under each link."""
        super().__init__("Players")
        self._server, self._remark = server, remark
        self._menu, self._link, self._hints = Menu(), Panel(id="link"), Panel(id="hints")
        self._rows: list[Content] = []

    def columns(self, seat: Seat, presence: str) -> Iterable[Content]:
        """What follows its name."""
        raise NotImplementedError

    def shortcuts(self) -> Iterator[BoundShortcut]:
        yield Shortcut("c", "copy link", "", self._copy)
        yield Shortcut("C", "copy all", "", self._copy_all)
        yield Shortcut("w", "who can reach it", "", self._choose_reach)
        yield Shortcut("x", "revoke", "", self._revoke)

    def ways_to_revoke(self, seat: Seat) -> Choices:
        return {"Revoke it, and make a new link": partial(self.attempt, self._server.host.gate.revoke, seat)}

    @property
    def seat(self) -> Seat:
        """The one that is highlighted."""
        seats = list(self._server.host.links.all)
        return seats[min(self._menu.highlighted or 0, len(seats) - 1)]

    def attempt(self, change: Callable[..., object], *arguments: object) -> None:
        with self.app.reporting_errors():
            change(*arguments)
        self.redraw()

    def body(self) -> ComposeResult:
        yield from (self._menu, self._link, self._hints)

    async def on_mount(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self._copy()

    # What is drawn

    def redraw(self) -> None:
        if (rows := [self._row(seat) for seat in self._server.host.links.all]) != self._rows:
            place, self._rows = self._menu.highlighted or 0, rows
            self._menu.set_options(rows).highlighted = min(place, len(rows) - 1)
        title = Content.assemble(("The secret link for ", "$muted"), (self.seat.name, "bold"))
        remarks = (Content.styled(each, "$muted") for each in (self._reach(), self._remark) if each)
        self._link.show([title, Content.styled(self._server.link(self.seat), "bold $accent"), *remarks])
        self._hints.show(flow((each.hint() for each in self.shortcuts() if each.applies()), _WIDTH))

    def _row(self, seat: Seat) -> Content:
        host = self._server.host
        pages = host.pages_open(seat)
        presence = f"{pages} watching" if seat is host.spectators else "here" if pages else "away"
        return Content.assemble("● " if pages else "○ ", column(seat.name, _NAME), *self.columns(seat, presence))

    def _reach(self) -> str:
        server = self._server
        if not server.address:
            return "Nothing is being served; w tries again."
        if server.public_url:
            return f"It works once your tunnel or proxy leads to {server.address}:{server.host.links.port}."
        if server.address == LOOPBACK:
            return "It works on this computer only; w opens it to others."
        return "It works on your network."

    # What she can do

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._server.link(self.seat))
        self.notify(f"Copied the link for {self.seat.name}, if your terminal allows it.")

    def _copy_all(self) -> None:
        server = self._server
        self.app.copy_to_clipboard("\n".join(f"{seat.name}: {server.link(seat)}" for seat in server.host.links.all))
        self.notify("Copied every link, if your terminal allows it. Send each player only her own.")

    def _revoke(self) -> None:
        text = "Any page that uses it closes at once."
        choose(self, f"Revoke the link for {self.seat.name}", text, self.ways_to_revoke(self.seat))

    def _choose_reach(self) -> None:
        choices: Choices = {"This computer only": partial(self._listen, LOOPBACK)}
        choices |= {f"My network: {ip} ({name})": partial(self._listen, ip) for ip, name in network_addresses().items()}
        choices["The internet, through a tunnel or proxy…"] = self._ask_for_tunnel
        choose(self, "Who can reach it", "Each link keeps its secret, and gets the new address.", choices)

    def _ask_for_tunnel(self) -> None:
        server = self._server
        text = f"Point your tunnel or proxy at {LOOPBACK}:{server.host.links.port}, and type the address that it gives."
        ask(self, Ask("Through a tunnel", text, read_public_url, server.public_url), partial(self._listen, LOOPBACK))

    def _listen(self, address: str, public_url: str = "") -> None:
        async def open_to() -> None:
            with self.app.reporting_errors():
                await self._server.open_to(address, public_url)
            self.redraw()

        self.call_later(open_to)
