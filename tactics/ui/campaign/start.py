"""Beginning a campaign: which one, with whom, and how hard."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import Screen

from tactics.campaign.records import Mode
from tactics.campaign.run import content as runs
from tactics.campaign.run.history import History
from tactics.campaign.run.loading import load_content
from tactics.campaign.run.run import Run
from tactics.campaign.story.plan import Plan
from tactics.campaign.story.reading import load_plan
from tactics.campaign.story.story import Story
from tactics.engine.errors import InputError
from tactics.engine.forms.limits import MAX_NUMBER, MAX_SEED
from tactics.engine.rulebook.registry import usable_books
from tactics.engine.text.control_characters import legible
from tactics.engine.text.names import title_of
from tactics.files.campaigns.catalog import campaign_files, list_campaigns
from tactics.ui.campaign.help import campaign_help
from tactics.ui.campaign.history import HistoryScreen
from tactics.ui.campaign.opening import screen_for
from tactics.ui.campaign.party import sheets_dialog
from tactics.ui.campaign.prospectus import first_cards, plan_lines, run_lines
from tactics.ui.look.screen import StyledScreen
from tactics.ui.menu.settings import cycled
from tactics.ui.menu.skirmish import ChoiceMenu
from tactics.ui.widgets.commands import BoundShortcut, Shortcut
from tactics.ui.widgets.dialogs import Ask, ask
from tactics.ui.widgets.pages import TextPage
from tactics.ui.widgets.panel import Panel, clickable, key_footer, key_hint

_LESS, _MORE = clickable(Content("◂ "), "turn(-1)"), clickable(Content(" ▸"), "turn(1)")
_VALUE = 16
_ROOM_FOR_A_PREMISE = 34
_ROWS = {
    "Begin": "Begin it. Every choice is saved, so you can leave at any time.",
    "Game": "A rulebook's run is different each time. A written campaign is a story.",
    "Squad": "Who sets out. Wins open the others. p shows their sheets.",
    "Tier": "How hard it is. A win on one opens the next.",
    "Mode": "",
    "Seed": "The same seed and choices give the same campaign. Enter types one.",
    "History": "Every campaign that you have begun: go on with one, or replay its battles.",
}
_MODES = {
    Mode.STRICT: ("strict", "You play alone, and a roll that you have seen stands."),
    Mode.RELAXED: ("relaxed", "You play alone, and can rewind a battle. The dice stay the same."),
    Mode.GM: ("as GM", "You run it for your players, with a GM's powers between fights."),
}
_MOUSE = (("Click", "picks a game, squad or tier, turns a ◂ ▸, or opens a member's sheet"),)


class _Game(NamedTuple):
    name: str
    is_written: bool
    load: Callable[[], runs.Content | Plan]
    """Raises InputError if its files are at fault."""


def _games(given: runs.Content | Plan | None) -> tuple[list[_Game], int]:
    """With the place of the one to start on: that `given`, or else the last played."""
    books, files = usable_books(), campaign_files()
    games = [_Game(book.title, False, cache(partial(load_content, book))) for book in books.values()]
    games += [_Game(title_of(legible(name)), True, cache(partial(load_plan, path))) for name, path in files.items()]
    if isinstance(given, Plan):
        known = [place for place, path in enumerate(files.values(), len(books)) if path == Path(given.source)]
        return (games, known[0]) if known else ([*games, _Game(given.title, True, lambda: given)], len(games))
    last = (each.summary.rules for each in list_campaigns() if each.summary and each.summary.kind == "run")
    rules = given.rules if given else next(last, "")
    return games, list(books).index(rules) if rules in books else 0


def _read_seed(typed: str) -> tuple[int | None]:
    if not (typed := typed.strip()):
        return (None,)
    if not typed.removeprefix("-").isdecimal() or len(typed) > 99 or not -MAX_NUMBER <= int(typed) <= MAX_SEED:
        raise InputError("type a whole number of up to 18 digits, or nothing")
    return (int(typed),)


class StartScreen(StyledScreen[None]):
    def __init__(
        self,
        what: runs.Content | Plan | None = None,
        seed: int | None = None,
        mode: Mode | None = None,
        tier: str | None = None,
    ) -> None:
        super().__init__()
        self._games, self._game = _games(what)
        self._seed, self._mode = seed, mode or Mode.STRICT
        tiers = [each.name for each in what.tiers] if isinstance(what, runs.Content) else []
        self._picked = {"Squad": 0, "Tier": tiers.index(tier) if tier else 0}
        self._what: runs.Content | Plan | None = None
        self._menu = ChoiceMenu(*map(Content, _ROWS))
        self._list, self._hint = Panel(id="games"), Panel(id="about", classes="box")
        self._page = VerticalScroll(can_focus=False)
        if isinstance(what, Plan) and mode is None:
            self._menu.highlighted = list(_ROWS).index("Mode")

    def compose(self) -> ComposeResult:
        yield Panel(Content.styled("Campaign", "bold $accent"), classes="bar")
        yield Horizontal(Vertical(self._menu, self._list, id="choices"), Vertical(self._page, self._hint))
        turn = key_hint("←", "", "turn(-1)") + key_hint("→", "change", "turn(1)")
        yield key_footer(key_hint("↑↓", "choose"), turn, *(each.hint() for each in self.shortcuts() if each.label))

    def shortcuts(self) -> Iterator[BoundShortcut]:
        yield Shortcut("right l", "", "Change the marked line", partial(self.action_turn, 1), shown_as="←→")
        yield Shortcut("left h", "", "", partial(self.action_turn, -1))
        yield Shortcut("b", "begin", "Begin", self._begin)
        yield Shortcut("p i", "party", "The party's whole sheets", partial(self.action_sheet, 0))
        yield Shortcut("v", "history", "History", lambda: self.app.push_screen(HistoryScreen()))
        yield Shortcut("space", "", "Scroll the page", lambda: self._page.scroll_page_down(animate=False))
        yield Shortcut("backspace", "", "Scroll back", lambda: self._page.scroll_page_up(animate=False))
        yield Shortcut("escape q", "back", "Back", self.leave)
        yield Shortcut("?", "help", "Help", lambda: self.app.push_screen(campaign_help(self.shortcuts(), _MOUSE)))

    def on_screen_resume(self) -> None:
        self._show()

    # Choosing

    @property
    def _row(self) -> str:
        return list(_ROWS)[self._menu.highlighted or 0]

    def _names(self, row: str) -> list[str]:
        """Of what a row can be turned to."""
        if row == "Game":
            return [each.name for each in self._games]
        if not isinstance(self._what, runs.Content):
            return []
        return [each.name for each in self._what.squads] if row == "Squad" else [each.name for each in self._what.tiers]

    def on_option_list_option_highlighted(self) -> None:
        self._hint.show([Content.styled(_ROWS[self._row] or _MODES[self._mode][1], "$muted")])

    def on_option_list_option_selected(self) -> None:
        if self._row == "Begin":
            self._begin()
        elif self._row == "History":
            self.action_press("v")
        else:
            self.action_turn(1)

    def action_turn(self, by: int) -> None:
        row = self._row
        if row == "Mode":
            self._mode = cycled(list(Mode)[: 3 if self._games[self._game].is_written else 2], self._mode, by)
            self._show()
        elif row == "Seed" and self.is_active:
            typed = "" if self._seed is None else str(self._seed)
            ask(self, Ask("Seed", "A number, or nothing for a new one:", _read_seed, typed), self._set_seed)
        elif row in self._picked:
            self.action_pick(row, self._picked[row] + by)
        elif row != "History":
            self.action_pick("Game", self._game + by)

    def action_pick(self, row: str, place: int) -> None:
        if not (names := self._names(row)):
            return
        if row == "Game":
            self._game, self._picked = place % len(names), dict.fromkeys(self._picked, 0)
            if self._mode is Mode.GM and not self._games[self._game].is_written:
                self._mode = Mode.STRICT
        else:
            self._picked[row] = place % len(names)
        self._show()

    def _set_seed(self, typed: tuple[int | None]) -> None:
        (self._seed,) = typed
        self._show()

    def action_sheet(self, place: int) -> None:
        if self.is_active and self._what and (cards := first_cards(self._what, self._picked["Squad"])):
            self.app.push_screen(sheets_dialog("The party", cards, place % len(cards)))

    def _begin(self) -> None:
        # It takes this screen's place, so that leaving it leads to the menu's "Continue run" and not to "Begin".
        if self.is_active:
            with self.app.reporting_errors():
                self.app.switch_screen(self._begun())

    def _begun(self) -> Screen[Any]:
        what = self._games[self._game].load()
        if isinstance(what, Plan):
            return screen_for(Story.start(what, self._seed, self._mode))
        squad, tier = what.squads[self._picked["Squad"]], what.tiers[self._picked["Tier"]]
        return screen_for(Run.start(what, self._seed, squad.name, tier.name, self._mode))

    # What is shown

    def _show(self) -> None:
        try:
            self._what = what = self._games[self._game].load()
        except InputError as error:
            self._what, lines = None, [Content.styled(line, "$bad") for line in str(error).split("\n")]
        else:
            told = partial(run_lines, premise=self.app.size.height >= _ROOM_FOR_A_PREMISE)
            lines = list(plan_lines(what) if isinstance(what, Plan) else told(History.of(what), *self._picked.values()))
        self._page.remove_children()
        self._page.mount(TextPage(lines))
        for place, row in enumerate(_ROWS):
            self._menu.replace_option_prompt_at_index(place, Content.assemble((row.ljust(6), "bold"), self._value(row)))
        self._list.show(self._game_lines())
        self.on_option_list_option_highlighted()

    def _value(self, row: str) -> Content:
        if row in ("Begin", "History"):
            return Content()
        if row == "Seed":
            return Content(f"  {'new' if self._seed is None else self._seed}…")
        if row != "Mode" and not self._names(row):
            return Content("  as written" * bool(self._what))
        value = _MODES[self._mode][0] if row == "Mode" else self._names(row)[self._picked.get(row, self._game)]
        return Content.assemble(_LESS, Content(value).truncate(_VALUE, ellipsis=True), _MORE)

    def _game_lines(self) -> Iterator[Content]:
        for place, game in enumerate(self._games):
            if not place or game.is_written != self._games[place - 1].is_written:
                yield from (Content(), Content.styled("Written" if game.is_written else "Runs", "$muted"))
            name = (
                Content.styled(f"▸ {game.name}", "bold $accent") if place == self._game else Content(f"  {game.name}")
            )
            yield clickable(name, f"pick('Game', {place})")
