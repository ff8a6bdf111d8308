"""How a unit looks: two characters in the smallest cell, and a card with its name, health and state in a large one."""

import unicodedata
from functools import lru_cache
from math import ceil

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from tactics.engine.text.names import without_the
from tactics.ui.board.picture import Layer, Token
from tactics.ui.board.washes import HARMS
from tactics.ui.look.palette import Palette, blend, side_mark

HELD, AFFECTED, GHOST, ENDANGERED, KNOCKOUT = "∞", "*", "◎", "×", "KO"

_LOWERED = str.maketrans("123456789", "₁₂₃₄₅₆₇₈₉")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺"
_LEVELS = "▁▂▃▄▅▆▇"
_NARROWEST_NAME, _SHORTEST_WORD = 4, 3

Line = tuple[Segment, ...]


def initials(glyph: str, name: str, side: int) -> str:
    """A unit's letter and its side's shape. A numbered copy is `W₂`, since a bare digit would pass for a building."""
    if not glyph.isdigit():
        return glyph + side_mark(side)
    letter = next((each.upper() for each in without_the(name) if each.isascii() and each.isalpha()), side_mark(side))
    return letter + glyph.translate(_LOWERED)


def trace(token: Token, width: int) -> str:
    """What is written on the ground for a unit that has fallen, was last seen there, or would end up there."""
    if token.beyond:
        short = initials(token.glyph, token.name, token.side)
        short = short if token.glyph.isdigit() and width > len(short) else short[0]
        return token.beyond + short if token.beyond == "◂" else short + token.beyond
    if token.name and width > _NARROWEST_NAME:
        name = _short_name(token, width - 1)
    else:
        name = initials(token.glyph, token.name, token.side)[0]
    return name + "†" if token.fallen else (GHOST if token.ghost else "?") + name


@lru_cache(maxsize=1024)
def paint_token(
    palette: Palette, token: Token, size: tuple[int, int], layers: tuple[Layer, ...], cursor: bool, spills: bool
) -> tuple[Line, ...]:
    """If it `spills`, its `overflow` is drawn in the next cell."""
    width, height = size
    struck = Layer.HIT in layers
    pointer = ("◂" if cursor else "*" if struck else "") if palette.colorless else ""
    title, body = _title_style(palette, token, layers, cursor), _body_style(palette, token)
    if width < _NARROWEST_NAME or height == 1 or not token.name:
        lines: list[Line] = [
            (Segment(_badge(token, width, height, "" if cursor and spills else pointer)[:width].ljust(width), title),)
        ]
        below = ""
    else:
        marks = "?" * token.hidden + _warning(token) + _peril(token) + pointer
        lines = [_edged(palette, Segment(centred(_short_name(token, width - len(marks)) + marks, width), title))]
        below = "" if token.outlook and token.outlook.change else _state(token)
    if height == 2 and below:
        lines.append(_health_bar(palette, token, _beside_health(token, below, width), width, body))
    elif height > 1:
        lines.append(_health_bar(palette, token, _health_words(token, width), width, body))
        lines += [_edged(palette, Segment(centred(text, width), body)) for text in _details(token, width, height - 2)]
    return tuple(lines)


def overflow(palette: Palette, token: Token, size: tuple[int, int], cursor: bool) -> str:
    """What a small cell has no room for: an altitude that a number or a mark displaced, and the cursor."""
    if size[0] >= _NARROWEST_NAME:
        return ""
    return (_badge(token, *size, "")[size[0] :] + "◂" * (cursor and palette.colorless))[:2]


def has_details(size: tuple[int, int]) -> bool:
    """Whether a card has lines under its health."""
    return size[1] > 2


