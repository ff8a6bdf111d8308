"""Picking a reward and its taker, over another screen."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from tactics.campaign.offers import Offer
from tactics.ui.campaign.choices import reward_choice
from tactics.ui.campaign.hand import Hand
from tactics.ui.widgets.commands import shortcut_for
from tactics.ui.widgets.dialogs import Dialog


class RewardDialog(Dialog[tuple[str, str]]):
    """Closes with the names of the reward and of the member."""

    def __init__(self, heading: str, offers: Sequence[Offer]) -> None:
        super().__init__(heading)
        self._hand = Hand((), [reward_choice(offer, lambda *names: self.dismiss(names)) for offer in offers])

    def body(self) -> ComposeResult:
        yield self._hand

    def keys(self) -> list[Content]:
        return [*(each.hint() for each in self._hand.shortcuts() if each.label), *super().keys()]

    def on_key(self, event: events.Key) -> None:
        if self.action_press(event.key):
            event.stop()

    def action_press(self, key: str) -> bool:
        if shortcut := shortcut_for(self._hand.shortcuts(), key) if self.is_active else None:
            shortcut.effect()
        return shortcut is not None

    def action_mark(self, choice: int, way: int | None = None) -> None:
        self._hand.mark(choice, way)
