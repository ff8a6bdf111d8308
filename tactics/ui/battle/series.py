"""What a battle counts toward, such as a book's missions."""

from typing import Any

from textual.screen import Screen

from tactics.session.session import Session
from tactics.ui.battle.dialogs.summary import Epilogue


class Series:
    """This one is for a battle that stands alone."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def level_set(self) -> None:
        """The AI's level has been chosen, or changed."""

    def epilogue(self) -> Epilogue:
        """What the summary says of the battle's result."""
        return Epilogue()

    def retry(self) -> Session:
        return Session.new(self.session.battle.game.scenario, level=self.session.level)

    def next_battle(self) -> Screen[Any] | None:
        """The screen to take this one's place, if any. Raises InputError if its files are at fault."""
        return None
