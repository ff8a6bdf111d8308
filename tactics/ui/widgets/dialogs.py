"""Small boxes over a screen: pick one of a few things, or type a line."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import ModalScreen
from textual.style import Style
from textual.widgets import Input, OptionList

from tactics.engine.errors import InputError
from tactics.ui.styled_app import StyledApp
from tactics.ui.widgets.panel import Panel, flow, key_hint

Result = TypeVar("Result")


class Menu(OptionList):
    """A list of `Content` that also answers to j and k."""

    BINDINGS: ClassVar[list[BindingType]] = [("j", "cursor_down"), ("k", "cursor_up")]

    def __init__(self, *entries: Content, id: str | None = None) -> None:
        super().__init__(*entries, id=id, markup=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual fails to page through a list that has no room to be drawn."""
        return not action.startswith("page_") or bool(self.scrollable_content_region)

    def get_visual_style(self, *component_classes: str, partial: bool = False) -> Style:
        """Textual drops `reverse` here, and with no color that is all that marks the highlighted entry."""
        style = super().get_visual_style(*component_classes, partial=partial)
        reverse = any(self.get_component_styles(name).text_style.reverse for name in component_classes)
        return style + Style(reverse=True) if reverse else style


class Dialog(ModalScreen[Result | None], Generic[Result]):
    """A titled box around `body`. Escape, or a click outside it, closes it with None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]
    app = getters.app(StyledApp)

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def keys(self) -> list[Content]:
        return [key_hint("Esc", "close", "close")]

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Content(self.heading)
            yield from self.body()
            yield Panel(*flow(self.keys(), 200), classes="dialog-keys")

    def on_click(self, event: events.Click) -> None:
        # The second half of a double click is no answer to the dialog that the first half opened.
        if event.widget is self and event.chain == 1:
            self.action_close()

    def action_scroll(self, by: int) -> None:
        for text in self.query(VerticalScroll):
            text.scroll_relative(y=by, animate=False)

    def action_close(self) -> None:
        self.dismiss(None)

    def dismiss(self, result: Result | None = None) -> AwaitComplete:
        """Textual's own closes whichever screen is on top, so a second answer would close the one beneath."""
        return super().dismiss(result) if self.is_active else AwaitComplete()


def ask(parent: DOMNode, dialog: Dialog[Result], then: Callable[[Result], object]) -> None:
    """Open a dialog, and go on only if it is answered."""

    def closed(answer: Result | None) -> None:
        if answer is not None:
            then(answer)

    parent.app.push_screen(dialog, closed)


class Pick(Dialog[int]):
    """Closes with the number of the entry that was picked."""

    def __init__(self, heading: str, entries: Sequence[str | Content], text: str = "") -> None:
        super().__init__(heading)
        self._entries = [Content(entry) if isinstance(entry, str) else entry for entry in entries]
        self._text = text

    def body(self) -> ComposeResult:
        if self._text:
            yield Panel(Content(self._text), classes="dialog-text")
        yield Menu(*self._entries)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option_index)


def choose(parent: DOMNode, heading: str, text: str, choices: Mapping[str, Callable[[], object]]) -> None:
    """Offer a few things to do, by their labels."""
    ask(parent, Pick(heading, list(choices), text), lambda place: list(choices.values())[place]())


class _LeavingQuestion(Pick):
    pass


def ask_before_leaving(parent: DOMNode, heading: str, text: str, choices: Mapping[str, Callable[[], object]]) -> None:
    """Like `choose`, but a second Ctrl+C does not ask again."""
    if not any(isinstance(screen, _LeavingQuestion) for screen in parent.app.screen_stack):
        ask(parent, _LeavingQuestion(heading, list(choices), text), lambda place: list(choices.values())[place]())


class Ask(Dialog[Result]):
    """Closes with what `read` makes of the typed line. While that raises `InputError`, it stays open and says why."""

    def __init__(self, heading: str, text: str, read: Callable[[str], Result], value: str = "") -> None:
        super().__init__(heading)
        self._text, self._read, self._value = text, read, value

    def body(self) -> ComposeResult:
        yield Panel(Content(self._text), classes="dialog-text")
        yield Input(self._value, compact=True, select_on_focus=bool(self._value))
        yield Panel(classes="dialog-error")

    def keys(self) -> list[Content]:
        return [key_hint("Enter", "confirm", "submit"), key_hint("Esc", "cancel", "close")]

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        if not self.is_active:
            return
        try:
            result = self._read(self.query_one(Input).value)
        except InputError as error:
            self.query_one(".dialog-error", Panel).show([Content(str(error))])
        else:
            self.dismiss(result)
