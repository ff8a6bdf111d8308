"""What the GM does with her players' links, at the table or between battles."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.content import Content

from tactics.host.addresses import LOOPBACK, network_addresses, read_public_url
from tactics.host.server import Server
from tactics.session.seating import Seat
from tactics.ui.widgets.dialogs import Ask, Dialog, ask, choose


def link_lines(server: Server, seat: Seat) -> list[Content]:
    title = Content.assemble(("The secret link for ", "$muted"), (seat.name, "bold"))
    return [title, Content.styled(server.link(seat), "bold $accent"), Content.styled(_reach(server), "$muted")]


def _reach(server: Server) -> str:
    if not server.address:
        return "Nothing is being served; w tries again."
    if server.public_url:
        return f"It works once your tunnel or proxy leads to {server.address}:{server.host.links.port}."
    if server.address == LOOPBACK:
        return "It works on this computer only; w opens it to others."
    return "It works on your network."


def copy_link(dialog: Dialog[Any], server: Server, seat: Seat) -> None:
    dialog.app.copy_to_clipboard(server.link(seat))
    dialog.notify(f"Copied the link for {seat.name}, if your terminal allows it.")


def copy_all(dialog: Dialog[Any], server: Server) -> None:
    dialog.app.copy_to_clipboard("\n".join(f"{seat.name}: {server.link(seat)}" for seat in server.host.links.all))
    dialog.notify("Copied every link, if your terminal allows it. Send each player only her own.")


def choose_reach(dialog: Dialog[Any], server: Server, then: Callable[[], object]) -> None:
    async def open_to(address: str, public_url: str) -> None:
        with dialog.app.reporting_errors():
            await server.open_to(address, public_url)
        then()

    def listen(address: str, public_url: str = "") -> None:
        dialog.call_later(open_to, address, public_url)

    def through_a_tunnel() -> None:
        text = f"Point your tunnel or proxy at {LOOPBACK}:{server.host.links.port}, and type the address that it gives."
        ask(dialog, Ask("Through a tunnel", text, read_public_url, server.public_url), partial(listen, LOOPBACK))

    choices: dict[str, Callable[[], object]] = {"This computer only": partial(listen, LOOPBACK)}
    choices |= {f"My network: {ip} ({name})": partial(listen, ip) for ip, name in network_addresses().items()}
    choices["The internet, through a tunnel or proxy…"] = through_a_tunnel
    choose(dialog, "Who can reach it", "Each link keeps its secret, and gets the new address.", choices)
