"""After a battle: the GM confirms or overrules its result, and sees what each would leave the party with."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import OptionList

from tactics.campaign.aftermath import result_for
from tactics.campaign.members import Member
from tactics.campaign.records import Result
from tactics.campaign.story.story import Story
from tactics.campaign.wording import said_once
from tactics.engine.battle import Battle
from tactics.engine.text.wording import listed
from tactics.ui.campaign.party import member_rows
from tactics.ui.campaign.telling import change_line, news_lines
from tactics.ui.gm.campaign.outline import destinations
from tactics.ui.menu.showing import ShowingMenu
from tactics.ui.widgets.dialogs import Dialog
from tactics.ui.widgets.pages import heading
from tactics.ui.widgets.panel import key_hint
from tactics.ui.widgets.wrapping_panel import WrappingPanel

_RESULTS = list(Result)


class ResultDialog(Dialog[Result]):
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "scroll(8)", priority=True),
        Binding("pageup", "scroll(-8)", priority=True),
    ]

    def __init__(self, story: Story, battle: Battle) -> None:
        encounter, game = story.encounter, battle.game
        super().__init__(f"{encounter.title}: {'the result' if game.outcome else 'break it off as it stands'}")
        self._story = story
        self._fought = result_for(game, encounter.side) if game.outcome else None
        self._states = [story.state_after(battle, result) for result in _RESULTS]
        self._menu, self._carried = ShowingMenu(*map(self._label, _RESULTS)), WrappingPanel()

    def body(self) -> ComposeResult:
        yield self._menu
        yield VerticalScroll(self._carried, can_focus=False)

    def keys(self) -> list[Content]:
        return [
            key_hint("↑↓", "overrule" if self._fought else "choose"),
            key_hint("Enter", "confirm", "confirm"),
            key_hint("PgDn", "scroll", "scroll(8)"),
            key_hint("Esc", "not yet", "close"),
        ]

    def on_mount(self) -> None:
        self._menu.highlighted = _RESULTS.index(self._fought or Result.WIN)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._carried.show(self._lines(event.option_index))

    def on_option_list_option_selected(self) -> None:
        self.action_confirm()

    def action_confirm(self) -> None:
        self.dismiss(_RESULTS[self._menu.highlighted or 0])

    def _label(self, result: Result) -> Content:
        leads = destinations(self._story.plan, self._story.encounter.passage(result))
        name = result.capitalize() + ", as fought" * (result is self._fought)
        return Content.assemble((name.ljust(17), "bold"), (f"→ {leads}", "dim"))

    def _lines(self, place: int) -> Iterator[Content]:
        rules, state = self._story.rules, self._states[place]
        yield from heading("What each carries away")
        if self._story.encounter.passage(_RESULTS[place]).restore:
            yield Content.styled("Nothing of this battle: the party is as it was before.", "$muted")
        pairs = [pair for pair in zip(self._story.state.members, state.members, strict=True) if _is_around(*pair)]
        yield from member_rows([rules.card(after) for _, after in pairs])
        if news := [*state.news, *(f"To hand out: {listed([x.name for x in each], 'or')}." for each in state.awards)]:
            yield from (*heading("News"), *news_lines(news))
        for before, after in pairs:
            if changes := said_once(rules.differences(before, after)):
                yield from (*heading(after.name), *map(change_line, changes))


def _is_around(before: Member, after: Member) -> bool:
    return before.is_present or after.is_present
