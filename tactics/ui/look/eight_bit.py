"""Colors for a terminal that has only 256."""

import math
from functools import lru_cache, partial

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

# The first 16 are left out, since every terminal has its own idea of them.
_FIXED = {color.get_truecolor(): color for color in map(RichColor.from_ansi, range(16, 256))}


@lru_cache(maxsize=1024)
def nearest(color: RichColor | None) -> RichColor | None:
    """Rich's own rounding turns a dark tint into a saturated color. This one may pick a gray."""
    if color is None or (wanted := color.triplet) is None:
        return color
    return _FIXED[min(_FIXED, key=partial(math.dist, wanted))]


@lru_cache(maxsize=4096)
def _rounded(style: Style) -> Style:
    return style + Style.from_color(nearest(style.color), nearest(style.bgcolor))


class EightBitFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _rounded(style)) for text, style, _ in segments]
