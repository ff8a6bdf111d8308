"""The list of saves."""

from collections.abc import Iterator
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from tactics.engine.errors import InputError
from tactics.engine.text.control_characters import legible
from tactics.engine.text.wording import counted
from tactics.files.home import saves_folder
from tactics.files.saves.catalog import SaveListing, delete_save, list_saves, rename_save
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.ui.look.screen import StyledScreen
from tactics.ui.missions.opening import resumed_battle
from tactics.ui.replay.theatre import TheatreScreen
from tactics.ui.widgets.commands import BoundShortcut, Shortcut, press
from tactics.ui.widgets.dialogs import Ask, Menu, Pick
from tactics.ui.widgets.panel import Panel, key_footer, key_hint, spread

_HEADINGS = ("Title", "Name", "Book", "Played", "Turn", "Result")
_WIDEST = 130


class SavesScreen(StyledScreen[None]):
    DEFAULT_CSS = """
    SavesScreen #shelf { height: 1fr; }
    SavesScreen Menu { max-height: 100%; text-wrap: nowrap; }
    SavesScreen #headings { height: 2; padding: 1 1 0 1; text-wrap: nowrap; }
    SavesScreen #about { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._saves: list[SaveListing] = []
        self._menu = Menu()
        self._title, self._about = Panel(classes="bar"), Panel(id="about")
        self._headings = Panel(id="headings")

    @property
    def chosen(self) -> SaveListing | None:
        return None if self._menu.highlighted is None else self._saves[self._menu.highlighted]

    def compose(self) -> ComposeResult:
        yield from (self._title, self._headings, Vertical(self._menu, id="shelf"), self._about)
        keys = [
            key_hint("Enter", "replay", "replay"),
            key_hint("c", "continue", "play"),
            key_hint("r", "rename", "rename"),
            key_hint("d", "delete", "delete"),
            key_hint("Esc", "back", press("q")),
        ]
        yield key_footer(*keys)

    def shortcuts(self) -> Iterator[BoundShortcut]:
        yield Shortcut("c", "continue", "Continue this battle", self.action_play)
        yield Shortcut("r f2", "rename", "Rename this save", self.action_rename)
        yield Shortcut("d delete", "delete", "Delete this save", self.action_delete)
        yield Shortcut("escape q", "back", "Back", self.leave)

    def on_screen_resume(self) -> None:
        self._reload()

    def on_resize(self) -> None:
        self._draw(self._menu.highlighted or 0)

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def on_option_list_option_selected(self) -> None:
        self.action_replay()

    def action_replay(self) -> None:
        if (save := self.chosen) and self.is_active:
            self.app.open(lambda: TheatreScreen(read_save(save.path)))

    def action_play(self) -> None:
        if (save := self.chosen) and save.progress.over and not save.fault:
            self.notify("This battle is over. To play it from an earlier point, replay it and take over.")
        elif save:
            self.app.open(lambda: resumed_battle(Journal.resume(save.path)))

    def action_rename(self) -> None:
        if save := self._own("renamed"):
            text = f'A new name for "{save.name}":'
            self.app.push_screen(
                Ask("Rename", text, lambda name: rename_save(save.path, name), save.name), self._reload
            )

    def action_delete(self) -> None:
        if (save := self._own("deleted")) is None:
            return

        def picked(choice: int | None) -> None:
            try:
                if choice == 1:
                    delete_save(save.path)
            except InputError as error:
                self.notify(str(error), severity="error")
            self._reload()

        text = f'Delete "{save.name}" ({save.title}, turn {save.progress.turn})? This cannot be undone.'
        self.app.push_screen(Pick("Delete", ["Keep it", "Delete it"], text), picked)

    def _own(self, done: str) -> SaveListing | None:
        if (save := self.chosen) and save.shipped:
            self.notify(f"This example ships with Tactics, and cannot be {done}.")
            return None
        return save

    def _reload(self, keep: Path | None = None) -> None:
        keep, place = keep or (self.chosen.path if self.chosen else None), self._menu.highlighted or 0
        self._saves = list_saves()
        self._draw(next((index for index, save in enumerate(self._saves) if save.path == keep), place))

    def _draw(self, place: int) -> None:
        width = self.app.size.width - 2
        count = Content.styled(counted(len(self._saves), "save"), "$muted")
        self._title.show([spread(Content.styled("Saves and replays", "bold $accent"), count, width)])
        if self._saves:
            self._headings.show([_row([Content.styled(each, "$muted") for each in _HEADINGS], width)])
        else:
            self._headings.show([Content("There are no saves yet. Every battle is saved as you play it.")])
        self._menu.set_options(_row(_cells(save), width) for save in self._saves)
        self._menu.highlighted = min(place, len(self._saves) - 1) if self._saves else None
        self._describe()

    def _describe(self) -> None:
        place = str(self.chosen.path if self.chosen else saves_folder())
        self._about.show([Content.styled(legible(place), "$muted")])


def _cells(save: SaveListing) -> list[Content]:
    return [
        Content.styled(save.title, "bold"),
        Content(save.name),
        Content(save.rules),
        Content("example" if save.shipped else f"{save.date:%Y-%m-%d %H:%M}"),
        Content(str(save.progress.turn or "")),
        Content.styled(save.fault or save.progress.result, "bold" if save.fault or save.progress.over else ""),
    ]


def _row(cells: list[Content], width: int) -> Content:
    fixed = [10, 16, 4, 12 if width < 100 else 20]
    gap = " " if width < 100 else "  "
    spare = max(min(width - 1, _WIDEST) - sum(fixed) - len(gap) * (len(cells) - 1), 2)
    widths = [spare - spare // 2, spare // 2, *fixed]
    return Content(gap).join(
        cell.truncate(room, ellipsis=True, pad=True) for cell, room in zip(cells, widths, strict=True)
    )
