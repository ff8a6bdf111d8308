"""A connected map that is the same from either side: it has half-turn symmetry."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tactics.engine.board.cells import Cell
from tactics.engine.board.terrain import CHASM, OPEN, WATER
from tactics.engine.dice.chance import Chance
from tactics.skirmish.canvas import Canvas, Shape
from tactics.skirmish.features import Feature, corner, crag, grove, hall, house, pit, pool, river, scree, thicket

_USUAL_SIZE = 4
_USUAL_WIDTH, _USUAL_HEIGHT = 24, 16
_GROWTH = 0.4
"""Each side of the map grows with the squads' size to this power, so that armies stand closer than patrols."""
_TRIES = 40


class Landscape(NamedTuple):
    name: str
    features: dict[Feature, int]
    """How many of each are in half of a map of the usual size, the largest first."""
    divide: str = ""
    """The terrain of a band that runs between the sides."""


LANDSCAPES = (
    Landscape("the Woods", {pool: 1, grove: 4, corner: 1, thicket: 4}),
    Landscape("the Old Town", {house: 6, scree: 1, thicket: 3}),
    Landscape("the Ruins", {hall: 1, corner: 4, grove: 1, thicket: 2}),
    Landscape("the Marsh", {pool: 3, grove: 1, corner: 1, scree: 1, thicket: 3}),
    Landscape("the Badlands", {pit: 2, crag: 3, scree: 3, thicket: 1}),
    Landscape("the River Meadows", {grove: 2, house: 1, corner: 1, thicket: 3}, WATER),
    Landscape("the Canal Quarter", {house: 4, corner: 1, thicket: 3}, WATER),
    Landscape("the Rift", {crag: 3, corner: 1, scree: 2, thicket: 2}, CHASM),
)


class Battlefield(NamedTuple):
    name: str
    rows: tuple[str, ...]
    west: list[Cell]
    east: list[Cell]


def battlefield(size: int, chance: Chance, among: Sequence[Landscape] = LANDSCAPES) -> Battlefield:
    """A map with starting cells for `size` units a side."""
    scale = max(1.0, size / _USUAL_SIZE) ** _GROWTH
    canvas = Canvas(2 * round(_USUAL_WIDTH * scale / 2), 2 * round(_USUAL_HEIGHT * scale / 2))
    landscape, west = chance.choice(among), list(muster(size, canvas.height))
    if landscape.divide:
        canvas.paint(river(canvas, chance, landscape.divide))
    canvas.paint(dict.fromkeys(west, OPEN))
    for feature, count in landscape.features.items():
        for _ in range(round(count * scale**2)):
            _place(canvas, feature(chance), chance)
    canvas.connect(west[0])
    return Battlefield(landscape.name, canvas.rows(), west, [canvas.opposite(cell) for cell in west])


def muster(size: int, height: int) -> Iterator[Cell]:
    """Loose files of units, two cells apart, facing east."""
    per_file = min(size, height // 3)
    for index in range(size):
        file, rank = divmod(index, per_file)
        yield 1 + 2 * file, height // 2 - per_file + 2 * rank + 1


def _place(canvas: Canvas, shape: Shape, chance: Chance) -> None:
    """Put it somewhere that has room, or else leave it out."""
    for _ in range(_TRIES):
        left, top = chance.between(1, canvas.width // 2), chance.between(0, canvas.height - 2)
        moved = {(left + x, top + y): symbol for (x, y), symbol in shape.items()}
        if canvas.has_room_for(moved):
            canvas.paint(moved)
            return
