"""What a GM's power between fights has to work with."""

from collections.abc import Callable
from typing import Any

from textual.content import Content
from textual.message import Message

from tactics.campaign.members import Member
from tactics.campaign.story.bulletin import bulletin_for
from tactics.campaign.story.plan import Encounter
from tactics.campaign.story.story import Story
from tactics.engine.errors import InputError
from tactics.host.campaign_server import CampaignServer
from tactics.ui.campaign.party import member_rows
from tactics.ui.gm.campaign.outline import Subject
from tactics.ui.gm.form.wording import printable
from tactics.ui.look.screen import StyledScreen
from tactics.ui.seat.terminal import BrowserTerminal
from tactics.ui.widgets.dialogs import Pick, ask
from tactics.ui.widgets.pages import one_page


class Desk:
    class CompanyChanged(Message):
        """A player's page has opened or closed."""

    def __init__(self, story: Story, screen: StyledScreen[Any], redraw: Callable[[], object]) -> None:
        self.story, self.screen, self.redraw = story, screen, redraw
        self.subject: Subject = None
        """What the highlighted row is about."""
        self.status = Content()
        self.server: CampaignServer | None = None
        """None while the file of links cannot be read."""

    @property
    def member(self) -> Member | None:
        return self.subject if isinstance(self.subject, Member) else None

    @property
    def encounter(self) -> Encounter | None:
        """The one that is highlighted, or else the next."""
        if isinstance(self.subject, Encounter):
            return self.subject
        return self.story.encounter if self.story.state.at else None

    def made_server(self) -> CampaignServer:
        """Raises InputError."""

        def bulletin(sides: set[str]) -> dict[str, object]:
            return bulletin_for(self.story.saved, sides).plain()

        if self.server is None:
            self.server = CampaignServer(self.story.saved.links, bulletin, BrowserTerminal)
            self.server.on_change = lambda: self.screen.post_message(self.CompanyChanged())
            self.server.on_notice = self.screen.app.notify
        return self.server

    def say(self, text: str, style: str = "$warning") -> None:
        """Several faults get a page of their own."""
        first, *more = text.splitlines() or [""]
        self.status = Content.styled(printable(first[:1].upper() + first[1:]), style)
        if more:
            self.screen.app.push_screen(one_page("Faults", [Content(printable(line)) for line in (first, *more)]))
        self.redraw()

    def attempt(self, change: Callable[..., object], *arguments: Any) -> None:
        """Make a change and name it, or say why not."""

        def make() -> None:
            change(*arguments)
            self.done()

        self.guarded(make)

    def guarded(self, power: Callable[..., object], *arguments: Any) -> None:
        """Use a power, or say why not."""
        try:
            power(*arguments)
        except InputError as error:
            self.say(str(error))

    def done(self) -> None:
        self.say(f"Done: {self.story.powers.last_change}.", "$good")

    def with_member(self, heading: str, then: Callable[[Member], object]) -> None:
        """The one who is highlighted, or else one that she picks."""
        if self.member:
            then(self.member)
        else:
            members, rows = self.story.state.members, member_rows(self.story.cards())
            ask(self.screen, Pick(heading, rows), lambda place: then(members[place]))
