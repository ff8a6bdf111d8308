"""What a screen can do. Its keys, clickable hints, help page and Ctrl+P all follow from its `Shortcut`s."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Generic, ParamSpec, TypeAlias

from textual.content import Content

from tactics.ui.widgets.panel import clickable, flow, key_hint, spread

Target = ParamSpec("Target")

_KEY_NAMES = {"escape": "Esc", "delete": "Del"}


@dataclass(frozen=True)
class Shortcut(Generic[Target]):
    """`Shortcut("u ctrl+z", "undo", "Undo the last edit", self.undo)`

    One that is declared apart from its screen takes what it acts on as an argument, which `on` supplies.
    """

    keys: str
    """Separated by spaces: characters such as `D` or `>`, or names such as `space`. Without any, Ctrl+P runs it."""
    label: str
    """A word or two, for a bar of keys."""
    help: str
    """Its line on the help page and in Ctrl+P. Without one it is listed in neither."""
    effect: Callable[Target, object]
    _: KW_ONLY
    when: Callable[Target, object] | None = None
    """While this is false, Ctrl+P leaves it out and its key goes to the next shortcut that has that key."""
    shown_as: str = ""
    """How the keys are written, if not as the first of them: `1–9`."""
    in_palette: bool = True

    def on(self, *target: Target.args, **named: Target.kwargs) -> "BoundShortcut":
        effect, when = partial(self.effect, *target, **named), self.when and partial(self.when, *target, **named)
        return Shortcut(
            self.keys, self.label, self.help, effect, when=when, shown_as=self.shown_as, in_palette=self.in_palette
        )

    def applies(self, *target: Target.args, **named: Target.kwargs) -> bool:
        return self.when is None or bool(self.when(*target, **named))

    @property
    def key(self) -> str:
        """As it is written for people."""
        first = self.keys.partition(" ")[0]
        return self.shown_as or _KEY_NAMES.get(first, first.title() if len(first) > 1 else first)

    def hint(self, label: str = "") -> Content:
        """Its key and label. A click on them presses the key."""
        return key_hint(self.key, label or self.label, press(self.keys.partition(" ")[0]))

    def button(self, face: Content) -> Content:
        """`face`, on which a click presses the key."""
        return clickable(face, press(self.keys.partition(" ")[0]))


BoundShortcut: TypeAlias = Shortcut[[]]


def press(key: str) -> str:
    """The action, for `key_hint` and `clickable`, that does what `key` does."""
    return f"press({key!r})"


def key_bar(hints: Iterable[Content], width: int) -> Content:
    """As many of `hints` as fit, and then the keys that lead to all the others."""
    always = Content("  ").join([key_hint("^P", "more", "app.command_palette"), key_hint("?", "help", press("?"))])
    return spread(flow(hints, width - always.cell_length - 2)[0], always, width)


def shortcut_for(shortcuts: Iterable[BoundShortcut], *names: str | None) -> BoundShortcut | None:
    """The first that applies and has a key by one of these names."""
    return next((each for each in shortcuts if set(names) & set(each.keys.split()) and each.applies()), None)
