"""What fills a campaign's screen at one moment: the map, a reward, a page of story."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from time import monotonic
from typing import ClassVar, Protocol

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget

from tactics.ui.campaign.choices import Choice
from tactics.ui.campaign.hand import Hand
from tactics.ui.campaign.telling import enter_button
from tactics.ui.widgets.commands import BoundShortcut, Shortcut
from tactics.ui.widgets.dialogs import Dialog, Result
from tactics.ui.widgets.pages import TextPage
from tactics.ui.widgets.panel import Panel

REPEAT_SECONDS = 0.6
"""An Enter that comes so soon after a scene opens was meant for what came before."""
_HELD_SECONDS = 0.15
"""So is one that comes this soon after such an Enter: the key is being held down."""


class Stage(Protocol):
    """What a scene may ask of its screen."""

    def change(self, change: Callable[[], object]) -> None:
        """Make a change to the campaign and show where it leads, or say why it is refused."""

    def confirm(self, question: str, text: str, deed: str, change: Callable[[], object]) -> None:
        """The same, once she has said yes."""

    def ask(self, dialog: Dialog[Result], change: Callable[[Result], object]) -> None:
        """The same, with the dialog's answer if it gives one."""

    def fight(self) -> None:
        """Begin the battle, or go on with it."""


class Scene(Widget):
    SHOWS_PARTY: ClassVar[bool] = True
    MOUSE: ClassVar[tuple[tuple[str, str], ...]] = ()

    def __init__(self) -> None:
        super().__init__()
        self._calm_at = 0.0

    def on_mount(self) -> None:
        self.expect_repeats()
        # Textual sometimes sends no first Resize to a scene that takes another's place, which would leave it blank.
        self.call_after_refresh(self.fit)

    def on_resize(self) -> None:
        self.fit()

    def fit(self) -> None:
        """Draw for the size that it now has."""

    def shortcuts(self) -> Iterable[BoundShortcut]:
        return ()

    def mark(self, place: int, way: int | None = None) -> None:
        """Something that it drew has been clicked."""

    def expect_repeats(self) -> None:
        self._calm_at = monotonic() + REPEAT_SECONDS

    def unless_repeated(self, do: Callable[[], object]) -> None:
        if (now := monotonic()) < self._calm_at:
            self._calm_at = max(self._calm_at, now + _HELD_SECONDS)
        else:
            do()


class Choosing(Scene):
    MOUSE = (
        ("Click", "marks a choice, or who it is for; a second click on her, or one on Enter, takes it"),
        ("Wheel", "goes through a long list"),
    )

    def __init__(
        self,
        intro: Sequence[Content],
        choices: Sequence[Choice],
        own: Sequence[BoundShortcut] = (),
        *,
        stacked: bool = False,
        wordy: bool = False,
    ) -> None:
        super().__init__()
        self._hand, self._own = Hand(intro, choices, stacked=stacked, wordy=wordy), own

    def compose(self) -> ComposeResult:
        yield self._hand

    def fit(self) -> None:
        self._hand.on_resize()

    def shortcuts(self) -> Iterable[BoundShortcut]:
        return sorted((*self._hand.shortcuts(), *self._own), key=lambda each: each.keys == "z")

    def mark(self, place: int, way: int | None = None) -> None:
        self._hand.mark(place, way)


class Page(Scene):
    """Something to read. Enter does the `deed`."""

    MOUSE = (("Wheel", "scrolls the page"),)

    def __init__(self, lines: Iterable[Content], deed: str, do: Callable[[], object]) -> None:
        super().__init__()
        self._text = VerticalScroll(TextPage(lines), can_focus=False)
        self._deed, self._do = deed, do
        self._button = Panel(enter_button(deed), id="deed")

    def compose(self) -> ComposeResult:
        yield from (self._text, self._button)

    def on_mount(self) -> None:
        self.watch(self._text, "show_vertical_scrollbar", self._say_if_there_is_more)

    def fit(self) -> None:
        self._text.styles.max_height = max(self.size.height - 2, 1)

    def shortcuts(self) -> Iterator[BoundShortcut]:
        yield Shortcut("enter", self._deed, self._deed.capitalize(), self._enter)
        yield Shortcut("down j", "", "Scroll", lambda: self._scroll_by(1), shown_as="↑↓", in_palette=False)
        yield Shortcut("up k", "", "", lambda: self._scroll_by(-1))
        yield Shortcut("pagedown space", "", "", lambda: self._scroll_by(self._text.size.height - 1))
        yield Shortcut("pageup", "", "", lambda: self._scroll_by(1 - self._text.size.height))

    def _enter(self) -> None:
        self.unless_repeated(self._do)

    def _scroll_by(self, lines: int) -> None:
        self._text.scroll_relative(y=lines, animate=False)

    def _say_if_there_is_more(self, scrolls: bool) -> None:
        more = Content.styled("   ↓ or Space reads on" * scrolls, "$accent")
        self._button.show([enter_button(self._deed) + more])


class Tale(Page):
    """Enter turns the page until all has been read."""

    def _enter(self) -> None:
        if self._text.scroll_y < self._text.max_scroll_y:
            self._scroll_by(max(self._text.size.height - 1, 1))
        else:
            super()._enter()
