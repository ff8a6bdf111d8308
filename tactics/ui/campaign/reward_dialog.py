"""Picking a reward and its taker, over another screen."""

from collections.abc import Iterable, Sequence

from textual.app import ComposeResult
from textual.content import Content

from tactics.campaign.offers import Offer
from tactics.ui.campaign.choices import reward_choice
from tactics.ui.campaign.hand import Hand
from tactics.ui.widgets.commands import BoundShortcut
from tactics.ui.widgets.shortcut_dialog import ShortcutDialog


class RewardDialog(ShortcutDialog[tuple[str, str]]):
    """Closes with the names of the reward and of the member."""

    def __init__(self, heading: str, offers: Sequence[Offer]) -> None:
        super().__init__(heading)
        self._hand = Hand((), [reward_choice(offer, lambda *names: self.dismiss(names)) for offer in offers])

    def body(self) -> ComposeResult:
        yield self._hand

    def keys(self) -> list[Content]:
        return [*(each.hint() for each in self.shortcuts() if each.label), *super().keys()]

    def shortcuts(self) -> Iterable[BoundShortcut]:
        return self._hand.shortcuts()

    def action_mark(self, choice: int, way: int | None = None) -> None:
        self._hand.mark(choice, way)
