"""`tactics host`."""

import asyncio
import json
import shlex
from contextlib import closing
from signal import Signals

import click

from tactics.ai.levels import DEFAULT_LEVEL, Level
from tactics.cli.campaign_saves import battle_meant
from tactics.cli.output import json_option, tell
from tactics.cli.screens import fresh_seed_option, resume_if_a_save
from tactics.cli.stopping import ENDING_SIGNALS, Stopped, handling
from tactics.engine.battle import as_written
from tactics.engine.errors import InputError
from tactics.engine.text.control_characters import legible
from tactics.engine.text.names import pick
from tactics.files.scenarios.reader import load_scenario
from tactics.host.addresses import DEFAULT_PORT, LOOPBACK, bind, read_public_url
from tactics.host.first_seats import read_seats, seat_without_a_gm
from tactics.host.host import Host, check_seats
from tactics.host.server import Server
from tactics.session.session import Session


@click.command("host")
@click.argument("what", metavar="SCENARIO|SAVE")
@click.option(
    "--seat",
    "entries",
    multiple=True,
    metavar="[NAME=]SIDE|UNITS",
    help="A player's side, or her units with commas between. By default, a seat for each side that people play.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"0 is any that is free. By default, the battle's last one, or {DEFAULT_PORT}.",
)
@click.option("--listen", default=LOOPBACK, metavar="ADDRESS", help="0.0.0.0 opens it to your network.")
@click.option("--url", metavar="URL", help="The address of a tunnel or proxy that leads here, for the links.")
@click.option("--revoke", multiple=True, metavar="SEAT", help="End this seat's link, and make it a new one.")
@click.option("--ai", type=click.Choice([*map(str, Level)], case_sensitive=False), help="How well the AI plays.")
@fresh_seed_option
@json_option
def host_command(
    what: str,
    entries: tuple[str, ...],
    port: int | None,
    listen: str,
    url: str | None,
    revoke: tuple[str, ...],
    ai: str | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Serve a battle to browsers, with a secret link for each player."""
    from tactics.ui.seat.terminal import BrowserTerminal

    public_url = read_public_url(url) if url is not None else ""
    if journal := resume_if_a_save(battle_meant(what), seed):
        session = Session.resumed(journal, ai)
    else:
        scenario = load_scenario(what)
        # A mistyped seat or address must not leave a save behind.
        check_seats(read_seats(entries, as_written(scenario)))
        if revoke:
            raise InputError("a new battle has no links to revoke; give its save")
        bind(listen, port or 0).close()
        session = Session.new(scenario, seed, ai)
    with closing(session):
        session.set_level(session.level or DEFAULT_LEVEL)
        host = Host(session, has_gm=False)
        session.on_notice = host.on_notice = session.journal.on_notice = session.journal.on_failure = tell
        for trouble in filter(None, (session.journal.notice, session.journal.failure)):
            tell(trouble)
        seat_without_a_gm(host, read_seats(entries, session.battle.game))
        seats = {seat.name: seat for seat in host.links.all}
        for name in revoke:
            host.gate.revoke(seats[pick("seat", name, seats)])
        server = Server(host, BrowserTerminal)
        server.public_url = public_url
        raise asyncio.run(_serve(server, host, listen, port, as_json))


async def _serve(server: Server, host: Host, address: str, port: int | None, as_json: bool) -> Stopped:
    """Returns what stopped it."""
    loop, session = asyncio.get_running_loop(), host.session
    stops: asyncio.Queue[Stopped] = asyncio.Queue()
    with handling(
        [Signals.SIGINT, *ENDING_SIGNALS], lambda by: loop.call_soon_threadsafe(stops.put_nowait, Stopped(by))
    ):
        try:
            await server.listen(address, port)
            _print_links(server, host, as_json)
            session.ai.thinker.warm()
            ai, stop = asyncio.create_task(session.ai.run()), asyncio.create_task(stops.get())
            await asyncio.wait([ai, stop], return_when=asyncio.FIRST_COMPLETED)
            if ai.done():
                ai.result()
            ai.cancel()
            return stop.result()
        finally:
            await server.close()
            session.ai.thinker.close()


def _print_links(server: Server, host: Host, as_json: bool) -> None:
    path = host.session.journal.path
    if as_json:
        links = [{"seat": seat.name, "side": seat.side or None, "url": server.link(seat)} for seat in host.links.all]
        click.echo(json.dumps({"links": links, "save": str(path)}))
        return
    width = max(len(seat.name) for seat in host.links.all)
    for seat in host.links.all:
        click.echo(legible(f"{seat.name:{width}}  {server.link(seat)}"))
    tell("Send each player only her own link.")
    if server.public_url:
        tell(f"Your tunnel or proxy must lead to {server.address}:{host.links.port}.")
    elif server.address == LOOPBACK:
        tell("They work on this computer only; --listen 0.0.0.0 opens them to your network.")
    again = ["tactics", "host", str(path)]
    again += ["--listen", server.address] if server.address != LOOPBACK else []
    again += ["--url", server.public_url] if server.public_url else []
    tell(f"Ctrl+C stops. To go on later with the same links: {shlex.join(again)}")
