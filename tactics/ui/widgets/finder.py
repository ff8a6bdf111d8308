"""A list that narrows as one types."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum, auto
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.dom import DOMNode
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tactics.engine.text.names import fold
from tactics.ui.widgets.dialogs import Menu, ask
from tactics.ui.widgets.panel import key_hint
from tactics.ui.widgets.typing_dialog import TypingDialog
from tactics.ui.widgets.wrapping_panel import WrappingPanel

_LONGEST_NAME = 28
_FRAME = 8
_TALLEST = 34


class Find(NamedTuple):
    name: str
    note: str = ""
    key: str = ""
    """The key that would have done the same."""


class _Rank(IntEnum):
    """How well an entry answers to what is typed, from worst to best."""

    LETTERS = auto()
    IN_NOTE = auto()
    TYPED = auto()
    WORDS = auto()
    WITHIN = auto()
    START = auto()
    SAME = auto()
    KEY = auto()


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
        completes: bool = True,
        typed: str = "",
        preview: Callable[[int], Iterable[Content]] | None = None,
    ) -> None:
        """Unless it `completes`, what is typed comes before the entries that merely contain it."""
        super().__init__(heading, typed, "type to search, or something new" if free else "type to search")
        self.entries = [Find(each) if isinstance(each, str) else each for each in entries]
        self._free, self._preview = free, preview
        self._key_width = max((len(each.key) + 1 for each in self.entries if each.key), default=0)
        self._typed_rank = _Rank.TYPED if completes else _Rank.SAME
        self._shown: list[int | str] = []
        self._sought: str | None = None
        self._menu, self._about = Menu(), WrappingPanel()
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
            _TALLEST if self._preview else min(max(len(self.entries), 1) + _FRAME, _TALLEST)
        )
        self.input.action_end()
        self._narrow()

    def on_input_changed(self) -> None:
        self._narrow()

    def _narrow(self) -> None:
        typed = self.input.value.strip()
        if typed == self._sought:
            return
        self._sought = typed
        ranks: dict[int | str, int] = {place: _rank(typed, each) for place, each in enumerate(self.entries)}
        if self._free and typed and max(ranks.values(), default=0) < _Rank.SAME:
            ranks[typed] = self._typed_rank
        self._shown = sorted((each for each in ranks if ranks[each]), key=lambda each: -ranks[each])
        width = min(max((Content(each.name).cell_length for each in self.entries), default=0), _LONGEST_NAME)
        self._menu.set_options(self._line(each, width) for each in self._shown)
        self._menu.highlighted = 0 if self._shown else None
        if not self._shown:
            self._about.show(())
            if not self._free:
                nothing = "Nothing matches." if self.entries else "There are none."
                self._menu.add_option(Option(nothing, disabled=True))

    def _line(self, shown: int | str, width: int) -> Content:
        if isinstance(shown, str):
            return Content.assemble(("+ ", "bold"), shown)
        name, note, key = self.entries[shown]
        label = Content(name)
        padded = label.pad_right(max(width - label.cell_length, 0) + 2)
        return Content.assemble((key.ljust(self._key_width), "bold"), padded, (" ".join(note.split()), "dim"))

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
        if (picked := self.current) is not None:
            self.dismiss(picked)


def find(parent: DOMNode, heading: str, entries: Sequence[Find | str], then: Callable[[int], object]) -> None:
    """Have one of many things picked, and go on with its place."""
    ask(parent, Finder(heading, entries), lambda place: then(int(place)))


def _rank(typed: str, entry: Find) -> int:
    """0 if the entry does not answer at all."""
    if not typed:
        return _Rank.START
    name, wanted = fold(entry.name), fold(typed)
    letters = iter(name)
    tests = {
        _Rank.KEY: typed == entry.key,
        _Rank.SAME: name == wanted,
        _Rank.START: name.startswith(wanted),
        _Rank.WITHIN: wanted in name,
        _Rank.WORDS: all(word in name for word in wanted.split("_")),
        _Rank.IN_NOTE: wanted in fold(entry.note),
        _Rank.LETTERS: all(letter in letters for letter in wanted),
    }
    return max((rank for rank, passed in tests.items() if passed), default=0)
