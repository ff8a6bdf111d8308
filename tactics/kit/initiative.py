"""Initiative that is rolled once and kept for the battle."""

from tactics.engine.state.tags import component
from tactics.engine.systems.timeline import Slot


@component("initiative")
class Initiative:
    roll: int
    """The part of the unit's score that is settled. A book may add a stat that can still change."""
    place: tuple[int, ...] = ()
    """For a book in which a unit can move in the order: what it sorts by."""


def initiative_slots(score: int, *ties: int, count: int = 1, place: tuple[int, ...] = ()) -> list[Slot]:
    """The highest score acts first, and then the highest of each of `ties`. A `place` overrules both."""
    return [Slot(place or (-score, *[-tie for tie in ties]), f"initiative {score}")] * count
