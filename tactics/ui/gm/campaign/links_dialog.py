"""The players' links between battles. Who holds which unit is arranged at the table."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from tactics.campaign.members import present
from tactics.engine.text.names import fold
from tactics.host.limits import MAX_SEATS
from tactics.session.seating import Seat
from tactics.ui.gm.campaign.desk import Desk
from tactics.ui.gm.run.links import choose_reach, copy_all, copy_link, link_lines
from tactics.ui.widgets.commands import BoundShortcut, Shortcut, shortcut_for
from tactics.ui.widgets.dialogs import Dialog, Menu, choose
from tactics.ui.widgets.panel import Panel, flow

_NAME, _STATE, _WIDTH = 18, 14, 74


class LinksDialog(Dialog[None]):
    """Its first use makes a seat for each member who is present, and starts the server."""

    AUTO_FOCUS: ClassVar = "Menu"

    def __init__(self, desk: Desk) -> None:
        """Raises InputError if the file of links is damaged."""
        super().__init__("Players")
        self._story, self._server = desk.story, desk.made_server()
        if not self._server.address:
            # `tactics host` may have made or changed the links since they were read.
            self._server.between_battles()
        self._interlude = self._server.interlude
        self._menu, self._link, self._hints = Menu(), Panel(id="link"), Panel(id="hints")
        self._rows: list[Content] = []
        self._shortcuts: list[BoundShortcut] = [
            Shortcut("c", "copy link", "", self._copy),
            Shortcut("C", "copy all", "", partial(copy_all, self, self._server)),
            Shortcut("w", "who can reach it", "", partial(choose_reach, self, self._server, self.redraw)),
            Shortcut("a", "seat a newcomer", "", self._add, when=self._unseated),
            Shortcut("x", "revoke", "", self._revoke),
            Shortcut("s", "stop serving", "", partial(self.call_later, self._shut)),
        ]

    def body(self) -> ComposeResult:
        yield from (self._menu, self._link, self._hints)

    async def on_mount(self) -> None:
        with self.app.reporting_errors():
            if not self._interlude.links.seats:
                self._seat_them(self._unseated()[:MAX_SEATS])
        with self.app.reporting_errors():
            if not self._server.address:
                await self._server.open()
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

    def redraw(self) -> None:
        if (rows := [self._row(seat) for seat in self._interlude.links.all]) != self._rows:
            place, self._rows = self._menu.highlighted or 0, rows
            self._menu.set_options(rows).highlighted = place
        lasting = Content.styled("It lasts for the whole campaign.", "$muted")
        self._link.show([*link_lines(self._server, self._seat), lasting])
        self._hints.show(flow((each.hint() for each in self._shortcuts if each.applies()), _WIDTH))

    @property
    def _seat(self) -> Seat:
        return list(self._interlude.links.all)[self._menu.highlighted or 0]

    def _row(self, seat: Seat) -> Content:
        pages, held = self._interlude.pages_open(seat), self._interlude.links.away.get(seat, ())
        state = f"{pages} watching" if seat is self._interlude.spectators else "here" if pages else "away"
        name = Content(seat.name).truncate(_NAME - 1, ellipsis=True, pad=True)
        return Content.assemble("● " if pages else "○ ", name, " ", state.ljust(_STATE), ", ".join(held))

    def _unseated(self) -> list[str]:
        held = {fold(name) for names in self._interlude.links.away.values() for name in names}
        return [each.name for each in present(self._story.state.members) if fold(each.name) not in held]

    def _seat_them(self, names: list[str]) -> None:
        story = self._story
        self._interlude.add_seats(names, (story.encounter if story.state.at else story.plan.encounters[0]).side)

    def _do(self, change: Callable[..., object], *arguments: object) -> None:
        with self.app.reporting_errors():
            change(*arguments)
        self.redraw()

    def _copy(self) -> None:
        copy_link(self, self._server, self._seat)

    def _add(self) -> None:
        choose(self, "A seat for", "", {name: partial(self._do, self._seat_them, [name]) for name in self._unseated()})

    def _revoke(self) -> None:
        choices = {"Revoke it, and make a new link": partial(self._do, self._interlude.revoke, self._seat)}
        choose(self, f"Revoke the link for {self._seat.name}", "Any page that uses it closes at once.", choices)

    async def _shut(self) -> None:
        with self.app.reporting_errors():
            await self._server.shut()
        self.dismiss(None)
