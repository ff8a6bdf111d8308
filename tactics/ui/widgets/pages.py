"""A large dialog of scrolling pages, with a tab for each."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import dropwhile, groupby
from typing import Any, ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget

from tactics.engine.rulebook.presentation import Fact
from tactics.ui.widgets.commands import Shortcut
from tactics.ui.widgets.dialogs import Dialog
from tactics.ui.widgets.panel import Panel, clickable, flow, hang, key_hint
from tactics.ui.widgets.wrapping_panel import FittedPanel

_LABEL = 20


def heading(text: str) -> list[Content]:
    return [Content(), Content.styled(text, "bold $primary")]


def labelled(label: str, value: str, style: str = "$muted") -> Content:
    """A row of a two-column table on a `TextPage`."""
    return Content.assemble((label, style), " " * max(_LABEL - cell_len(label), 1), value)


def fact_lines(facts: Iterable[Fact]) -> Iterator[Content]:
    for section, group in groupby(facts, key=lambda fact: fact.section):
        yield from heading(section) if section else [Content()]
        yield from (labelled(fact.label, fact.value) for fact in group)


class TextPage(FittedPanel):
    """A page of lines. A `labelled` one wraps within its second column."""

    def __init__(self, lines: Iterable[Content]) -> None:
        super().__init__()
        self._lines = list(dropwhile(lambda line: not line, lines))

    def lines_at(self, width: int) -> list[Content]:
        return [part for line in self._lines for part in hang(line, width, _LABEL * ("  " in line.plain[:_LABEL]))]


def shortcuts_page(shortcuts: Iterable[Shortcut[Any]], mouse: Iterable[tuple[str, str]]) -> TextPage:
    """Every key that has help, whether or not it applies just now, and then what the mouse does."""
    keys = dict.fromkeys((each.key, each.help) for each in shortcuts if each.key and each.help)
    rows = [labelled(*row, "bold $accent") for row in (*keys, ("Ctrl+P", "Find any command"))]
    return TextPage([*rows, *heading("Mouse"), *(labelled(*row, "bold $accent") for row in mouse)])


class Pages(Dialog[None]):
    """A page is made only when its tab is opened."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,right,l", "turn(1)", priority=True),
        Binding("shift+tab,left,h", "turn(-1)", priority=True),
        Binding("j", "scroll(1)"),
        Binding("k", "scroll(-1)"),
        Binding("question_mark,q,i,z,enter", "close"),
    ]

    def __init__(self, heading: str, pages: Mapping[str, Callable[[], Widget]], first: int = 0) -> None:
        super().__init__(heading)
        self._pages = pages
        self._open = first

    def body(self) -> ComposeResult:
        if len(self._pages) > 1:
            yield Panel(classes="tabs")
        yield VerticalScroll()

    def keys(self) -> list[Content]:
        turn = [key_hint("Tab", "next page", "turn(1)")] if len(self._pages) > 1 else []
        return [*turn, key_hint("↑↓", "scroll"), *super().keys()]

    async def on_mount(self) -> None:
        await self.action_open(self._open)

    async def action_turn(self, by: int) -> None:
        await self.action_open((self._open + by) % len(self._pages))

    async def action_open(self, page: int) -> None:
        self._open = page
        tabs = [
            clickable(
                Content.styled(f" {name} ", "bold reverse $primary" if each == page else "$muted"), f"open({each})"
            )
            for each, name in enumerate(self._pages)
        ]
        for panel in self.query(".tabs").results(Panel):
            panel.show(flow(tabs, 200, " "))
        scroll = self.query_one(VerticalScroll)
        await scroll.remove_children()
        await scroll.mount(list(self._pages.values())[page]())
        scroll.scroll_home(animate=False)


def one_page(title: str, lines: Sequence[Content]) -> Pages:
    return Pages(title, {"": lambda: TextPage(lines)})
