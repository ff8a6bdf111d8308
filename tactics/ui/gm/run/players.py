"""The GM's list of seats: their links, who is there, their units, and who plays for whom."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from tactics.engine.game import Game
from tactics.host.host import Host
from tactics.host.server import Server
from tactics.session.seating import Helper, Seat
from tactics.ui.gm.run.links import choose_reach, copy_all, copy_link, link_lines
from tactics.ui.widgets.commands import BoundShortcut, Shortcut, shortcut_for
from tactics.ui.widgets.dialogs import Ask, Dialog, Menu, Pick, ask, choose
from tactics.ui.widgets.panel import Panel, flow

_NAME, _SIDE, _STATE = 16, 10, 26
_WIDTH = 74


class PlayersDialog(Dialog[None]):
    AUTO_FOCUS: ClassVar = "Menu"

    def __init__(self, server: Server, host: Host) -> None:
        super().__init__("Players")
        self._server, self._host = server, host
        self._menu, self._link, self._hints = Menu(), Panel(id="link"), Panel(id="hints")
        self._rows: list[Content] = []

        def is_player() -> bool:
            return self._seat is not self._host.spectators

        self._shortcuts: list[BoundShortcut] = [
            Shortcut("c", "copy link", "", self._copy),
            Shortcut("C", "copy all", "", partial(copy_all, self, server)),
            Shortcut("w", "who can reach it", "", partial(choose_reach, self, server, self.redraw)),
            Shortcut("u", "units", "", self._pick_units, when=is_player),
            Shortcut("p", "play for her", "", self._choose_substitute, when=is_player),
            Shortcut("n", "rename", "", self._rename, when=is_player),
            Shortcut("a", "add a seat", "", self._add),
            Shortcut("x", "revoke", "", self._revoke),
        ]

    def body(self) -> ComposeResult:
        yield from (self._menu, self._link, self._hints)

    def on_mount(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if self.action_press(event.key, event.character):
            event.stop()

    def action_press(self, *names: str | None) -> bool:
        if shortcut := shortcut_for(self._shortcuts, *names) if self.is_active else None:
            shortcut.effect()
        return shortcut is not None

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self._copy()

    @property
    def _seat(self) -> Seat:
        seats = list(self._host.links.all)
        return seats[min(self._menu.highlighted or 0, len(seats) - 1)]

    @property
    def _game(self) -> Game:
        return self._host.session.battle.game

    # What is drawn

    def redraw(self) -> None:
        server, menu, rows = self._server, self._menu, [self._row(seat) for seat in self._host.links.all]
        if rows != self._rows:
            place, self._rows = menu.highlighted or 0, rows
            menu.set_options(rows).highlighted = min(place, len(rows) - 1)
        self._link.show(link_lines(server, self._seat))
        self._hints.show(flow((each.hint() for each in self._shortcuts if each.applies()), _WIDTH))

    def _row(self, seat: Seat) -> Content:
        host, session, game = self._host, self._host.session, self._game
        pages, substitute = host.pages_open(seat), seat.substitute
        units = [game.name(unit) for unit in game.units.everyone() if session.seating.holder(game, unit) is seat]
        if seat is host.spectators:
            state, held = f"{pages} watching", "they see what " + ("the players do" if seat.side else "all sides do")
        else:
            state, held = "here" if pages else "away", ", ".join(units) or "no units"
        if substitute:
            state += f"; {_who(substitute)}"
        elif session.decider and session.seating.player(game, session.decider) is seat:
            state += "; waited for"
        columns = ((seat.name, _NAME), (seat.side, _SIDE), (state, _STATE))
        cells = (Content(text).truncate(width - 1, ellipsis=True, pad=True) + " " for text, width in columns)
        return Content.assemble("● " if pages else "○ ", *cells, held)

    # What she can do

    def _do(self, change: Callable[..., object], *arguments: object) -> None:
        with self.app.reporting_errors():
            change(*arguments)

    def _copy(self) -> None:
        copy_link(self, self._server, self._seat)

    def _pick_units(self) -> None:
        host, game, seat = self._host, self._game, self._seat
        units = [unit for unit, identity in game.units.everyone().items() if identity.side == seat.side]

        def entry(unit: int) -> str:
            holder = host.session.seating.holder(game, unit)
            player = holder.name if holder else "you" if host.session.is_persons(unit) else "the AI"
            return f"{'●' if holder is seat else '○'} {game.name(unit)} ({player})"

        def picked(place: int) -> None:
            if place == len(units):
                self._do(host.give_the_rest, seat.side, None if seat.has_the_rest else seat)
            elif (unit := units[place]) in game.units.everyone():
                self._do(host.give, unit, None if unit in seat.units else seat)

        rest = f"{'●' if seat.has_the_rest else '○'} Any of yours that no seat names, such as a summons"
        text = "Pick a unit to give it to this seat, or to take it back."
        ask(self, Pick(f"{seat.name}: units", [*map(entry, units), rest], text), picked)

    def _choose_substitute(self) -> None:
        host, seat = self._host, self._seat
        friends = (each for each in host.seats if each.side == seat.side and each is not seat)
        helpers: list[Seat | Helper] = [Helper.GM, Helper.AI, *friends]
        choices: dict[str, Callable[[], object]] = {_who(by): partial(host.substitute, seat, by) for by in helpers}
        choices[f"{seat.name} plays again"] = partial(host.substitute, seat, None)
        choose(self, f"Who plays for {seat.name}", "She gets her units back when she next opens her link.", choices)

    def _rename(self) -> None:
        seat = self._seat
        rename = Ask("Rename", "The name in chat:", lambda typed: self._host.rename(seat, typed.strip()), seat.name)
        self.app.push_screen(rename)

    def _add(self) -> None:
        def name_it(side: str) -> None:
            def add(typed: str) -> bool:
                self._host.add_seat(typed.strip(), side)
                return True

            ask(self, Ask("Add a seat", "The player's name:", add), added)

        def added(_: bool) -> None:
            self.redraw()
            self._menu.highlighted = len(self._host.seats) - 1
            self._pick_units()

        sides = dict.fromkeys(identity.home for identity in self._game.units.everyone().values())
        choose(self, "Add a seat", "She will know all that this side does.", {s: partial(name_it, s) for s in sides})

    def _revoke(self) -> None:
        host, seat = self._host, self._seat
        choices: dict[str, Callable[[], object]] = {
            "Revoke it, and make a new link": partial(self._do, host.revoke, seat)
        }
        if seat is not host.spectators:
            choices["Revoke it, and remove the seat"] = partial(self._do, host.remove_seat, seat)
        choose(self, f"Revoke the link for {seat.name}", "Any page that uses it closes at once.", choices)


def _who(substitute: Seat | Helper) -> str:
    if substitute is Helper.GM:
        return "you play"
    return f"{substitute.value if isinstance(substitute, Helper) else substitute.name} plays"
