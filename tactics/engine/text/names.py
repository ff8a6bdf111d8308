"""Matching names as people type them: case is ignored, and space, `-` and `_` are alike."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Self

from tactics.engine.errors import InputError

_SEPARATORS = re.compile(r"[\s_-]+")
_MOST_LISTED = 12


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The spelling by which two names are compared."""
    return _SEPARATORS.sub("_", unicodedata.normalize("NFKC", name).strip().casefold())


def title_of(key: str) -> str:
    """A roster's key or a file's stem as a name: "sky-lancer" is Sky Lancer. One with capitals is kept as typed."""
    return fold(key).replace("_", " ").title() if key == key.lower() else key


def without_the(name: str) -> str:
    """The part of a name from which to take an initial: "The Tenant" is Tenant."""
    return re.sub(r"(?i)^the +(?=[^\W\d])", "", name)


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is no known `what`, and suggest the nearest one."""
    spellings = {fold(each): each for each in known}
    if nearest := difflib.get_close_matches(fold(name[:80]), spellings, n=1):
        return f'unknown {what} "{name}"; did you mean "{spellings[nearest[0]]}"?'
    if 0 < len(spellings) <= _MOST_LISTED:
        return f'unknown {what} "{name}"; choose from {", ".join(spellings.values())}'
    return f'unknown {what} "{name}"'


def pick(what: str, name: str, known: Iterable[str]) -> str:
    """The known spelling of `name`."""
    spellings = list(known)
    for each in spellings:
        if fold(each) == fold(name):
            return each
    raise InputError(unknown(what, name, spellings))


def any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Whole names, the longest first, so that "Wolf 2" is not taken for "Wolf"."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")


class Named(StrEnum):
    """An enumeration whose values may be typed in any spelling that `fold` equates."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        return next((member for member in cls if fold(member) == fold(value)), None)
