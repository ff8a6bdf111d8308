"""Finding and reading map files: one character for each cell."""

import os
from collections import Counter
from pathlib import Path

from tactics.engine.board.cells import cell_name
from tactics.engine.board.terrain import FOREST, TERRAIN
from tactics.engine.errors import InputError, in_another_file, located
from tactics.engine.forms.limits import MAX_MAP_SIDE
from tactics.engine.text.names import fold, unknown
from tactics.files.home import scenarios_folder
from tactics.files.text import read_text, unix_newlines
from tactics.shipped import MAPS

SUFFIX = ".map"


def parse_rows(text: str) -> tuple[str, ...]:
    """The rows of a map, checked. Space around the map and around each row is ignored."""
    lines = unix_newlines(text).removeprefix("\ufeff").strip().split("\n")
    rows = tuple(line.strip().replace(FOREST.lower(), FOREST) for line in lines)
    if rows == ("",):
        raise InputError("the map is empty")
    if lines[0].startswith(("{", "type ")):
        raise InputError('this looks like another tool\'s map; convert it with "tactics map import"')
    check_size(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        if not row:
            raise InputError(f"row {y + 1} of the map is blank")
        if strays := set(row) - TERRAIN.keys():
            x = min(map(row.index, strays))
            raise InputError(
                f"unknown terrain {row[x]!r} at {cell_name((x, y))} (row {y + 1}, column {x + 1});"
                " a cell is one of . , T ~ _ + # or 1 to 9"
            )
    [(width, _)] = Counter(map(len, rows)).most_common(1)
    for y, row in enumerate(rows):
        if len(row) != width:
            usual = [len(each) for each in rows].index(width)
            raise InputError(f"row {y + 1} of the map is {len(row)} wide, but row {usual + 1} is {width} wide")
    return rows


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_MAP_SIDE:
        raise InputError(f"the map is {width}×{height} cells, over the limit of {MAX_MAP_SIDE}×{MAX_MAP_SIDE}")


def find_map(name: str, beside: Path | None = None) -> Path:
    """The map at a path, or of a name: in the folder `beside`, among the user's scenarios, or shipped."""
    folder = beside or Path()
    path = Path(os.path.expanduser(name.strip().replace("\\", "/")))  # noqa: PTH111 - Path's raises on "~nobody"
    try:
        # A folder of the same name must not hide a map.
        for spelling in (Path(name), path, Path(f"{path}{SUFFIX}")):
            if (found := _in_any_case(folder, spelling)) and not found.is_dir():
                return found
        if len(path.parts) > 1:
            # Reading it will say what is wrong with it.
            if (folder / path).is_dir():
                return folder / path
            raise InputError(f"{folder / path}: no such map file")
        known = [*_maps_in(folder, "*"), *_maps_in(scenarios_folder(), "*"), *_maps_in(MAPS, "**/*")]
    except OSError as error:
        raise InputError(f"{folder / path}: cannot read the map: {error.strerror}") from None
    for each in known:
        if fold(name) in (fold(each.stem), fold(each.name)):
            return each
    raise InputError(unknown("map", name, (each.stem for each in known)))


def load_rows(name: str, beside: Path | None = None) -> tuple[str, ...]:
    """Find, read and check a map."""
    path = find_map(name, beside)
    with in_another_file():
        text = read_text(path, "map")
        with located(path):
            return parse_rows(text)


def _maps_in(folder: Path, pattern: str) -> list[Path]:
    return sorted(path for path in folder.glob(pattern) if path.suffix.lower() == SUFFIX and path.is_file())


def _in_any_case(folder: Path, path: Path) -> Path | None:
    """Follow a path as Windows and macOS would, so that a scenario written there opens anywhere."""
    for part in path.parts:
        if (folder / part).exists():
            folder /= part
        elif folder.is_dir() and (alike := [each for each in folder.iterdir() if fold(each.name) == fold(part)]):
            folder = min(alike)
        else:
            return None
    return folder
