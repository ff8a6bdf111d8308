"""The things that stand on a battlefield. Each is drawn near cell (0, 0), to be moved into place."""

from collections.abc import Callable

from tactics.engine.board.cells import COMPASS, Cell
from tactics.engine.board.terrain import CHASM, FOREST, OPEN, ROUGH, WATER
from tactics.engine.dice.chance import Chance
from tactics.skirmish.canvas import Canvas, Shape

Feature = Callable[[Chance], Shape]

_SIDES = COMPASS[:4]


def grove(chance: Chance) -> Shape:
    return dict.fromkeys(_blob(chance, chance.between(5, 10)), FOREST)


def thicket(chance: Chance) -> Shape:
    return dict.fromkeys(_blob(chance, chance.between(1, 3)), FOREST)


def scree(chance: Chance) -> Shape:
    return dict.fromkeys(_blob(chance, chance.between(3, 7)), ROUGH)


def pool(chance: Chance) -> Shape:
    """Water, with mud and reeds along parts of its shore."""
    water = _blob(chance, chance.between(4, 8))
    shore = {cell: chance.choice((ROUGH, ROUGH, FOREST)) for cell in chance.deal(_beside(water), 4)}
    return shore | dict.fromkeys(water, WATER)


def pit(chance: Chance) -> Shape:
    return dict.fromkeys(_blob(chance, chance.between(4, 8)), CHASM)


def crag(chance: Chance) -> Shape:
    """Rock that is highest in its middle."""
    cells, height = _blob(chance, chance.between(3, 7)), chance.between(2, 4)
    return dict.fromkeys(cells, str(height)) | {cells[0]: str(height + 2)}


def house(chance: Chance) -> Shape:
    wide, deep, height = chance.between(2, 4), chance.between(2, 3), chance.between(2, 5)
    return {(x, y): str(height) for x in range(wide) for y in range(deep)}


def corner(chance: Chance) -> Shape:
    """Two low walls that meet, with rubble between them."""
    dx, dy, height = chance.choice((-1, 1)), chance.choice((-1, 1)), str(chance.between(1, 2))
    across = {(dx * step, 0): height for step in range(chance.between(2, 4))}
    return across | {(0, dy * step): height for step in range(chance.between(2, 3))} | {(dx, dy): ROUGH}


def hall(chance: Chance) -> Shape:
    """A roofless building, with a breach in three of its walls."""
    right, bottom = chance.between(4, 5), chance.between(3, 4)
    cells = [(x, y) for x in range(right + 1) for y in range(bottom + 1)]
    walls = {(x, y): "2" if x in (0, right) or y in (0, bottom) else OPEN for x, y in cells}
    breaches = [(x, chance.between(1, bottom - 1)) for x in (0, right)]
    return walls | dict.fromkeys((*breaches, (chance.between(1, right - 1), chance.choice((0, bottom)))), ROUGH)


def river(canvas: Canvas, chance: Chance, symbol: str) -> Shape:
    """The upper half of a winding band between the sides, with a crossing in the middle and more along it."""
    shape: dict[Cell, str] = {}
    left, middle, lean = canvas.width // 2 - 1, canvas.height // 2 - 1, chance.choice((-1, 1))
    for distance in range(middle + 1):
        is_crossing = distance % 6 in (0, 5)
        if not is_crossing and distance % 6 != 1 and abs(left + lean - canvas.width // 2) < canvas.width // 5:
            left += chance.choice((0, lean, lean, -lean))
        shape |= {(left + dx, middle - distance): OPEN if is_crossing else symbol for dx in (0, 1)}
    return shape


def _blob(chance: Chance, size: int) -> list[Cell]:
    cells = [(0, 0)]
    while len(cells) < size:
        # A cell is listed once for each side that it shares, which keeps the blob round.
        cells.append(chance.choice(_beside(cells)))
    return cells


def _beside(cells: list[Cell]) -> list[Cell]:
    return [(x + dx, y + dy) for x, y in cells for dx, dy in _SIDES if (x + dx, y + dy) not in cells]
