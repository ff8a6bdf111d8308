"""The first screen."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList

from tactics.files.campaigns.catalog import list_campaigns
from tactics.files.records import readable_records, records_path
from tactics.files.saves.catalog import list_saves, save_to_continue
from tactics.files.saves.journal import Journal
from tactics.files.scenarios.catalog import SUGGESTED, list_scenarios
from tactics.ui.board.overview import Overview
from tactics.ui.look.screen import StyledScreen
from tactics.ui.menu.logo import SCENE, logo
from tactics.ui.menu.scenarios import ScenarioPicker
from tactics.ui.menu.settings import SettingsDialog
from tactics.ui.menu.skirmish import SkirmishScreen
from tactics.ui.missions.opening import named_battle, resumed_battle, suggested_battle
from tactics.ui.missions.suggestions import suggestion
from tactics.ui.replay.browser import SavesScreen
from tactics.ui.tutorial.course import TUTORIAL
from tactics.ui.widgets.commands import BoundShortcut, Shortcut
from tactics.ui.widgets.dialogs import Menu
from tactics.ui.widgets.panel import Panel, key_footer, key_hint

_LABEL = 16
_NOTE = 38
_AROUND = 15
"""The lines that the artwork, the border and the keys take."""
_CAMPAIGN, _CONTINUE_RUN = "Campaign", "Continue run"


class Entry(NamedTuple):
    label: str
    note: str
    screen: Callable[[], Screen[Any]] | None
    """Makes what the entry opens, or raises InputError. None quits."""
    highlighted: bool = False


def entries() -> Iterator[Entry]:
    own = [each for each in list_saves() if not each.shipped and each.fault != "unreadable"]
    is_new = not records_path().exists() and not any(each.progress.over for each in own)
    if is_new:
        yield Entry(
            "Learn to play", " New here? It takes five minutes ", lambda: named_battle(TUTORIAL), highlighted=True
        )
    if going_on := next((each for each in list_campaigns() if each.summary and each.summary.won is None), None):
        assert going_on.summary is not None
        note = f"{going_on.summary.title}, battle {going_on.summary.battles + 1}"
        yield Entry(_CONTINUE_RUN, note, partial(_campaign, going_on.path))
    yield Entry(_CAMPAIGN, "a squad that grows, battle by battle", _campaign)
    if records := readable_records():
        following = suggestion(records)
        yield Entry(following.kind, following.title, partial(suggested_battle, following))
    else:
        title = next((each.title for each in list_scenarios() if each.name == SUGGESTED), SUGGESTED)
        yield Entry("New battle", title, lambda: named_battle(SUGGESTED))
    if save := save_to_continue(own):
        note = f"{save.title}, turn {save.progress.turn}"
        yield Entry("Continue", note, lambda: resumed_battle(Journal.resume(save.path)))
    yield Entry("Missions", "every rulebook's, and your scenarios", ScenarioPicker)
    yield Entry("Skirmish", "a new map, and a squad of your choice", SkirmishScreen)
    if not is_new:
        yield Entry("Learn to play", "a coached battle for each rulebook", partial(ScenarioPicker, only_lessons=True))
    yield Entry("GM's table", "build an encounter and run it live", _gm_table)
    yield Entry("Replays", "watch or resume any saved battle", SavesScreen)
    yield Entry("Settings", "animation, theme, enemy AI", SettingsDialog)
    yield Entry("Quit", "", None)


def _campaign(save: Path | None = None) -> Screen[Any]:
    # The menu opens sooner without the campaigns' engine.
    from tactics.ui.campaign.opening import saved_campaign
    from tactics.ui.campaign.start import StartScreen

    return saved_campaign(save) if save else StartScreen()


def _gm_table() -> Screen[Any]:
    # The editor is large, and most visits to the menu never open it.
    from tactics.ui.gm.lobby import Lobby

    return Lobby()


def _row(entry: Entry) -> Content:
    note = Content.styled(entry.note, "bold $ink on $good" if entry.highlighted else "dim")
    return Content.assemble((entry.label.ljust(_LABEL), "bold"), note.truncate(_NOTE, ellipsis=True))


class MainMenu(StyledScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self._entries: list[Entry] = []

    def compose(self) -> ComposeResult:
        with Vertical(id="front"):
            yield Panel(*logo(), id="logo")
            yield Overview(SCENE)
            yield Panel(Content("Tabletop battles on the ground and in the air, with exact odds"), id="tagline")
            yield Menu()
        keys = [key_hint("↑↓", "choose"), key_hint("Enter", "open"), key_hint("q", "quit", "app.quit")]
        yield key_footer(*keys)

    def shortcuts(self) -> Iterator[BoundShortcut]:
        for place, entry in enumerate(self._entries):
            yield Shortcut("", "", entry.label, partial(self._open, place))
        yield Shortcut("q", "", "", self.app.exit)

    def on_screen_resume(self) -> None:
        menu = self.query_one(Menu)
        # The first line, and the one for what to play next, keep the mark whatever they come to be called.
        before = menu.highlighted or 0
        was = self._entries[before].label if before else ""
        self._entries = list(entries())
        menu.set_options(map(_row, self._entries))
        labels = [entry.label for entry in self._entries]
        was = _CONTINUE_RUN if was == _CAMPAIGN and _CONTINUE_RUN in labels else was
        menu.highlighted = labels.index(was) if was in labels else labels.index(_CAMPAIGN) + 1 if before else 0
        self.on_resize()

    def on_resize(self) -> None:
        self.query_one(Overview).display = self.size.height >= len(self._entries) + _AROUND

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._open(event.option_index)

    def _open(self, place: int) -> None:
        if (screen := self._entries[place].screen) is None:
            self.app.exit()
        else:
            self.app.open(screen)
