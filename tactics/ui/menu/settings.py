"""The settings dialog."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from tactics.files.settings import CHOICES, ORDERS
from tactics.ui.widgets.dialogs import Dialog, Menu
from tactics.ui.widgets.panel import key_hint

ORDER_NAMES = {"ask": "ask", "always": "always", "never": "never", "ask-to-save": "ask to save a unit"}

_LABELS = {"animation": "Animation", "theme": "Theme", "ascii": "ASCII only", "ai": "Enemy AI"}


class SettingsDialog(Dialog[None]):
    """Each change takes effect, and is saved, as it is made."""

    BINDINGS: ClassVar[list[BindingType]] = [("left,h", "turn(-1)"), ("right,l,space", "turn(1)")]

    def __init__(self) -> None:
        super().__init__("Settings")

    def body(self) -> ComposeResult:
        yield Menu(*self._rows())

    def keys(self) -> list[Content]:
        return [key_hint("↑↓", "choose"), key_hint("←→", "change"), *super().keys()]

    def on_option_list_option_selected(self) -> None:
        self.action_turn(1)

    def action_turn(self, by: int) -> None:
        menu, settings = self.query_one(Menu), self.app.settings
        place = menu.highlighted or 0
        if place >= len(_LABELS):
            kind = list(settings.orders)[place - len(_LABELS)]
            self.app.change_setting("orders", {**settings.orders, kind: turned(ORDERS, settings.orders[kind], by)})
        elif (name := list(_LABELS)[place]) in CHOICES:
            self.app.change_setting(name, turned(CHOICES[name], getattr(settings, name), by))
        else:
            self.app.change_setting(name, not getattr(settings, name))
        menu.replace_option_prompt_at_index(place, self._rows()[place])

    def _rows(self) -> list[Content]:
        settings = self.app.settings
        values = {**vars(settings), "ascii": "yes" if settings.ascii else "no"}
        rows = [(label, values[name]) for name, label in _LABELS.items()]
        rows += [(f"Order: {kind}", ORDER_NAMES[order]) for kind, order in settings.orders.items()]
        return [
            Content.assemble(Content(label).truncate(26, ellipsis=True, pad=True), f"◂ {value} ▸")
            for label, value in rows
        ]


def turned(values: tuple[str, ...], value: str, by: int) -> str:
    return values[(values.index(value) + by) % len(values)]
