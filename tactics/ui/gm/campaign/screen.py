"""The GM's campaign screen: an outline, and beside it what there is to say of the highlighted row."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets.option_list import Option

from tactics.campaign.story.plan import Encounter
from tactics.campaign.story.story import Story
from tactics.ui.battle.dialogs.help import rules_page
from tactics.ui.gm.campaign import party_powers
from tactics.ui.gm.campaign.desk import Desk
from tactics.ui.gm.campaign.details import details
from tactics.ui.gm.campaign.outline import Row, outline
from tactics.ui.gm.campaign.powers import PARTY_POWERS, STORY_POWERS, what_enter_does
from tactics.ui.gm.campaign.prospect import Prospect
from tactics.ui.gm.links import redraw_links
from tactics.ui.gm.run.hosting import close_server
from tactics.ui.look.screen import StyledScreen
from tactics.ui.menu.showing import ShowingMenu
from tactics.ui.widgets.commands import BoundShortcut, Shortcut, key_bar, press
from tactics.ui.widgets.pages import Pages, shortcuts_page
from tactics.ui.widgets.panel import Panel, clickable, flow, hang, key_hint, spread
from tactics.ui.widgets.wrapping_panel import FittedPanel

_NOW = "now 0"
_OUTLINE_WIDTHS = 32, 46
_AROUND_A_ROW = 3
"""Its padding, and the scrollbar."""
_MOUSE = (
    ("Click", "shows a row, and a second click acts on it; every label on screen can be clicked too"),
    ("Wheel", "scrolls the list or the text"),
)


class _Text(FittedPanel):
    def lines_at(self, width: int) -> list[Content]:
        """Prose wraps flush, and a row of a table within its second column."""
        lines = self.content.split(allow_blank=True)
        return [part for line in lines for part in hang(line, width, _indent(line.plain, width))]


def _indent(line: str, width: int) -> int:
    label = re.match(r"\S.{0,18}?  +", line)
    return label.end() if label and 2 * label.end() <= width else 2 * (bool(label) or line[:1] in "•◆")


class CampaignScreen(StyledScreen[None]):
    """It closes the campaign as it is left."""

    AUTO_FOCUS = "Menu"

    def __init__(self, story: Story) -> None:
        super().__init__()
        self.desk = desk = Desk(story, self, self._redraw)
        self._menu, self._text, self._prospect = ShowingMenu(), _Text(), Prospect(story)
        self._page = VerticalScroll(self._text, classes="box", can_focus=False)
        self._heading, self._keys = Panel(classes="bar"), Panel(classes="bar")
        self._status, self._party_keys = Panel(id="status"), Panel(id="party-keys")
        self._party_powers, self._story_powers = (
            [replace(bound := each.on(desk), effect=partial(desk.guarded, bound.effect)) for each in powers]
            for powers in (PARTY_POWERS, STORY_POWERS)
        )
        self._rows: list[Row] = []
        self._drawn_from: object = None
        self._step: object = None
        """Where the campaign was when it was last drawn. When it moves on, the highlight goes to what is next."""

    def compose(self) -> ComposeResult:
        yield self._heading
        with Horizontal():
            yield self._menu
            yield Vertical(self._page, self._prospect)
        yield from (self._status, self._party_keys, self._keys)

    async def on_mount(self) -> None:
        with self.app.reporting_errors():
            server = self.desk.made_server()
            if server.is_wanted:
                await server.open()
                self.desk.say(f"The players' links are open again, at {server.public_url or server.address}.", "$muted")

    async def on_unmount(self) -> None:
        self.desk.story.close()
        if self.desk.server:
            await close_server(self.desk.server)

    def on_resize(self) -> None:
        self._redraw()

    def on_screen_resume(self) -> None:
        self._redraw()

    def on_screen_suspend(self) -> None:
        # A dialog leaves the estimate in sight. A battle or the editor needs the processors.
        if not self.is_current:
            self._prospect.stop()

    def on_desk_company_changed(self) -> None:
        redraw_links(self.app)
        self._draw_bars()

    # Keys

    def shortcuts(self) -> Iterator[BoundShortcut]:
        label, effect = what_enter_does(self.desk)
        act = partial(self.desk.guarded, effect, self.desk)
        yield Shortcut("enter", label, "Act on the row: run, choose, edit, go there or replay", act, in_palette=False)
        yield from (*self._party_powers, *self._story_powers)
        yield Shortcut("d", "difficulty", "Stop estimating difficulty, or start again", self._toggle_estimates)
        scroll = "Scroll the text"
        yield Shortcut("pagedown", "", scroll, partial(self._page.scroll_page_down, animate=False), in_palette=False)
        yield Shortcut("pageup", "", scroll, partial(self._page.scroll_page_up, animate=False), in_palette=False)
        yield Shortcut("escape", "", "Back to the top of the list", partial(self._highlight, _NOW), in_palette=False)
        yield Shortcut("?", "help", "Help: keys and rules", self._help)
        yield Shortcut("q", "leave", "Leave; the campaign is saved after every change", self.leave)

    def on_option_list_option_selected(self) -> None:
        self._show_row()
        self.action_press("enter")

    def on_option_list_option_highlighted(self) -> None:
        self._page.scroll_home(animate=False)
        self._show_row()

    def on_paste(self, event: events.Paste) -> None:
        party_powers.paste(self.desk, event.text)

    def _toggle_estimates(self) -> None:
        self._prospect.is_wanted = not self._prospect.is_wanted
        self._prospect.stop()
        self._show_row()

    def _help(self) -> None:
        pages = {
            "Keys": lambda: shortcuts_page(self.shortcuts(), _MOUSE),
            "Rules": lambda: rules_page(self.desk.story.rules.book),
        }
        self.app.push_screen(Pages("Help", pages))

    # What is drawn

    def _redraw(self) -> None:
        story, menu, (least, most) = self.desk.story, self._menu, _OUTLINE_WIDTHS
        state, width = story.state, min(max(self.app.size.width * 3 // 8, least), most)
        if self._drawn_from != (story.saved, width):
            step = state.phase, state.at, len(state.awards), state.choices, len(state.battles)
            key = self._rows[menu.highlighted or 0].key if step == self._step else _NOW
            self._drawn_from, self._step = (story.saved, width), step
            self._rows, menu.styles.width = outline(story, width - _AROUND_A_ROW), width
            menu.set_options(Option(row.label, disabled=not row.key) for row in self._rows)
            self._highlight(key)
            if self.desk.server:
                self.desk.server.interlude.publish()
        self._show_row()

    def _highlight(self, key: str) -> None:
        keys = [row.key for row in self._rows]
        self._menu.highlighted = keys.index(key if key in keys else _NOW)

    def _show_row(self) -> None:
        desk = self.desk
        if not self._rows:
            return
        subject = desk.subject = self._rows[self._menu.highlighted or 0].subject
        title, lines = details(desk.story, subject)
        self._page.border_title = Content(title)
        self._text.show(lines)
        if self.is_current:
            self._prospect.show(self._encounter_in_view())
        self._draw_bars()

    def _encounter_in_view(self) -> Encounter | None:
        desk = self.desk
        is_next = desk.subject is None and not desk.story.state.fight
        return desk.encounter if is_next or isinstance(desk.subject, Encounter) else None

    def _draw_bars(self) -> None:
        desk, story, width = self.desk, self.desk.story, self.app.size.width - 2
        about = f" · {story.rules.book.title} · {story.rules.money(story.state.purse)}"
        title = Content.assemble((story.plan.title, "bold $accent"), (about, "$muted"))
        self._heading.show([spread(title, self._company(), width)])
        self._status.show([desk.status])
        who = Content.styled(desk.member.name if desk.member else "Party", "bold").truncate(14, ellipsis=True)
        hints = [each.hint() for each in self._party_powers if each.keys]
        self._party_keys.show([] if story.state.fight else flow([who, *hints], width)[:1])
        keys = {each.key: each.hint() for each in self.shortcuts() if each.applies()}
        first, undo = keys["Enter"], []
        if last := story.powers.last_change:
            undo = [key_hint("u", f"undo {last}", press("u")).truncate(max(width // 3, 10), ellipsis=True)]
        others = [keys[each.key] for each in self._story_powers if each.key in keys and each.key not in "up"]
        self._keys.show([key_bar([first, *undo, *others, keys["q"]], width)])

    def _company(self) -> Content:
        if not ((server := self.desk.server) and server.address):
            return Content()
        seats = server.interlude.links.seats
        here = sum(bool(server.interlude.pages_open(seat)) for seat in seats)
        return clickable(
            Content.styled(f"● {here} of {len(seats)} players here", "$good" if here else "$muted"), press("@")
        )
