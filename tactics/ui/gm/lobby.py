"""Where the GM starts: a new encounter in any book, an old one, or a battle or campaign to go on with."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tactics.engine.rulebook.book import AnyBook
from tactics.engine.rulebook.registry import usable_books
from tactics.files.drafts.draft_file import DraftFile
from tactics.files.drafts.recovery import abandoned
from tactics.files.home import scenarios_folder
from tactics.files.saves.catalog import list_saves
from tactics.files.saves.journal import Journal
from tactics.files.scenarios.catalog import list_scenarios
from tactics.ui.gm.editor.screen import Editor
from tactics.ui.gm.run.table import resumed_table
from tactics.ui.look.screen import StyledScreen
from tactics.ui.menu.logo import logo
from tactics.ui.widgets.commands import BoundShortcut, Shortcut, press
from tactics.ui.widgets.dialogs import Menu
from tactics.ui.widgets.finder import Find, find
from tactics.ui.widgets.panel import Panel, key_footer, key_hint

_LABEL = 26


class Lobby(StyledScreen[None]):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self._seed = seed
        self._effects: dict[str, Callable[[], object]] = {}

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Panel(*logo(), id="logo")
            with Vertical(id="choices", classes="box") as box:
                box.border_title = Content("The GM's table")
                yield Menu()
        keys = [key_hint("↑↓", "choose"), key_hint("Enter", "open"), key_hint("q", "leave", press("q"))]
        yield key_footer(*keys)

    def shortcuts(self) -> Iterator[BoundShortcut]:
        yield from (Shortcut("", "", label, effect) for label, effect in self._effects.items())
        yield Shortcut("q escape", "leave", "Leave", self.leave)

    def on_screen_resume(self) -> None:
        menu = self.query_one(Menu)
        was = menu.highlighted_option and menu.highlighted_option.id
        menu.clear_options()
        self._effects.clear()

        def add(label: str, note: str, effect: Callable[[], object]) -> None:
            self._effects[label] = effect
            menu.add_option(Option(Content.assemble((f"  {label} ".ljust(_LABEL), "bold"), (note, "dim")), label))

        menu.add_option(Option(Content.styled("A new encounter in", "bold $accent"), disabled=True))
        for book in usable_books().values():
            add(book.title, f"{len(book.roster)} sheets ready to use", partial(self._begin, book))
        menu.add_option(Option(Content.styled("Or go on with", "bold $accent"), disabled=True))
        add("A scenario", "your own, or a copy of a mission", self._pick_scenario)
        add("A battle", "from where its save stopped", self._pick_battle)
        if lost := abandoned():
            add("Unsaved edits", ", ".join(each.title for each in lost), self._pick_edits)
        menu.add_option(Option(Content.styled("Or a party, from fight to fight", "bold $accent"), disabled=True))
        add("A campaign", "go on with one, or start one", self._pick_campaign)
        add("A new campaign", "from your roster and scenarios", self._new_campaign)
        first = "Unsaved edits" if lost and was is None else was
        menu.highlighted = menu.get_option_index(first) if first and first in self._effects else 1

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._effects[event.option_id or ""]()

    def _begin(self, book: AnyBook) -> None:
        self.app.push_screen(Editor(DraftFile.new(book), self._seed))

    def _pick_scenario(self) -> None:
        listings = sorted(list_scenarios(), key=lambda each: not each.path.is_relative_to(scenarios_folder()))
        entries = [Find(each.title, f"{each.rules} · {each.name}") for each in listings]
        self._pick("Scenarios", entries, lambda at: Editor(DraftFile.open(listings[at].path), self._seed))

    def _pick_edits(self) -> None:
        lost = abandoned()
        entries = [Find(each.title, f"{each.edits.draft().book.title} · {each.time}") for each in lost]
        self._pick("Unsaved edits", entries, lambda at: Editor(DraftFile.recovered(lost[at]), self._seed))

    def _pick_battle(self) -> None:
        saves = list_saves()
        entries = [
            Find(each.title, f"{each.name} · " + ("over" if each.progress.over else f"turn {each.progress.turn}"))
            for each in saves
        ]
        self._pick("Battles", entries, lambda at: resumed_table(Journal.resume(saves[at].path)))

    def _pick_campaign(self) -> None:
        # Importing the campaign engine and the server would slow every launch.
        from tactics.ui.gm.campaign.starting import pick_campaign

        pick_campaign(self.app, self._seed)

    def _new_campaign(self) -> None:
        from tactics.ui.gm.campaign.starting import new_campaign

        new_campaign(self.app, self._seed)

    def _pick(self, heading: str, entries: list[Find], screen: Callable[[int], Screen[Any]]) -> None:
        find(self, heading, entries, lambda at: self.app.open(partial(screen, at)))