def centred(text: str, width: int) -> str:
    return set_cell_size(" " * ((width - cell_len(text)) // 2) + text, width)


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−")


def without_emoji(text: str) -> str:
    """Terminals disagree on how wide those are, and one would shift the rest of its row off its cells."""
    kept = (each for each in text if each.isascii() or unicodedata.category(each)[0] in "LMNPZ")
    return " ".join("".join(kept).replace("\N{VARIATION SELECTOR-16}", "").split())


def _badge(token: Token, width: int, height: int, pointer: str) -> str:
    """The letter and then what matters most, which may be more than fits. A number is lowered, an altitude raised."""
    short = initials(token.glyph, token.name, token.side)
    letter, tail = short[0], short[1]
    number = tail * token.glyph.isdigit()
    raised = "" if token.altitude is None else _RAISED[min(token.altitude, len(_RAISED) - 1)]
    urgent = pointer or _warning(token) or HELD * token.held or _peril(token)
    hidden = "?" * token.hidden
    told = (urgent or hidden) + number + raised if width == 2 else number + (urgent or hidden) + raised
    mark = AFFECTED * bool(token.conditions and not token.held)
    if height == 1 and token.health and 0 < token.health[0] < token.health[1]:
        mark = _LEVELS[len(_LEVELS) * token.health[0] // token.health[1]]
    if len(told + mark) < width - 1 or not told:
        told = tail * (not number) + told
    return letter + told + mark * (len(told) < width - 1)


def _warning(token: Token) -> str:
    return "!" if token.outlook and token.outlook.friendly_fire else ""


def _peril(token: Token) -> str:
    return HARMS[-1].symbol if token.imperilled else ENDANGERED * token.endangered


def _short_name(token: Token, width: int) -> str:
    """A copy keeps its number, so `Wolf 2` becomes `Wol₂`. A whole word, such as `Oda`, beats a cut one."""
    name = without_emoji(token.name) or token.glyph
    if cell_len(name) <= width:
        return name
    if cell_len(name := without_the(name)) <= width:
        return name
    stem, _, number = name.rpartition(" ")
    if not (stem and number.isdecimal() and cell_len(number) < width):
        stem, number = name, ""
    number = number.translate(_LOWERED) if len(number) == 1 else number
    # The last column parts the card from its neighbor's.
    room = width - cell_len(number) - (width > _NARROWEST_NAME + 1 and cell_len(stem + number) != width)
    first, last = stem.split()[0], stem.split()[-1]
    whole = [word for word in (first, last) if _SHORTEST_WORD <= cell_len(word) <= room]
    return (whole[-1] if whole else set_cell_size(stem, room).rstrip()) + number


def _state(token: Token) -> str:
    return _height(token) + (HELD if token.held else AFFECTED * bool(token.conditions))


def _height(token: Token) -> str:
    return "" if token.altitude is None else f"↑{token.altitude}"


def _details(token: Token, width: int, count: int) -> list[str]:
    """The lines under the health: side, height and marks, and then conditions by name."""
    if not count:
        return []
    state, named = _state(token), [*map(without_emoji, token.conditions), *["hidden"] * token.hidden]
    first = f"{side_mark(token.side)} {state}".rstrip() if len(state) + 2 < width else side_mark(token.side) + state
    if count == 1 and token.conditions and token.altitude is None:
        first = (HELD if token.held else AFFECTED * (cell_len(named[0]) < width)) + named[0]
    notes = token.outlook.notes if token.outlook else ()
    return [_fitted(line, width) for line in (*notes, first, *named, *[""] * count)][:count]


def _fitted(text: str, width: int) -> str:
    if cell_len(text) > width and text.startswith(f"{KNOCKOUT} "):
        return text.replace(" ", "")[:width]
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def _health_words(token: Token, width: int) -> str:
    change, falls = (token.outlook.change, token.outlook.falls) if token.outlook else (0, False)
    if token.health is None:
        return signed(change) if change and len(signed(change)) <= width else "?"
    now, most = token.health
    if change or falls:
        after = KNOCKOUT if falls else now + change
        # In a narrow cell a bare arrow would join up with the neighbor's figure, so the caption alone has it.
        texts = f"{now}→{after}", *[f"→{after}"] * (width > _NARROWEST_NAME), *[KNOCKOUT] * falls
        if text := next((text for text in texts if len(text) <= width), ""):
            return text
    return next((text for text in (f"{now}/{most}", str(now)) if len(text) < width), "")


def _beside_health(token: Token, state: str, width: int) -> str:
    """If only one fits, a height or a hold matters more than the figure, and the bare mark of a condition less."""
    if token.health is None:
        return state
    if words := _health_words(token, width - len(state)):
        return words + state
    if len(tight := f"{token.health[0]}{state}") <= width:
        return tight
    return (state == AFFECTED and _health_words(token, width)) or state


def _health_bar(palette: Palette, token: Token, text: str, width: int, body: Style) -> Line:
    """`text` over a bar, which is full only if the unit is unhurt. What it stands to lose or gain is set apart."""
    text = centred(text, width)
    if token.health is None:
        return (Segment(text, body),)
    now, most = token.health
    after = now + token.outlook.change if token.outlook else now
    filled, changed = (_filled(each, most, width) for each in sorted((now, after)))
    # The least change still shows.
    filled -= filled == changed and now != after and filled > 0
    tone = "good" if 2 * now > most else "warning" if 4 * now > most or after < now else "bad"
    full = Style(color=palette.ink, bgcolor=getattr(palette, tone), reverse=palette.colorless)
    empty = Style(color=palette.text, bgcolor=palette.faint)
    at_stake = Style(color=palette.ink, bgcolor=palette.bad if after < now else palette.text, underline=True)
    parts = (Segment(text[:filled], full), Segment(text[filled:changed], at_stake), Segment(text[changed:], empty))
    return tuple(part for part in parts if part.text)


def _filled(health: int, most: int, width: int) -> int:
    return width if health >= most else min(ceil(width * max(health, 0) / max(most, 1)), width - 1)


def _edged(palette: Palette, line: Segment) -> Line:
    """A hairline in the last column, if it is free, parts the card from its neighbor's."""
    if not line.text.endswith(" ") or palette.colorless or line.style is None:
        return (line,)
    hairline = Segment("▕", Style(color=palette.background, bgcolor=line.style.bgcolor))
    return Segment(line.text[:-1], line.style), hairline


def _title_style(palette: Palette, token: Token, layers: tuple[Layer, ...], cursor: bool) -> Style:
    # The first side is a solid block even with no color; the others are underlined, slanted or both.
    style = Style(
        bold=True,
        reverse=palette.colorless and token.side % 2 == 0,
        underline=token.side % 4 in (1, 2),
        italic=token.side >= 2,
        strike=palette.colorless and token.outlook is not None and token.outlook.falls,
    )
    color = palette.side(token.side)
    if cursor:
        color = palette.accent
    elif Layer.HIT in layers or (token.outlook and token.outlook.falls):
        color = palette.bad
    elif token.active:
        color = blend(color, palette.text, 0.55)
    elif Layer.TARGET in layers or Layer.AREA in layers:
        color = blend(color, palette.bad, 0.45)
    if token.hidden and not cursor:
        return style + Style(color=color, bgcolor=palette.panel)
    return style + Style(color=palette.ink, bgcolor=color)


def _body_style(palette: Palette, token: Token) -> Style:
    back = blend(palette.background, palette.side(token.side), 0.2)
    return Style(color=palette.warning if token.held else palette.text, bgcolor=back, bold=token.held)
