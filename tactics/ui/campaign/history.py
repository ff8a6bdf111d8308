"""Every campaign that has been begun, with its record beside the list."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList

from tactics.campaign.opening import open_campaign
from tactics.engine.errors import InputError
from tactics.engine.text.control_characters import legible
from tactics.engine.text.wording import counted
from tactics.files.campaigns.catalog import CampaignListing, list_campaigns
from tactics.ui.campaign.course import Course
from tactics.ui.campaign.help import campaign_help
from tactics.ui.campaign.opening import course_of, saved_campaign
from tactics.ui.campaign.replays import pick_replay
from tactics.ui.look.screen import StyledScreen
from tactics.ui.menu.showing import ShowingMenu
from tactics.ui.widgets.commands import BoundShortcut, Shortcut
from tactics.ui.widgets.dialogs import Menu
from tactics.ui.widgets.pages import TextPage
from tactics.ui.widgets.panel import Panel, key_footer, key_hint, spread

_ROW = 27
_RESULTS = {True: "won", False: "lost", None: "going on"}
_MOUSE = (("Click", "shows a campaign; a second click opens it"),)


class HistoryScreen(StyledScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self._listings: list[CampaignListing] = []
        self._course: Course | None = None
        """The marked one, if it can be read. It is closed, so it holds no lock."""
        self._top, self._menu, self._page = Panel(classes="bar"), ShowingMenu(), VerticalScroll(can_focus=False)

    def compose(self) -> ComposeResult:
        yield from (self._top, Horizontal(self._menu, self._page))
        yield key_footer(key_hint("↑↓", "choose"), *(each.hint() for each in self.shortcuts() if each.label))

    def shortcuts(self) -> Iterator[BoundShortcut]:
        yield Shortcut("enter", "open", "Go on with it, or see how it ended", self._open)
        yield Shortcut("r", "replay", "Replay a battle", self._replay)
        yield Shortcut("space", "read on", "Scroll its record", lambda: self._page.scroll_page_down(animate=False))
        yield Shortcut("backspace", "", "Scroll back", lambda: self._page.scroll_page_up(animate=False))
        yield Shortcut("escape q", "back", "Back", self.leave)
        yield Shortcut("?", "help", "Help", lambda: self.app.push_screen(campaign_help(self.shortcuts(), _MOUSE)))

    def on_screen_resume(self) -> None:
        menu, listings = self._menu, list_campaigns()
        won = sum(bool(each.summary and each.summary.won) for each in listings)
        tally = f" · {counted(len(listings), 'campaign')}, {won} won" if listings else " · none has been begun yet"
        self._top.show([Content.assemble(("History", "bold $accent"), (tally, "$muted"))])
        if listings != self._listings:
            self._listings = listings
            menu.set_options(map(_row, listings))
            menu.highlighted = 0 if listings else None

    async def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        await self._page.remove_children()
        await self._page.mount(TextPage(self._record(self._listings[event.option_index])))

    def _record(self, listing: CampaignListing) -> list[Content]:
        try:
            with closing(open_campaign(listing.path)) as campaign:
                self._course = course = course_of(campaign)
        except InputError as error:
            self._course = None
            return [Content.styled(legible(str(error)), "$bad")]
        progress = Content(listing.summary.progress if listing.summary else "")
        return [Content.styled(course.title, "bold $accent"), progress, *course.record()]

    def on_option_list_option_selected(self) -> None:
        self._open()

    def _replay(self) -> None:
        if self._course:
            pick_replay(self, self._course)

    def _open(self) -> None:
        if self.is_active and (place := self.query_one(Menu).highlighted) is not None:
            self.app.open(partial(saved_campaign, self._listings[place].path))


def _row(listing: CampaignListing) -> Content:
    summary = listing.summary
    title, result = (summary.title, _RESULTS[summary.won]) if summary else (legible(listing.path.stem), "unreadable")
    below = spread(Content(f"{listing.date:%Y-%m-%d %H:%M}"), Content(result), _ROW)
    return Content.assemble(Content(title).truncate(_ROW, ellipsis=True), "\n", below.stylize("dim"))
