"""A list that narrows as one types."""

from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList

from tactics.engine.text.names import fold
from tactics.ui.gm.hanging import Hanging
from tactics.ui.gm.typing_line import TypingDialog
from tactics.ui.widgets.dialogs import Menu
from tactics.ui.widgets.panel import key_hint

_LONGEST_NAME = 28
_FRAME = 8
_TALLEST = 34


class Find(NamedTuple):
    name: str
    note: str = ""
    key: str = ""
    """The key that would have done the same."""


class Finder(TypingDialog[int | str]):
    """Closes with the place of the entry that was picked or, if `free`, with other text that was typed."""

    KEYS: ClassVar[Mapping[str, str]] = {
        "up": "menu('cursor_up')",
        "down": "menu('cursor_down')",
        "pageup": "menu('page_up')",
        "pagedown": "menu('page_down')",
        "enter": "pick",
        "escape": "close",
    }

    def __init__(
        self,
        heading: str,
        entries: Iterable[Find | str],
        *,
        free: bool = False,
        typed: str = "",
        preview: Callable[[int], Iterable[Content]] | None = None,
    ) -> None:
        super().__init__(heading, typed, "type to search, or something new" if free else "type to search")
        self.entries = [Find(each) if isinstance(each, str) else each for each in entries]
        self._free, self._preview = free, preview
        self._shown: list[int | str] = []
        self._sought: str | None = None
        self._menu, self._about = Menu(), Hanging()
        self._menu.can_focus = False
        self.set_class(preview is not None, "-previewing")

    def body(self) -> ComposeResult:
        yield self.input
        with Horizontal():
            yield self._menu
            if self._preview:
                yield VerticalScroll(self._about, id="preview", can_focus=False)

    def keys(self) -> list[Content]:
        return [key_hint("↑↓", "choose"), key_hint("Enter", "pick", "pick"), key_hint("Esc", "cancel", "close")]

    def on_mount(self) -> None:
        self.query_one(".dialog").styles.max_height = (
            _TALLEST if self._preview else min(len(self.entries) + _FRAME, _TALLEST)
        )
        self.input.action_end()
        self._narrow()

    def on_input_changed(self) -> None:
        self._narrow()

    def _narrow(self) -> None:
        typed = self.input.value.strip()
        if typed == self._sought:
            return
        self._sought, wanted = typed, fold(typed)
        ranks = {place: _rank(typed, each) for place, each in enumerate(self.entries)}
        self._shown = [*sorted((place for place, rank in ranks.items() if rank), key=lambda place: -ranks[place])]
        if self._free and typed and all(fold(each.name) != wanted for each in self.entries):
            self._shown.append(typed)
        width = min(max((Content(each.name).cell_length for each in self.entries), default=0), _LONGEST_NAME)
        self._menu.set_options(self._line(each, width) for each in self._shown)
        self._menu.highlighted = 0 if self._shown else None

    def _line(self, shown: int | str, width: int) -> Content:
        if isinstance(shown, str):
            return Content.assemble(("+ ", "bold"), shown)
        name, note, key = self.entries[shown]
        keyed = any(each.key for each in self.entries)
        label = Content(name)
        padded = label.pad_right(max(width - label.cell_length, 0) + 2)
        return Content.assemble((key.ljust(2 * keyed), "bold"), padded, (" ".join(note.split()), "dim"))

    @property
    def current(self) -> int | str | None:
        self._narrow()
        return None if self._menu.highlighted is None else self._shown[self._menu.highlighted]

    def on_option_list_option_highlighted(self) -> None:
        if self._preview and isinstance(place := self.current, int):
            self._about.show(self._preview(place))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._menu.highlighted = event.option_index
        self.action_pick()

    async def action_menu(self, move: str) -> None:
        self._narrow()
        await self._menu.run_action(move)

    def action_pick(self) -> None:
        if self.is_active and (picked := self.current) is not None:
            self.dismiss(picked)


def _rank(typed: str, entry: Find) -> int:
    name, wanted = fold(entry.name), fold(typed)
    tests = (typed == entry.key, name == wanted, name.startswith(wanted), wanted in name, wanted in fold(entry.note))
    return next((len(tests) - place for place, passed in enumerate(tests) if passed), 0) if wanted else 1
