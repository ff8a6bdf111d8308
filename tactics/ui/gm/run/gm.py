"""What a GM's power has to work with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from textual.worker import Worker

from tactics.engine.commands.edits import AnyEdit
from tactics.engine.errors import InputError
from tactics.engine.game import Game
from tactics.session.session import Session
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.widgets.finder import Find, find

if TYPE_CHECKING:
    from tactics.host.campaign_server import CampaignServer
    from tactics.ui.gm.run.hosting import Hosting

Offer = tuple[Find, AnyEdit]


class Gm:
    def __init__(self, hud: Hud, session: Session) -> None:
        self.hud, self.session = hud, session
        self.last_edit: int | None = None
        """How many steps stood before her last edit, until the screen next waits for her."""
        self.last_roll = ""
        self.fog_side = self.game.scenario.audience or hud.view.sides[0]
        """The side whose fog she changes and, while `shades_fog`, sees."""
        self.shades_fog = True
        self.hosting: Hosting | None = None
        """Once she has made links for her players."""
        self.server: CampaignServer | None = None
        """That of the campaign which the battle is part of."""
        self.playing_orders: Worker[None] | None = None
        """What plays the last orders that she pasted."""

    @property
    def game(self) -> Game:
        """The position on screen. It is a copy: only `edit` changes the battle."""
        return self.hud.view.game

    @property
    def plays_orders(self) -> bool:
        return self.playing_orders is not None and not self.playing_orders.is_finished

    def edit(self, edit: AnyEdit | Callable[[], AnyEdit]) -> None:
        """Make an edit at once, or say why not."""
        self.last_edit = len(self.session.battle.steps)
        try:
            self.session.edit(edit() if callable(edit) else edit)
        except InputError as error:
            self.last_edit = None
            self.hud.say(f"Nothing was changed: {error}")
        else:
            self.hud.finish()

    def pick_edit(self, title: str, offers: Sequence[Offer]) -> None:
        find(self.hud, title, [entry for entry, _ in offers], lambda place: self.edit(offers[place][1]))
