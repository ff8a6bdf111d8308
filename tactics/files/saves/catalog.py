"""The saves that can be named without a path, the user's own and the shipped ones: finding, listing and tidying."""

import itertools
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tactics import shipped
from tactics.engine.errors import InputError
from tactics.engine.text.control_characters import legible
from tactics.files.file_names import file_called, file_name, find_file, slug, typed_destination
from tactics.files.home import saves_folder
from tactics.files.locks import WriteLock
from tactics.files.saves.frames import MAGIC, FrameReader, format_version, read_bytes
from tactics.files.saves.packing import sanitized, unpack
from tactics.files.saves.reading import MALFORMED
from tactics.files.saves.recent import mark_renamed, recent_saves
from tactics.files.saves.records import BattleStatus, adapter
from tactics.files.scenarios.catalog import scenario_paths
from tactics.files.text import exists

EXTENSION = ".tactics"


class SaveListing(NamedTuple):
    path: Path
    name: str
    title: str
    rules: str
    date: datetime
    """When it was last played."""
    progress: BattleStatus
    shipped: bool
    fault: str = ""
    """Empty, "cut off", "damaged" or "unreadable"."""
    seed: int | None = None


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
    """The user's folder's, then those that were played elsewhere, then the shipped ones."""
    own, examples = (sorted(folder.glob(f"*{EXTENSION}")) for folder in (saves_folder(), shipped.SAVES))
    return list(dict.fromkeys([*own, *filter(is_save, recent_saves()), *examples]))


def find_save(name: str) -> Path:
    """The file at this path, or the save of this name."""
    return find_file("save", name, save_paths())


def save_or_none(name: str) -> Path | None:
    """For a SCENARIO|SAVE argument: the save that it means, if it means one. A scenario's name comes first."""
    path = Path(name)
    if is_save(path):
        return path
    if path.suffix.lower() == EXTENSION:
        return find_save(name)
    if exists(path) or file_called(name, list(scenario_paths().values())):
        return None
    return file_called(name, save_paths())


def typed_save(typed: str) -> Path:
    """Where to save under a name or a path that the user typed."""
    return typed_destination(typed, saves_folder(), EXTENSION)


def fresh_paths(title: str, folder: Path) -> Iterator[Path]:
    """Names for a new save, best first. All are numbered, so none is a scenario's name."""
    stem = re.sub(r"-\d*$", "", slug(title)) or "battle"
    paths = (folder / f"{stem}-{number}{EXTENSION}" for number in itertools.count(1))
    return (path for path in paths if not exists(path))


def list_saves() -> list[SaveListing]:
    """The user's, the last played first, and then the shipped ones. No rulebook is loaded and no step is decoded."""
    places = {path: place for place, path in enumerate(recent_saves())}

    def order(save: SaveListing) -> tuple[float, ...]:
        by_date = () if save.shipped else (-save.date.timestamp(), -save.progress.turn)
        return save.shipped, places.get(save.path, len(places)), *by_date

    return sorted((_listing(path) for path in save_paths() if path.is_file()), key=order)


def save_to_continue(saves: Iterable[SaveListing]) -> SaveListing | None:
    """The unfinished battle that was played last. Of its copies and branches, only the last played counts."""
    latest: dict[object, SaveListing] = {}
    for save in saves:
        if not save.shipped and save.fault != "unreadable":
            latest.setdefault((save.title, save.rules, save.seed), save)
    return next((save for save in latest.values() if not save.progress.over), None)


def rename_save(path: Path, name: str) -> Path:
    target = path.with_name(file_name(name, EXTENSION))
    with _changing(path, "rename"):
        if target.exists() and not target.samefile(path):
            raise InputError(f'there is already a save called "{target.stem}"')
        path.rename(target)
    mark_renamed(path, target)
    return target


def delete_save(path: Path) -> None:
    with _changing(path, "delete"):
        path.unlink()


@contextmanager
def _changing(path: Path, verb: str) -> Iterator[None]:
    if is_shipped(path):
        raise InputError(f"{path.stem} ships with Tactics, and cannot be {verb}d")
    try:
        with WriteLock(path):
            yield
    except OSError as error:
        raise InputError(f"{path}: cannot {verb} the save: {error.strerror}") from None


def _listing(path: Path) -> SaveListing:
    date, name = datetime.fromtimestamp(path.stat().st_mtime), legible(path.stem)
    listing = SaveListing(path, name, name, "", date, BattleStatus(), is_shipped(path), "unreadable")
    with suppress(*MALFORMED, StopIteration):
        content = read_bytes(path)
        frames = FrameReader(format_version(path, content))
        records = frames.records(content[frames.offset :])
        last = next(records)
        battle = unpack(last)[2]
        stored = sanitized([battle["scenario"]["title"], battle["scenario"]["rules"], battle["seed"]])
        title, rules, seed = adapter(tuple[str, str, int]).validate_python(stored)
        listing = listing._replace(title=title, rules=rules, seed=seed, fault="damaged")
        with suppress(*MALFORMED):
            for record in records:
                last = record
            listing = listing._replace(fault="cut off" if frames.offset < len(content) else "")
        listing = listing._replace(progress=adapter(BattleStatus).validate_python(sanitized(unpack(last)[1])))
    return listing
