"""Reading the TOML files that people write."""

import re
import unicodedata
from typing import Any

import tomli

from tactics.engine.errors import InputError
from tactics.engine.forms.limits import MAX_NUMBER, OVER_THE_LIMIT

# Python can neither read nor print a number of thousands of digits.
_ENDLESS_NUMBER = re.compile(r"[=\[,]\s*[+-]?(?:0[xob][0-9a-fA-F_]{1000}|[0-9][0-9_]{1000})")


def parse_toml(text: str) -> dict[str, Any]:
    if number := _ENDLESS_NUMBER.search(text):
        line = text.count("\n", 0, number.end()) + 1
        raise InputError(f"line {line}: the number is {OVER_THE_LIMIT} {MAX_NUMBER:,}")
    try:
        return tomli.loads(text.removeprefix("\ufeff"))
    except tomli.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {error}{_lookalike(error.doc[error.pos : error.pos + 1])}") from None
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}") from None
    except RecursionError:
        raise InputError("not valid TOML: lists or tables are nested too deeply") from None


def _lookalike(character: str) -> str:
    """Text pasted from a forum or a word processor has spaces and quotes that only look like TOML's."""
    if character.isascii() or unicodedata.category(character) not in ("Zs", "Cf", "Pi", "Pf", "Pd"):
        return ""
    return f": that is a {unicodedata.name(character).lower()}; type it again as a plain character"
