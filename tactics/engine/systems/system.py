"""The base of the engine's systems."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tactics.engine.game import Game


class System:
    """Answers questions about some components, and is the only writer of them. It keeps no state of its own."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.world = game.world
