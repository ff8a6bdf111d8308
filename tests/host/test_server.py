"""Who is let in, and the limits. A stand-in takes the place of the seat's screen."""

import asyncio
import json
import logging
import re
import stat
import sys
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
import pytest
from hatchling.builders.wheel import WheelBuilder
from websockets.asyncio.client import connect

from tactics.engine.commands.actions import Command
from tactics.engine.errors import InputError
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.host import limits, page_files
from tactics.host.addresses import direct_url, read_public_url
from tactics.host.guest import Goodbye
from tactics.host.interlude import Interlude
from tactics.host.limits import Allowance, Rate
from tactics.session.session import Session
from tests.host import visiting
from tests.host.visiting import Page, skirmish, socket_url, until

ROOT = Path(__file__).parents[2]
TOO_BIG = 1009


class Echo:
    """It draws its seat's name, and then whatever is typed."""

    def __init__(self, guest, size, write):
        self._name, self._size, self._write, self._stopped = guest.name, size, write, asyncio.Event()

    async def run(self):
        self._write(f"{self._name} {self._size}")
        await self._stopped.wait()

    async def type(self, keys, allowance):
        self._write(keys)

    async def resize(self, columns, lines):
        self._write(str((columns, lines)))

    def stop(self):
        self._stopped.set()


def hosted(what=None, seats=("Ann", "Bea", "red")):
    return visiting.hosted(what or skirmish(), *seats, open_terminal=Echo)


def token(link):
    return link.partition("#")[2]


async def get(table, path, **headers):
    url = urlsplit(table.link("Ann"))
    reader, writer = await asyncio.open_connection("127.0.0.1", table.host.links.port)
    lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in {"Host": url.netloc, **headers}.items())]
    writer.write("\r\n".join([*lines, "", ""]).encode())
    response = (await reader.read()).decode()
    writer.close()
    return int(response.split()[1]), response


# Links


async def test_each_link_is_on_loopback_and_opens_its_own_seat():
    async with hosted() as table:
        links = {name: table.link(name) for name in ("Ann", "Bea", "red", "spectators")}
        assert len(set(links.values())) == 4
        assert [each.getsockname()[0] for each in table.server._listener.sockets] == ["127.0.0.1"]
        for name, link in links.items():
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#[\w-]{24}", link)
            assert (await table.open(name)).text.startswith(name)


async def test_a_wrong_token_or_another_battles_is_refused_and_told_nothing():
    async with hosted() as table, hosted() as same_seed:
        start, _, right = table.link("Ann").partition("#")
        for wrong in ("", right[:-1], right + "A", right.swapcase(), "é星", token(same_seed.link("Ann"))):
            page = await table.knock(f"{start}#{wrong}")
            assert (await page.goodbye(), page.received) == (Goodbye.UNKNOWN_LINK, "")


async def test_an_open_page_cannot_take_up_another_seats_token():
    async with hosted() as table:
        ann, red = await table.open("Ann"), await table.open("red")
        await red.send(token=token(table.link("Ann")), columns=80, lines=24)
        assert await red.goodbye() == Goodbye.BAD_MESSAGE and "Ann" not in red.received
        await ann.press("still here")
        await ann.shows("still here")


async def test_another_seats_token_gives_no_say_over_a_unit():
    names = "Bea", "red", "spectators", "Ann"
    async with hosted() as table:
        guests = [table.host.welcome(table.host.gate.admit(token(table.link(name)))) for name in names]
        for guest in guests:
            guest.take_news()
        *others, ann = guests
        for guest in others:
            with pytest.raises(InputError, match="not yours"):
                guest.controls.submit(Command(1, "pass"))
            with pytest.raises(asyncio.CancelledError):
                await guest.controls.hint()
        ann.controls.submit(Command(1, "strike", (3,)))
        for guest in (ann, others[0], others[2]):
            guest.take_news()
            with pytest.raises(InputError, match="not yours"):
                guest.controls.answer("take")
        assert table.decider == "Gus" and table.session.battle.question


async def test_links_survive_a_restart_and_a_renamed_save_and_a_revoked_one_stays_dead(tmp_path):
    async with hosted() as table:
        page, revoked = await table.open("Bea"), table.link("Bea")
        table.host.gate.revoke(table.seat("Bea"))
        assert await page.goodbye() == Goodbye.REVOKED
        assert await (await table.knock(revoked)).goodbye() == Goodbye.UNKNOWN_LINK
        links, page = {seat.name: table.link(seat.name) for seat in table.host.links.all}, await table.open("Ann")
    assert await page.goodbye() == Goodbye.HOST_STOPPED
    save = table.session.journal.path.rename(tmp_path / "renamed.tactics")
    async with hosted(Session.resumed(Journal.resume(save)), seats=()) as table:
        for name, link in links.items():
            await (await table.knock(link)).shows(name)
        assert await (await table.knock(revoked)).goodbye() == Goodbye.UNKNOWN_LINK
        assert table.seat("Bea").units == {2}


