"""Plain data to and from msgpack. What comes back is safe to print."""

import math
from typing import Any

import msgpack

from tactics.engine.text.control_characters import CONTROL
from tactics.files.saves.frames import DamageError

_BIG_INTEGER = 1
_MAX_INTEGER_BYTES = 64
_MAX_ITEMS = 1 << 20
_HARMLESS = frozenset({int, bool, type(None)})


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(value, default=_from_big_integer, unicode_errors="replace")
    return packed


def unpack(packed: bytes) -> Any:
    """Raises ValueError for anything but one whole value."""
    return msgpack.unpackb(packed, ext_hook=_to_big_integer, max_array_len=_MAX_ITEMS, max_map_len=_MAX_ITEMS)


def sanitized(value: Any) -> Any:
    """`value`, which must be what JSON can hold, with a replacement mark for each control character."""
    kind = type(value)
    if kind is list:
        # Most items are harmless, and a call for each would slow the opening of a long save.
        return [
            item if type(item) in _HARMLESS or (type(item) is str and item.isprintable()) else sanitized(item)
            for item in value
        ]
    if kind is str:
        return value if value.isprintable() else CONTROL.sub("\ufffd", value)
    if kind is dict:
        return dict(zip(sanitized(list(value)), sanitized(list(value.values())), strict=True))
    if kind in _HARMLESS or (kind is float and math.isfinite(value)):
        return value
    raise DamageError("a record holds something that is neither text nor a number")


def _from_big_integer(value: object) -> msgpack.ExtType:
    if not isinstance(value, int):
        raise TypeError(f"a save cannot hold a {type(value).__name__}")
    return msgpack.ExtType(_BIG_INTEGER, value.to_bytes(value.bit_length() // 8 + 1, signed=True))


def _to_big_integer(code: int, content: bytes) -> int:
    if code != _BIG_INTEGER or len(content) > _MAX_INTEGER_BYTES:
        raise DamageError("a record holds an unknown extension type")
    return int.from_bytes(content, signed=True)
