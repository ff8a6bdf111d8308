"""The GM's next post. Whatever it shows is on the clipboard, and in a file."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from tactics.engine.errors import InputError
from tactics.engine.text.control_characters import legible
from tactics.files.campaigns.catalog import campaign_of
from tactics.files.exports.document import Block
from tactics.files.file_names import file_name
from tactics.files.home import posts_folder
from tactics.files.text import write_text
from tactics.orders.forms import EXTENSIONS, PostForm, as_one_file, messages
from tactics.orders.ledger import Ledger
from tactics.orders.post import Post
from tactics.session.session import Session
from tactics.ui.menu.settings import cycled
from tactics.ui.widgets.dialogs import Dialog
from tactics.ui.widgets.panel import clickable, key_hint
from tactics.ui.widgets.wrapping_panel import WrappingPanel


class CopyingDialog(Dialog[None]):
    """Some blocks, in any form."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "turn(1)", priority=True),
        Binding("shift+tab", "turn(-1)", priority=True),
        Binding("right,l,enter", "step(1)"),
        Binding("left,h", "step(-1)"),
        Binding("down,j", "scroll(1)"),
        Binding("up,k", "scroll(-1)"),
        Binding("pagedown", "scroll(10)"),
        Binding("pageup", "scroll(-10)"),
    ]

    def __init__(self, heading: str, blocks: Sequence[Block], form: PostForm, stem: str) -> None:
        """`stem` names its file."""
        super().__init__(heading)
        self.blocks, self.form, self.remark = blocks, form, ""
        self._stem, self._shown = stem, 0
        self._parts: list[str] = []
        self._filed = Content()
        self._tabs, self._text = WrappingPanel(classes="dialog-text"), WrappingPanel()

    def body(self) -> ComposeResult:
        yield self._tabs
        yield VerticalScroll(self._text, can_focus=False)

    def keys(self) -> list[Content]:
        return [
            key_hint("Tab", "form", "turn(1)"),
            key_hint("←→", "message", "step(1)"),
            key_hint("↑↓", "scroll"),
            key_hint("Esc", "close", "close"),
        ]

    def on_mount(self) -> None:
        self.action_form(self.form)

    def action_turn(self, by: int) -> None:
        self.action_form(cycled(list(PostForm), self.form, by))

    def action_form(self, name: str) -> None:
        form = self.form = PostForm(name)
        self._parts, self._shown = messages(self.blocks, form), 0
        try:
            write_text(
                path := posts_folder() / file_name(self._stem, EXTENSIONS[form]),
                as_one_file(self._parts),
                overwrite=True,
            )
            self._filed = Content.styled(f"All of it is in {legible(str(path))}", "$muted")
        except InputError as error:
            self._filed = Content.styled(legible(str(error)), "$error")
        self.action_step(0)

    def action_step(self, by: int) -> None:
        self._shown = (self._shown + by) % len(self._parts)
        self.app.copy_to_clipboard(self._parts[self._shown])
        tabs = [
            clickable(Content.styled(f" {form} ", "bold reverse $primary" * (form is self.form)), f"form('{form}')")
            for form in PostForm
        ]
        what = f"Message {self._shown + 1} of {len(self._parts)}" if self._parts[1:] else "It"
        self._tabs.show(
            [Content.assemble(*tabs, (f" {what} is on the clipboard.{self.remark}", "bold $success")), self._filed]
        )
        self._text.show(map(Content, self._parts[self._shown].split("\n")))
        self.query_one(VerticalScroll).scroll_home(animate=False)


class PostDialog(CopyingDialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("b", "back")]

    def __init__(self, session: Session, side: str) -> None:
        self._journal, self._ledger = session.journal, Ledger.of(session.journal.notes)
        self._post, self._posts_back = Post(session.battle, self._ledger, side), 0
        self._post.mark_as_posted()
        stem = f"{self._journal.path.stem} {side} {len(self._post.earlier)}"
        if campaign := campaign_of(self._journal.path):
            stem = f"{campaign.stem} {stem}"
        super().__init__(f"The post, as {side} knows it", self._post.blocks(), self._ledger.form, stem)

    def keys(self) -> list[Content]:
        keys = super().keys()
        return [*keys[:2], key_hint("b", "start earlier", "back"), *keys[2:]]

    def action_back(self) -> None:
        back = self._posts_back = (self._posts_back + 1) % len(self._post.earlier)
        self.blocks, self.remark = self._post.blocks(back), f" It tells the last {back} again." * bool(back)
        self.action_form(self.form)

    def action_form(self, name: str) -> None:
        self._ledger.form = PostForm(name)
        self._ledger.save_in(self._journal)
        super().action_form(name)