async def test_a_token_is_in_no_file_log_or_notice(tactics_home, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.ERROR, "websockets.client")
    caplog.handler.setLevel(logging.DEBUG)
    async with hosted() as table:
        pages = [await table.open(seat.name) for seat in table.host.links.all]
        tokens = [token(table.link(seat.name)) for seat in table.host.links.all]
        table.session.submit(Command(1, "pass"))
    save = read_save(table.session.journal.path)
    files = [path.read_bytes().decode("latin-1") for path in tactics_home.rglob("*") if path.is_file()]
    told = [caplog.text, *capfd.readouterr(), *table.notices, *(page.received for page in pages), repr(save)]
    assert [each for each in tokens if each in "".join(files + told)] == []
    assert json.loads(table.host.links.path.read_text())["key"] not in "".join(told)
    assert sys.platform == "win32" or stat.S_IMODE(table.host.links.path.stat().st_mode) == 0o600


async def test_a_damaged_file_of_links_is_named_and_left():
    async with hosted() as table:
        path = table.host.links.path
    path.write_text('{"key": ""}')
    with pytest.raises(InputError, match=f"{path.name}: this file of links is damaged"):
        async with hosted(Session.resumed(Journal.resume(table.session.journal.path))):
            pass
    assert path.read_text() == '{"key": ""}'


async def test_a_players_newer_page_takes_the_place_of_her_older_one():
    async with hosted() as table:
        older, _ = await table.open("Ann"), await table.open("Ann")
        assert await older.goodbye() == Goodbye.OPENED_ELSEWHERE
        assert table.host.pages_open(table.seat("Ann")) == 1


@pytest.mark.parametrize(("seats", "side"), [(("Ann", "Bea"), "blue"), (("blue", "red"), "")])
async def test_spectators_share_the_players_view_unless_the_players_are_rivals(seats, side):
    async with hosted(seats=seats) as table:
        assert table.host.spectators.side == side


