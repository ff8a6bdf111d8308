"""Control characters, which must never get from a user's file to her terminal.

`str.isprintable` is no test for them: it also rejects no-break spaces, and the joiners in emoji and Persian.
"""

import re

# C0 and C1 but for tab and newline, line separators, and the overrides that reverse the text around them.
_CONTROLS = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069"
# A file's name can also hold these, the surrogates standing for bytes that are not UTF-8.
_NOT_IN_A_LINE = re.compile(f"[{_CONTROLS}\t\n\ud800-\udfff]")

CONTROL = re.compile(f"[{_CONTROLS}]")


def legible(text: str) -> str:
    """`text` as one line that is safe to print, with an escape such as `\\x1b` for each control character."""
    return _NOT_IN_A_LINE.sub(lambda found: ascii(found[0])[1:-1], text)


def is_legible(text: str) -> bool:
    return _NOT_IN_A_LINE.search(text) is None
