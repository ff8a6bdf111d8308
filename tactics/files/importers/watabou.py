"""The JSON of Watabou's One Page Dungeon: rectangles of floor, around an origin at the entrance.

Its columns stand on the corners between cells, so they take up none. Its water is shallow, and becomes rough ground.
"""

from typing import Annotated

from pydantic import BaseModel, FailFast, Field, PositiveInt

from tactics.engine.board.terrain import DOOR, OPEN, ROUGH, WALL
from tactics.engine.forms.limits import MAX_MAP_SIDE, MAX_NUMBER
from tactics.files.maps import check_size

# Plain, portcullis, double, secret and barred. The other types are gaps, archways and stairs.
_CLOSED_DOORS = frozenset({1, 4, 5, 6, 7})


class _Cell(BaseModel):
    x: int = Field(ge=-MAX_NUMBER, le=MAX_NUMBER)
    y: int = Field(ge=-MAX_NUMBER, le=MAX_NUMBER)


class _Rectangle(_Cell):
    w: PositiveInt = Field(le=MAX_NUMBER)
    h: PositiveInt = Field(le=MAX_NUMBER)


class _Door(_Cell):
    type: int = 1


class _Dungeon(BaseModel):
    rects: Annotated[list[_Rectangle], FailFast(), Field(min_length=1, max_length=MAX_MAP_SIDE**2)]
    doors: Annotated[list[_Door], FailFast(), Field(max_length=MAX_MAP_SIDE**2)] = []
    water: Annotated[list[_Cell], FailFast(), Field(max_length=MAX_MAP_SIDE**2)] = []


def convert(document: object) -> tuple[str, ...]:
    dungeon = _Dungeon.model_validate(document)
    floors = {(rect.x, rect.y, rect.w, rect.h) for rect in dungeon.rects}
    floors |= {(door.x, door.y, 1, 1) for door in dungeon.doors}
    xs = _walled(min(x for x, _, _, _ in floors), max(x + w for x, _, w, _ in floors))
    ys = _walled(min(y for _, y, _, _ in floors), max(y + h for _, y, _, h in floors))
    check_size(len(xs), len(ys))
    rows = {y: [WALL] * len(xs) for y in ys}
    for x, top, width, height in floors:
        for y in range(top, top + height):
            rows[y][x - xs.start : x - xs.start + width] = [OPEN] * width
    for pool in dungeon.water:
        if pool.x in xs and pool.y in ys and rows[pool.y][pool.x - xs.start] == OPEN:
            rows[pool.y][pool.x - xs.start] = ROUGH
    for door in dungeon.doors:
        if door.type in _CLOSED_DOORS:
            rows[door.y][door.x - xs.start] = DOOR
    return tuple("".join(row) for row in rows.values())


def _walled(start: int, stop: int) -> range:
    """A span of floor with a wall at each end, if the largest map has room for them."""
    return range(start - 1, stop + 1) if stop - start + 2 <= MAX_MAP_SIDE else range(start, stop)
