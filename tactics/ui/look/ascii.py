"""Turns the whole screen to ASCII on its way out, so that no widget needs a second set of symbols."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_LOOKALIKES = {
    "-": "─━═╌▔−–—╴╶╸╺",
    "|": "│┃║▏▕▎▊▌▐",
    "+": "┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝✚±",
    "#": "█▉▇▆▓▒░■▀┏┓┗┛┣┫┳┻╋╹╻▪",
    "=": "▅▄",
    "_": "▁▂▃",
    ".": "·…┈",
    ",": "∴",
    "~": "≈",
    "T": "♣",
    "@": "●",
    "o": "○∘◦◎□┅┇",
    "^": "▲↑▴",
    "v": "▼↓▾",
    ">": "▸▶→›»≥",
    "<": "◂◀←‹«≤↵",
    "%": "◆",
    "&": "♠∞",
    "x": "×✕†",
    "/": "÷╱",
    "\\": "╲",
    "'": "‘’▫",
    "`": "˙",
    "[": "▛▙",
    "]": "▜▟",
    '"': "“”¶§",
    "X": "‼╳",
}
_TABLE = {symbol: plain for plain, symbols in _LOOKALIKES.items() for symbol in symbols}
# A unit's letter with a digit after it would read as an altitude, so the second Wolf is `Wb`.
_TABLE |= dict(zip("₁₂₃₄₅₆₇₈₉", "abcdefghi", strict=True))
_TABLE |= dict(zip("¹²³⁴⁵⁶⁷⁸⁹⁺", "123456789+", strict=True))


def _plain(character: str) -> str:
    # Letters are kept: they spell someone's name.
    if character.isascii() or unicodedata.category(character)[0] in "LM":
        return character
    return _TABLE.get(character) or "*" * cell_len(character)


@lru_cache(maxsize=4096)
def to_ascii(text: str) -> str:
    """`text` with ASCII in place of each symbol, at the same width."""
    plain = "".join(map(_plain, text))
    return plain if cell_len(plain) == cell_len(text) else "*" * cell_len(text)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each if each.text.isascii() else Segment(to_ascii(each.text), each.style) for each in segments]