def test_a_link_to_every_network_names_the_home_one(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert [direct_url(each, 80) for each in ("0.0.0.0", "::1")] == ["http://192.168.1.20:80/", "http://[::1]:80/"]


# The page


async def test_only_the_pages_own_files_are_served_and_they_may_load_nothing_else():
    async with hosted() as table:
        status, page = await get(table, "/")
        assert status == 200 and "default-src 'none'; script-src 'self'" in page
        _, script = await get(table, "/page.js")
        needed = re.findall(r'(?:href=|src=|from )"(?:\./)?([^"]+)"', page + script)
        assert [(await get(table, f"/{name}"))[0] for name in needed] == [200] * 9
        for path in ("/../server.py", "/%2e%2e/server.py", "/xterm/", "/" + str(table.session.journal.path)):
            assert (await get(table, path))[0] == 404


async def test_a_request_that_names_another_site_is_refused_unless_that_is_the_hosts_own():
    async with hosted() as table:
        foreign = [{"Host": "table.example"}, {"Origin": "https://table.example"}]
        assert [(await get(table, "/seat", **headers))[0] for headers in foreign] == [403, 403]
        table.server.public_url = read_public_url(" Table.example/ ")
        assert table.link("Ann").startswith("https://table.example/#")
        assert [(await get(table, "/", **headers))[0] for headers in foreign] == [200, 200]


def test_the_wheel_has_the_page_and_the_licence_of_its_terminal():
    folder = Path(page_files.__file__).parent / "page"
    shipped = {Path(each.path) for each in WheelBuilder(str(ROOT)).recurse_included_files()}
    assert {path for path in folder.rglob("*") if path.is_file()} <= shipped
    licence = (folder / "xterm" / "LICENSE").read_text(encoding="utf-8")
    assert all(re.search(rf"\d\.\d+\.\d+ .*{path.name}", licence) for path in folder.glob("xterm/*.*"))


def test_the_page_and_the_guide_state_the_hosts_limits():
    script = (Path(page_files.__file__).parent / "page" / "page.js").read_text(encoding="utf-8")
    for name in ("COLUMNS", "LINES", "MAX_TYPED"):
        assert f"const {name} = {json.dumps(getattr(limits, name))};" in script
    guide = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    stated = re.findall(r"\d[\d,.]*\d|\d", guide.partition("## Limits")[2].partition("\n## ")[0])
    values = [value for name, value in vars(limits).items() if name.isupper()]
    numbers = [number for value in values for number in (value if isinstance(value, tuple) else [value])]
    assert {f"{number:,}" for number in numbers} == set(stated)


# Limits


@pytest.mark.parametrize("is_seated", [False, True])
async def test_an_oversized_message_is_refused(is_seated):
    async with hosted() as table:
        page = await table.open("Ann") if is_seated else Page(await connect(socket_url(table.link("Ann")), proxy=None))
        most = limits.MAX_MESSAGE_BYTES - len(json.dumps({"keys": ""}))
        if is_seated:
            await page.press("x" * most)
            await page.shows("x" * most)
        await page.press("y" * (most + 1))
        assert await page.goodbye() == TOO_BIG and "yy" not in page.received


async def test_a_message_that_makes_no_sense_closes_only_its_page():
    async with hosted() as table:
        bea = await table.open("Bea")
        for nonsense in ("", "[]", '{"keys": 1}', '{"columns": "9", "lines": 9}', "[" * 4000, b"\xff"):
            page = await table.open("Ann")
            await page.socket.send(nonsense)
            assert await page.goodbye() == Goodbye.BAD_MESSAGE
        await bea.press("fine")
        await bea.shows("fine")


async def test_a_screens_size_is_kept_within_bounds():
    async with hosted() as table:
        page = await table.open("Ann", size=(10**9, -1))
        await page.send(columns=0, lines=10**9)
        await page.shows("(250, 12)(40, 80)")


async def test_spectators_and_openings_are_limited(monkeypatch):
    monkeypatch.setattr(limits, "OPENINGS", Rate(1e-6, limits.MAX_SPECTATORS + 1))
    async with hosted() as table:
        pages = [await table.open("spectators") for _ in range(limits.MAX_SPECTATORS)]
        assert await (await table.knock(table.link("spectators"))).goodbye() == Goodbye.BUSY
        for page in pages:
            await page.socket.close()
        await until(lambda: not table.host.pages_open(table.host.spectators))
        await table.open("spectators")
        assert await (await table.knock(table.link("spectators"))).goodbye() == Goodbye.BUSY
        await table.open("Ann")


def test_between_battles_too_a_new_link_has_openings_of_its_own(monkeypatch):
    monkeypatch.setattr(limits, "OPENINGS", Rate(1e-6, 1))
    interlude = Interlude("a campaign", lambda sides: {})
    gate, seat = interlude.gate, interlude.spectators
    old = interlude.links.token(seat)
    assert [gate.admit(old), gate.admit(old)] == [seat, Goodbye.BUSY]
    gate.revoke(seat)
    assert [gate.admit(old), gate.admit(interlude.links.token(seat))] == [Goodbye.UNKNOWN_LINK, seat]


async def test_idle_connections_push_out_each_other_and_no_player():
    async with hosted() as table:
        ann = await table.open("Ann")
        idle = [await asyncio.open_connection("127.0.0.1", table.host.links.port) for _ in range(limits.MAX_STRANGERS)]
        await table.open("Bea")
        await until(idle[0][0].at_eof)
        await ann.press("fine")
        await ann.shows("fine")
        for _, writer in idle:
            writer.close()


async def test_a_connection_that_shows_no_token_is_closed(monkeypatch):
    async with hosted() as table:
        monkeypatch.setattr(limits, "SECONDS_TO_SHOW_TOKEN", 0.01)
        page = Page(await connect(socket_url(table.link("Ann")), proxy=None))
        assert await page.goodbye() == Goodbye.BAD_MESSAGE


async def test_a_page_that_sends_too_fast_holds_back_only_itself(monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", Rate(1e-6, 3))
    async with hosted() as table:
        ann, bea = await table.open("Ann"), await table.open("Bea")
        await ann.press(*"123456")
        await ann.shows("123")
        await bea.press("fine")
        await bea.shows("fine")
        assert ann.text.endswith("123")


def test_an_allowance_comes_back_at_its_rate_up_to_its_burst(monkeypatch):
    now = 0
    monkeypatch.setattr(limits.time, "monotonic", lambda: now)
    allowance, taken = Allowance(Rate(2, 5)), []
    for seconds in (0, 1, 1000):
        now += seconds
        taken.append(sum(allowance.take() for _ in range(20)))
    assert taken == [5, 2, 5]


async def test_seats_and_their_names_are_limited():
    async with hosted() as table:
        for name, why in (("ann", "taken"), ("GM", "taken"), ("a\x1b[2J", "one line"), ("a" * 101, "1 to 100")):
            with pytest.raises(InputError, match=why):
                table.host.add_seat(name, "blue")
        with pytest.raises(InputError, match="at most 12 seats"):
            for number in range(limits.MAX_SEATS):
                table.host.add_seat(str(number), "blue")
        assert len(table.host.seats) == limits.MAX_SEATS
