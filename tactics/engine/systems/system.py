"""The base of the engine's processors."""

from __future__ import annotations

from typing import TYPE_CHECKING

import esper

if TYPE_CHECKING:
    from tactics.engine.game import Game


class System(esper.Processor):
    """Owns some components, and is the only writer of them.

    The game calls each system directly: rules call back into systems, and a nested `esper.process()` would run
    the timeline twice.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.world = game.world
