"""Writing an export in the format that its file's extension names."""

from collections.abc import Iterable
from pathlib import Path

from tactics.engine.errors import InputError
from tactics.engine.knowledge.record import KnownPlayback
from tactics.files.exports.asciicast import as_asciicast
from tactics.files.exports.document import Block
from tactics.files.exports.markup import as_bbcode, as_markdown, as_text
from tactics.files.exports.report import post, report
from tactics.files.saves.catalog import is_save
from tactics.files.saves.reading import SavedBattle
from tactics.files.text import write_text

FORMATS = ".md (Markdown), .bbcode (BBCode), .txt (plain text) or .cast (asciicast)"

_RECORDING = ".cast"
_MARKUPS = {".md": as_markdown, ".markdown": as_markdown, ".bbcode": as_bbcode, ".bb": as_bbcode, ".txt": as_text}


def document(saved: SavedBattle, viewer: str | None, turn: int | None = None) -> Iterable[Block]:
    playback = KnownPlayback(saved.playback(), viewer)
    return report(playback) if turn is None else post(playback, turn)


def export(
    saved: SavedBattle, path: Path, viewer: str | None, turn: int | None = None, *, overwrite: bool = False
) -> None:
    extension = path.suffix.lower()
    if extension == _RECORDING:
        text = as_asciicast(saved, viewer, turn)
    elif extension in _MARKUPS:
        text = _MARKUPS[extension](document(saved, viewer, turn))
    else:
        raise InputError(f"{path}: the name must end in {FORMATS}")
    if is_save(path):
        raise InputError(f"{path}: this is a save, which an export never replaces")
    write_text(path, text, overwrite=overwrite)
