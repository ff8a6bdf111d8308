"""The data by which a book describes a unit and the board to any screen."""

from typing import NamedTuple

from tactics.engine.board.cells import Cell, Point


class Gauge(NamedTuple):
    label: str
    now: int
    most: int
    known: bool = True
    """If False, the numbers are a guess and must not be shown."""
    pips: bool = False
    """Draw one dot a point, as for actions, if there is room."""
    boxes: tuple[str, ...] = ()
    """Draw these boxes in place of a bar; an empty string is an unchecked box."""


class Fact(NamedTuple):
    """One line of a sheet."""

    label: str
    value: str
    section: str = ""


class Mark(NamedTuple):
    """Something on the board that is no unit: a spell about to land, a field, a shot in flight."""

    label: str
    cells: tuple[Cell, ...]
    glyph: str = "!"
    """One ASCII character."""
    owner: int = 0
    danger: float = 0.0
    """What staying inside costs a unit, on the scale of `Idea.worth`."""
    spares: str = ""
    """A side that it does not harm."""
    altitudes: tuple[int, int] | None = None
    """The lowest and highest that it reaches; None for all."""
    strikes_with: str = ""
    """If only a step inside it does harm: the attack that its owner then makes."""

    def covers(self, point: Point) -> bool:
        heights = self.altitudes
        return point[:2] in self.cells and (heights is None or heights[0] <= point.z <= heights[1])


def altitudes_within(centre: Point, radius: int) -> tuple[int, int]:
    """The `altitudes` of a mark that is a sphere."""
    return max(0, centre.z - radius), centre.z + radius
