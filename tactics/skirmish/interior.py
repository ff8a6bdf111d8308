"""A building's rooms and doors, the same from either side."""

from tactics.engine.board.terrain import DOOR, OPEN, ROUGH, WALL
from tactics.engine.dice.chance import Chance
from tactics.skirmish.battlefield import Battlefield, muster
from tactics.skirmish.canvas import Canvas

_WIDTH, _HEIGHT = 22, 14
_NAMES = ("the Keep", "the Undercroft", "the Warehouse", "the Archive")
_TRIES = 12


def interior(size: int, chance: Chance) -> Battlefield:
    """Each side starts in a room of its own, with three ways into a hall between them. It holds up to 8 a side."""
    canvas, west = Canvas(_WIDTH, _HEIGHT), list(muster(size, _HEIGHT))
    wall, partition = chance.between(5, 6), chance.between(3, 4)
    canvas.paint({(wall, y): WALL for y in range(_HEIGHT)})
    canvas.paint({(x, partition): WALL for x in range(wall, _WIDTH // 2)})
    ways = [(wall, chance.between(0, partition - 1)), (wall, chance.between(6, 8)), (wall, chance.between(10, 12))]
    ways.append((chance.between(wall + 2, _WIDTH // 2 - 2), partition))
    canvas.paint({cell: chance.choice((DOOR, DOOR, OPEN)) for cell in ways})
    for _ in range(_TRIES):
        clutter = {
            (chance.between(wall, _WIDTH // 2 - 2), chance.between(0, _HEIGHT - 1)): chance.choice((WALL, ROUGH))
        }
        if canvas.has_room_for(clutter):
            canvas.paint(clutter)
    return Battlefield(chance.choice(_NAMES), canvas.rows(), west, [canvas.opposite(cell) for cell in west])
