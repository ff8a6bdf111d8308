"""What a computer player hands back."""

from typing import NamedTuple

from tactics.engine.actions import Command


class Decision(NamedTuple):
    command: Command
    why: str = ""
    """A sentence for a person, from what the unit's side knows. Empty unless it was asked for."""
