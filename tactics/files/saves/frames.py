"""The outer layer of a save: a signature, then compressed records in frames with chained checksums."""

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

from tactics.engine.errors import InputError
from tactics.engine.forms.limits import MAX_SAVE_BYTES, MEGABYTE

VERSION = 2
MAGIC = b"\x89TACTICS\r\n\x1a\n"
PREAMBLE = MAGIC + VERSION.to_bytes(2)
MAX_RECORD_BYTES = 32 * MEGABYTE

_WORD = struct.Struct(">I")
_HEAD = struct.Struct(">II")
_RAW_DEFLATE = -zlib.MAX_WBITS


class DamageError(ValueError):
    """A record cannot be trusted, and so neither can any after it."""


def read_bytes(path: Path, offset: int = 0) -> bytes:
    try:
        if not path.is_file():
            raise InputError(f"{path}: this is not a save" if path.exists() else f"{path}: no such save")
        if path.stat().st_size > MAX_SAVE_BYTES:
            raise InputError(f"{path}: the save is over the limit of {MAX_SAVE_BYTES // MEGABYTE} MB")
        with path.open("rb") as file:
            file.seek(offset)
            return file.read()
    except OSError as error:
        raise InputError(f"{path}: cannot read the save: {error.strerror}") from None


def format_version(path: Path, content: bytes) -> int:
    """Raises InputError unless `content` starts as a save that can be read."""
    if len(content) < len(PREAMBLE) and PREAMBLE.startswith(content):
        raise InputError(
            f"{path}: the save is cut off before its scenario" if content else f"{path}: the file is empty"
        )
    if not content.startswith(MAGIC):
        raise InputError(f"{path}: this is not a Tactics save")
    version = int.from_bytes(content[len(MAGIC) : len(PREAMBLE)])
    if version > VERSION:
        raise InputError(f"{path}: the save is from a newer version of Tactics (format {version}, not {VERSION})")
    if version < 1:
        raise InputError(f"{path}: the save's format version is damaged")
    return version


class FrameReader:
    """Takes a save's frames in order, in one piece or as the file grows."""

    def __init__(self, version: int = VERSION) -> None:
        self.version = version
        self.offset = len(PREAMBLE)
        """Where in the file the next frame starts."""
        self.checksum = zlib.crc32(MAGIC + version.to_bytes(2))
        self.unpacked = 0
        self._inflater = zlib.decompressobj(_RAW_DEFLATE)

    @property
    def last_checksum(self) -> bytes:
        """The bytes that end the last frame read."""
        return _WORD.pack(self.checksum)

    def records(self, content: bytes) -> Iterator[bytes]:
        """The records in `content`, which starts at `offset`. It stops quietly at a frame that is not all there."""
        start = 0
        while len(content) - start >= _HEAD.size:
            length, length_check = _HEAD.unpack_from(content, start)
            # The length has a check of its own, or damage to it would pass for a torn tail and be cut off.
            if not length or length_check != zlib.crc32(content[start : start + _WORD.size], self.checksum):
                if content.count(0, start) == len(content) - start:
                    return
                raise DamageError("a record's length fails its checksum")
            end = start + _HEAD.size + length
            if end + _WORD.size > len(content):
                return
            body = content[start + _HEAD.size : end]
            checksum = zlib.crc32(body, length_check)
            if checksum != _WORD.unpack_from(content, end)[0]:
                raise DamageError("a record fails its checksum")
            yield self._inflate(body)
            self.offset, self.checksum = self.offset + end + _WORD.size - start, checksum
            start = end + _WORD.size

    def _inflate(self, body: bytes) -> bytes:
        try:
            record = self._inflater.decompress(body, MAX_RECORD_BYTES + 1)
        except zlib.error:
            raise DamageError("a record cannot be decompressed") from None
        self.unpacked += len(record)
        _check_size(len(record), self.unpacked)
        return record


class FrameWriter:
    """Frames records for a new save, or for the end of one that has been read."""

    def __init__(self, after: FrameReader | None = None) -> None:
        after = after or FrameReader()
        self._checksum, self._unpacked = after.checksum, after.unpacked
        # Every frame ends on a byte boundary, so a fresh compressor can carry on an earlier one's stream.
        self._deflater = zlib.compressobj(wbits=_RAW_DEFLATE)

    def frame(self, record: bytes) -> bytes:
        self._unpacked += len(record)
        _check_size(len(record), self._unpacked)
        body = self._deflater.compress(record) + self._deflater.flush(zlib.Z_SYNC_FLUSH)
        length_check = zlib.crc32(_WORD.pack(len(body)), self._checksum)
        self._checksum = zlib.crc32(body, length_check)
        return _HEAD.pack(len(body), length_check) + body + _WORD.pack(self._checksum)


def _check_size(record: int, total: int) -> None:
    if record > MAX_RECORD_BYTES:
        raise DamageError(f"a record is over the limit of {MAX_RECORD_BYTES // MEGABYTE} MB")
    if total > MAX_SAVE_BYTES:
        raise DamageError(f"the records are over the limit of {MAX_SAVE_BYTES // MEGABYTE} MB")
