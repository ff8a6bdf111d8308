"""A character's height, as decimal feet or as feet and inches."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator

from tactics.authoring import MAX_NUMBER

_NUMBER = r"(\d{1,20}(?:\.\d{0,20})?|\.\d{1,20})"
_HEIGHT = re.compile(
    rf"""{_NUMBER} (?: \s* (?:['’′]|ft\.?|feet|foot) [\s,-]*
    (?: {_NUMBER} \s* (?:["”″]|''|’’|in\.?|inch|inches)? )? )?""",
    re.VERBOSE | re.IGNORECASE,
)
_INCHES_IN_A_FOOT = 12


def feet(height: str) -> Fraction:
    found = _HEIGHT.fullmatch(height)
    if found is None:
        raise ValueError("should be feet, such as 5.75, or feet and inches, such as 5'9\"")
    inches = Fraction(found[2] or 0)
    if inches >= _INCHES_IN_A_FOOT:
        raise ValueError(f"has {found[2]} inches, and a foot has only {_INCHES_IN_A_FOOT}")
    return Fraction(found[1]) + inches / _INCHES_IN_A_FOOT


def _as_written(value: object) -> str:
    height = " ".join(str(value).split())
    if feet(height) > MAX_NUMBER:
        raise ValueError(f"is over the limit of {MAX_NUMBER:,}")
    return height


# Kept as text, since 5'8" has no exact decimal.
Height = Annotated[str, BeforeValidator(_as_written)]
