"""The players' links between battles. Who holds which unit is arranged at the table."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from tactics.campaign.members import present
from tactics.engine.text.names import fold
from tactics.host.limits import MAX_SEATS
from tactics.session.seating import Seat
from tactics.ui.gm.campaign.desk import Desk
from tactics.ui.gm.links import LinksDialog, column
from tactics.ui.widgets.commands import BoundShortcut, Shortcut
from tactics.ui.widgets.dialogs import choose

_STATE = 14


class CampaignPlayersDialog(LinksDialog):
    """Its first use makes a seat for each member who is present, and starts the server."""

    def __init__(self, desk: Desk) -> None:
        """Raises InputError if the file of links is damaged."""
        self._story, self._lasting = desk.story, desk.made_server()
        if not self._lasting.address:
            # `tactics host` may have made or changed the links since they were read.
            self._lasting.between_battles()
        self._interlude = self._lasting.interlude
        super().__init__(self._lasting, "It lasts for the whole campaign.")

    def columns(self, seat: Seat, presence: str) -> Iterator[Content]:
        yield from (column(presence, _STATE), Content(", ".join(self._interlude.links.away.get(seat, ()))))

    def shortcuts(self) -> Iterator[BoundShortcut]:
        yield from super().shortcuts()
        yield Shortcut("a", "seat a newcomer", "", self._add, when=self._unseated)
        yield Shortcut("s", "stop serving", "", partial(self.call_later, self._shut))

    async def on_mount(self) -> None:
        if not self._interlude.links.seats:
            self.attempt(self._seat_them, self._unseated()[:MAX_SEATS])
        if not self._lasting.address:
            with self.app.reporting_errors():
                await self._lasting.open()

    def _unseated(self) -> list[str]:
        held = {fold(name) for names in self._interlude.links.away.values() for name in names}
        return [each.name for each in present(self._story.state.members) if fold(each.name) not in held]

    def _seat_them(self, names: list[str]) -> None:
        story = self._story
        self._interlude.add_seats(names, (story.encounter if story.state.at else story.plan.encounters[0]).side)

    def _add(self) -> None:
        choices = {name: partial(self.attempt, self._seat_them, [name]) for name in self._unseated()}
        choose(self, "A seat for", "", choices)

    async def _shut(self) -> None:
        with self.app.reporting_errors():
            await self._lasting.shut()
        self.dismiss(None)
