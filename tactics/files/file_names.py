"""From what a user types, or a title, to a file's name that every system accepts."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from pathvalidate import sanitize_filename

from tactics.engine.errors import InputError
from tactics.engine.text.control_characters import is_legible
from tactics.engine.text.names import fold, unknown
from tactics.files.text import exists

# A file's name may have 255 bytes, and an extension, a number or a lock's marks are added to these.
_MOST_BYTES = 200
_LONGEST_SLUG = 50
# Devices on Windows that pathvalidate does not know of.
_CONSOLES = ("CONIN$", "CONOUT$")


def file_name(name: str, extension: str = "") -> str:
    """`name`, ending in `extension`, as near as a file can have it: "week 3/4" is "week 3-4", and "nul" is "nul_"."""
    if not is_legible(name):
        raise InputError("a name cannot hold a control character")
    if not (stem := _safe_stem(name, extension)):
        raise InputError("type a name that has a letter or a digit")
    return stem + extension


def find_file(kind: str, name: str, known: Sequence[Path]) -> Path:
    """The file at this path, or the known one of this name. A path to nothing is returned, so that reading says why."""
    path = Path(name)
    if exists(path) and not path.is_dir():
        return path
    if found := file_called(name, known):
        return found
    if path.suffix or len(path.parts) != 1 or exists(path):
        return path
    raise InputError(unknown(kind, name, [each.stem for each in known]))


def file_called(name: str, known: Sequence[Path]) -> Path | None:
    """By its name, with or without the extension; then by that in any spelling; then by what was typed to make it."""
    matches = [each for each in known if name in (each.stem, each.name)]
    matches += [each for each in known if fold(name) in (fold(each.stem), fold(each.name))]
    if not matches and is_legible(name) and not _is_in_a_folder(Path(name)):
        matches = [each for each in known if fold(_safe_stem(name, each.suffix)) == fold(each.stem)]
    return matches[0] if matches else None


def slug(title: str) -> str:
    """The title's words with hyphens between, to suggest as a name. Empty if it has none."""
    return _safe_stem("-".join(re.findall(r"[^\W_]+", title.casefold()))[:_LONGEST_SLUG], "")


def typed_path(typed: str) -> Path:
    """The path typed into a dialog."""
    typed = _unquoted(typed)
    if not typed or not is_legible(typed):
        raise InputError("type the path of a file")
    try:
        return Path(typed).expanduser()
    except RuntimeError:
        raise InputError(f"{typed}: there is no such home folder") from None


def typed_destination(typed: str, folder: Path, extension: str = "") -> Path:
    """The file to write for a name, which goes in `folder`, or for a path. With no `extension`, any typed one is kept.

    A slash alone makes no path, since "week 3/4" is a name. A path starts at a root, `~/`, `./` or `../`, or else
    leads through a folder that exists to a file with the extension.
    """
    typed = _unquoted(typed)
    path = Path(typed)
    extension = extension or path.suffix * path.suffix[1:].isalnum()
    is_complete = bool(extension) and typed.lower().endswith(extension.lower())
    if re.match(r"(~|\.\.?)[/\\]", typed) or path.root or (is_complete and _is_in_a_folder(path)):
        path = typed_path(typed)
        if not is_complete and os.path.isdir(path):  # noqa: PTH112 - Path's raises on a long name
            raise InputError(f"{path}: this is a folder; give a file's name")
        return path if is_complete else Path(f"{path}{extension}")
    return folder / file_name(typed, extension)


def _is_in_a_folder(path: Path) -> bool:
    return len(path.parts) > 1 and os.path.isdir(path.parent)  # noqa: PTH112 - Path's raises on a long name


def _unquoted(typed: str) -> str:
    """A file that is dragged in, or copied from a file manager, comes in quotes."""
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", typed.strip())


def _safe_stem(name: str, extension: str) -> str:
    name = re.sub(f"{re.escape(extension)}$", "", name.strip(), flags=re.IGNORECASE)
    name = re.sub(r"[?*]", "", name).replace('"', "'").replace(": ", " - ")
    # Windows ignores a space before a dot, and a dot at the start hides a file elsewhere.
    name = re.sub(r" +\.", ".", name).lstrip(". /\\").rstrip(". ")
    return name and sanitize_filename(name, "-", max_len=_MOST_BYTES, additional_reserved_names=_CONSOLES)
