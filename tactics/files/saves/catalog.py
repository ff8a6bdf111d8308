"""The saves that can be named without a path, the user's own and the shipped ones: finding, listing and tidying."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tactics import shipped
from tactics.engine.errors import InputError
from tactics.engine.text.control_characters import is_legible, legible
from tactics.engine.text.names import fold, unknown
from tactics.files.home import saves_folder
from tactics.files.saves.frames import MAGIC, FrameReader, after_preamble, read_bytes
from tactics.files.saves.locks import require_idle
from tactics.files.saves.packing import scrubbed, unpack
from tactics.files.saves.reading import MALFORMED
from tactics.files.saves.records import Standing, adapter
from tactics.files.scenarios.catalog import scenario_paths
from tactics.files.text import exists

EXTENSION = ".tactics"

_LONGEST_STEM = 50
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*]|^\.')
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


class SaveListing(NamedTuple):
    path: Path
    name: str
    title: str
    rules: str
    date: datetime
    """When it was last played."""
    standing: Standing
    shipped: bool
    fault: str = ""
    """Empty, "cut off", "damaged" or "unreadable"."""


def is_save(path: Path) -> bool:
    """Whether a file starts as a save does, whatever its name."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(len(MAGIC))
            return bool(start) and MAGIC.startswith(start)
    return False


def is_shipped(path: Path) -> bool:
    return path.resolve().parent == shipped.SAVES.resolve()


def save_paths() -> list[Path]:
    """The user's first."""
    return [path for folder in (saves_folder(), shipped.SAVES) for path in sorted(folder.glob(f"*{EXTENSION}"))]


def find_save(name: str) -> Path:
    """The file at this path, or the save of this name."""
    path = Path(name)
    if found := _named(name):
        return found
    if path.suffix or len(path.parts) != 1 or exists(path):
        return path
    raise InputError(unknown("save", name, [each.stem for each in save_paths()]))


def save_or_none(name: str) -> Path | None:
    """For a SCENARIO|SAVE argument: the save that it means, if it means one. A scenario's name comes first."""
    path = Path(name)
    if is_save(path):
        return path
    if path.suffix.lower() == EXTENSION:
        return find_save(name)
    if exists(path) or fold(name) in map(fold, scenario_paths()):
        return None
    return _named(name)


def fresh_paths(title: str) -> Iterator[Path]:
    """Names for a new save in the user's folder, best first. All are numbered, so none is a scenario's name."""
    words = "-".join(re.findall(r"[^\W_]+", title.casefold()))[:_LONGEST_STEM]
    stem = re.sub(r"-\d*$", "", words) or "battle"
    paths = (saves_folder() / f"{stem}-{number}{EXTENSION}" for number in itertools.count(1))
    return (path for path in paths if not exists(path))


def list_saves() -> list[SaveListing]:
    """The user's, newest first, and then the shipped ones. No rulebook is loaded and no step is decoded."""
    listings = [_listing(path) for path in save_paths() if path.is_file()]
    return sorted(listings, key=lambda each: (each.shipped, 0 if each.shipped else -each.date.timestamp()))


def rename_save(path: Path, name: str) -> Path:
    name = name.strip().removesuffix(EXTENSION)
    if not name or not is_legible(name) or _NOT_IN_A_NAME.search(name) or _DEVICES.fullmatch(name):
        raise InputError(f'"{name}" cannot name a file; leave out < > : " / \\ | ? * and a leading dot')
    target = path.with_name(name + EXTENSION)
    try:
        _require_own(path, "renamed")
        if target.exists() and not target.samefile(path):
            raise InputError(f'there is already a save called "{name}"')
        return path.rename(target)
    except OSError as error:
        raise InputError(f"{path}: cannot rename the save: {error.strerror}") from None


def delete_save(path: Path) -> None:
    try:
        _require_own(path, "deleted")
        path.unlink()
    except OSError as error:
        raise InputError(f"{path}: cannot delete the save: {error.strerror}") from None


def _require_own(path: Path, done: str) -> None:
    if is_shipped(path):
        raise InputError(f"{path.stem} ships with Tactics, and cannot be {done}")
    require_idle(path)


def _named(name: str) -> Path | None:
    path = Path(name)
    if exists(path) and not path.is_dir():
        return path
    known = save_paths()
    exact = [each for each in known if name in (each.stem, each.name)]
    return next(iter(exact or [each for each in known if fold(name) in (fold(each.stem), fold(each.name))]), None)


def _listing(path: Path) -> SaveListing:
    date, name = datetime.fromtimestamp(path.stat().st_mtime), legible(path.stem)
    listing = SaveListing(path, name, name, "", date, Standing(), is_shipped(path), "unreadable")
    with suppress(*MALFORMED, StopIteration):
        content, frames = read_bytes(path), FrameReader()
        records = frames.records(after_preamble(path, content))
        last = next(records)
        scenario = unpack(last)[2]["scenario"]
        title, rules = adapter(tuple[str, str]).validate_python(scrubbed([scenario["title"], scenario["rules"]]))
        listing = listing._replace(title=title, rules=rules, fault="damaged")
        with suppress(*MALFORMED):
            for record in records:
                last = record
            listing = listing._replace(fault="cut off" if frames.offset < len(content) else "")
        listing = listing._replace(standing=adapter(Standing).validate_python(scrubbed(unpack(last)[1])))
    return listing
