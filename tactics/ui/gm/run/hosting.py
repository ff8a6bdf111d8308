"""Serving the GM's battle to her players' browsers, for as long as her table is open."""

import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import partial

from tactics.host.campaign_server import CampaignServer
from tactics.host.company import Company
from tactics.host.first_seats import seat_each_hero
from tactics.host.host import Host
from tactics.host.server import Server
from tactics.session.session import Session
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.gm.links import redraw_links
from tactics.ui.gm.run.players import PlayersDialog
from tactics.ui.seat.company import CompanyBar
from tactics.ui.seat.terminal import BrowserTerminal


async def close_server(server: Server) -> None:
    # Each guest's app puts back the streams that it found, and by now those may be out of date.
    with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
        await server.close()


class Hosting(CompanyBar):
    """The GM's bar of players. The battle is served from when it is mounted until it goes."""

    def __init__(self, hud: Hud, session: Session, lasting: CampaignServer | None = None) -> None:
        """With no `lasting` server it starts its own. Raises InputError if the battle's file of links is damaged."""
        self.host = Host(session, has_gm=True)
        self.server = lasting or Server(self.host, BrowserTerminal)
        self._lasting = lasting
        super().__init__(hud, Company(self.host, None))

    async def on_mount(self) -> None:
        host, app, lasting = self.host, self._hud.app, self._lasting
        host.on_change = partial(self.call_later, self._host_changed)
        host.on_notice = partial(self.call_later, self._notice)
        self.fit()
        with app.reporting_errors():
            host.arrange(host.seats or seat_each_hero(host.session.battle.game))
        if lasting:
            lasting.turn_to(host)
        if not self.server.address:
            with app.reporting_errors():
                await (lasting.open() if lasting else self.server.listen())
            self.open_players()

    async def on_unmount(self) -> None:
        if self._lasting:
            with self._hud.app.reporting_errors():
                self._lasting.between_battles()
        else:
            await close_server(self.server)

    def open_players(self) -> None:
        self._hud.app.push_screen(PlayersDialog(self.server, self.host))

    def _host_changed(self) -> None:
        self.catch_up()
        redraw_links(self._hud.app)

    def _notice(self, text: str) -> None:
        self.notify(text)
