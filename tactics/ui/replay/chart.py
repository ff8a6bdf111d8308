"""Each side's strength over a battle, as text."""

from collections.abc import Mapping, Sequence

from textual.content import Content

from tactics.engine.text.wording import percent
from tactics.ui.look.palette import side_color, side_label
from tactics.ui.replay.index import column_of, position_at

_HEIGHTS = " ▁▂▃▄▅▆▇█"
_EIGHTHS = len(_HEIGHTS) - 1
_LONGEST_LABEL = 10


def strength_chart(
    strength: Mapping[str, Sequence[float]], sides: Sequence[str], width: int, rows: int, position: int | None = None
) -> list[Content]:
    """`rows` lines a side. What comes after `position` is drawn faintly."""
    labels = {side: side_label(sides, side).truncate(_LONGEST_LABEL, ellipsis=True) for side in strength}
    margin = max((label.cell_length for label in labels.values()), default=0) + 1
    columns = max(width - margin - 5, 1)
    lines = []
    for side, series in strength.items():
        now = position or len(series)
        played = column_of(now, len(series), columns) + 1 if now < len(series) else columns
        values = [series[position_at(column, len(series), columns) - 1] for column in range(columns)]
        # A sliver of the top row stays empty, so that two sides' areas never run together.
        heights = [max(round(value * (rows * _EIGHTHS - 2)), value > 0) for value in values]
        for row in reversed(range(rows)):
            blocks = "".join(_HEIGHTS[min(max(height - row * _EIGHTHS, 0), _EIGHTHS)] for height in heights)
            area = Content.assemble((blocks[:played], side_color(sides.index(side))), (blocks[played:], "$faint"))
            label, figure = (Content(), "") if row else (labels[side], percent(series[now - 1]))
            lines.append(Content.assemble(label, " " * (margin - label.cell_length), area, f"{figure:>5}"))
    return lines
