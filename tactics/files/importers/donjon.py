"""The JSON of donjon's dungeon generator: a grid of bit flags."""

from typing import Annotated, Any

from pydantic import BaseModel, FailFast

from tactics.engine.board.terrain import DOOR, OPEN, WALL
from tactics.engine.errors import InputError
from tactics.files.maps import check_size


class _Bits(BaseModel):
    """What each flag means. A file gives its own table; these are the generator's usual values."""

    room: int = 1 << 1
    corridor: int = 1 << 2
    arch: int = 1 << 16
    door: int = 1 << 17
    locked: int = 1 << 18
    trapped: int = 1 << 19
    secret: int = 1 << 20
    portcullis: int = 1 << 21
    stair_down: int = 1 << 22
    stair_up: int = 1 << 23


class _Dungeon(BaseModel):
    # Doors are read from the cells: the positions listed under `rooms` are shifted by the image's margin.
    cells: Annotated[list[Annotated[list[int], FailFast()]], FailFast()]
    cell_bit: _Bits = _Bits()


def convert(document: dict[str, Any]) -> tuple[str, ...]:
    # Measured first, since checking every cell of a huge one takes seconds.
    if isinstance(rows := document.get("cells"), list):
        check_size(max((len(row) for row in rows if isinstance(row, list)), default=0), len(rows))
    dungeon = _Dungeon.model_validate(document)
    cells, bits = dungeon.cells, dungeon.cell_bit
    for y, row in enumerate(cells):
        if len(row) != len(cells[0]):
            raise InputError(f"cells[{y}] is {len(row)} wide, but cells[0] is {len(cells[0])} wide")
    door = bits.door | bits.locked | bits.trapped | bits.secret | bits.portcullis
    floor = bits.room | bits.corridor | bits.arch | bits.stair_down | bits.stair_up
    if not any(cell & floor for row in cells for cell in row):
        raise InputError("cells: the dungeon has no rooms or corridors")
    return tuple("".join(DOOR if cell & door else OPEN if cell & floor else WALL for cell in row) for row in cells)
