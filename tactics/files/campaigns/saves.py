"""A campaign's save: a signature, a version, a checksum and one msgpack value. It is always written whole."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from tactics.engine.errors import InputError
from tactics.engine.forms.form import Count, Form
from tactics.engine.forms.limits import MAX_SAVE_BYTES
from tactics.files.saves.frames import read_bytes
from tactics.files.saves.packing import pack, sanitized, unpack
from tactics.files.saves.reading import MALFORMED
from tactics.files.text import write_bytes

VERSION = 1
MAGIC = b"\x89TACTCAM\r\n\x1a\n"
EXTENSION = ".campaign"

_CHECKSUM_AT = len(MAGIC) + 2
_VALUE_AT = _CHECKSUM_AT + 4


class Summary(Form):
    """What a list of campaigns shows. It is stored apart from the state, which a list then need not unpack."""

    kind: Literal["run", "story"]
    title: str
    rules: str
    mode: str
    seed: int
    progress: str
    """Where it stands or how it ended, in a few words."""
    won: bool | None
    """None until it is over."""
    battles: Count
    party: tuple[str, ...]
    tier: Count = 0
    combinations: tuple[str, ...] = ()


def is_campaign_save(path: Path) -> bool:
    """Whether a file starts as one does, whatever its name."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(MAGIC)) == MAGIC
    return False


def write_campaign(path: Path, summary: Summary, state: dict[str, Any]) -> None:
    """After an InputError, or if the program is killed, the file is as it was."""
    value = pack([summary.plain(), zlib.compress(pack(state))])
    write_bytes(path, MAGIC + VERSION.to_bytes(2) + zlib.crc32(value).to_bytes(4) + value, overwrite=True)


def read_summary(path: Path) -> Summary:
    return _read(path)[0]


def read_campaign(path: Path) -> tuple[Summary, Any]:
    summary, compressed = _read(path)
    try:
        return summary, sanitized(unpack(zlib.decompressobj().decompress(compressed, MAX_SAVE_BYTES)))
    except (*MALFORMED, zlib.error):
        raise damaged(path, "its state cannot be unpacked") from None


def damaged(path: Path, cause: str) -> InputError:
    return InputError(f"{path}: the campaign's save is damaged ({cause})")


def _read(path: Path) -> tuple[Summary, bytes]:
    content = read_bytes(path)
    if not MAGIC.startswith(content[: len(MAGIC)]):
        raise InputError(f"{path}: this is not the save of a Tactics campaign")
    if len(content) <= _VALUE_AT:
        raise damaged(path, "it is cut off" if content else "it is empty")
    if (version := int.from_bytes(content[len(MAGIC) : _CHECKSUM_AT])) > VERSION:
        raise InputError(f"{path}: the save is from a newer version of Tactics (format {version}, not {VERSION})")
    if not version or zlib.crc32(content[_VALUE_AT:]) != int.from_bytes(content[_CHECKSUM_AT:_VALUE_AT]):
        raise damaged(path, "it fails its checksum")
    try:
        summary, compressed = unpack(content[_VALUE_AT:])
        return Summary.read(sanitized(summary)), compressed
    except MALFORMED:
        raise damaged(path, "its summary has the wrong shape") from None
