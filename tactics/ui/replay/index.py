"""The places in a recorded battle at which a viewer can stop."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from tactics.engine.history.events import EventKind
from tactics.engine.history.steps import Step
from tactics.files.review import review


class ReplayIndex:
    """Each list is of positions, in order. A position counts the steps played."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self.length = len(steps)
        self.review = review(steps)
        self.turn_starts: dict[int, int] = {}
        """The turn that begins at each such position."""
        seen = {1, self.length}
        for position, step in enumerate(steps, 1):
            for event in step.events:
                if event.kind is EventKind.TURN:
                    self.turn_starts[position] = event.amount
                if event.text:
                    seen.add(position)
        self.actions = sorted(seen)
        self.turns = sorted({1, *self.turn_starts, self.length})
        self.knockouts = sorted({moment.position for moment in self.review.knockouts})


def next_stop(stops: Sequence[int], position: int, by: int) -> int | None:
    """The first stop after `position` (`by` 1), or the last before it (-1)."""
    index = bisect_right(stops, position) if by > 0 else bisect_left(stops, position) - 1
    return stops[index] if 0 <= index < len(stops) else None


def column_of(position: int, length: int, width: int) -> int:
    """Where a position falls on a line `width` columns long."""
    return round((position - 1) * (width - 1) / max(length - 1, 1))


def position_at(column: int, length: int, width: int) -> int:
    return 1 + round(min(max(column, 0), width - 1) * (length - 1) / max(width - 1, 1))
