"""A whole map at a glance, shrunk to fit."""

from rich.segment import Segment
from rich.style import Style
from textual import getters
from textual.strip import Strip
from textual.widget import Widget

from tactics.engine.board.cells import Cell
from tactics.ui.app import TacticsApp
from tactics.ui.board.paint import Row, overview_color, paint_row
from tactics.ui.board.picture import Picture
from tactics.ui.look.palette import Palette


class Overview(Widget):
    """Draws the map as the board does if it fits, or else with half a character for each cell or block of them."""

    app = getters.app(TacticsApp)

    def __init__(self, picture: Picture | None = None) -> None:
        super().__init__()
        self.picture = picture

    def show(self, picture: Picture | None) -> None:
        self.picture = picture
        self.refresh()

    def render_line(self, y: int) -> Strip:
        (width, height), picture, palette = self.size, self.picture, self.app.palette
        segments: list[Segment] = []
        if picture and width and height:
            grid = picture.grid
            if 2 * grid.width <= width and grid.height <= height:
                segments = _whole(picture, y - (height - grid.height) // 2, palette)
            else:
                scale = max(-(-grid.width // width), -(-grid.height // (2 * height)))
                top = (y - (height - -(-grid.height // (2 * scale))) // 2) * 2 * scale
                segments = _shrunk(picture, top, scale, palette, plain=palette.colorless or self.app.settings.ascii)
        margin = Segment(" " * ((width - Segment.get_line_length(segments)) // 2), self.rich_style)
        return Strip([margin, *segments] if margin.text else segments).adjust_cell_length(width, self.rich_style)


def _whole(picture: Picture, y: int, palette: Palette) -> list[Segment]:
    if not 0 <= y < picture.grid.height:
        return []
    washes = tuple((each.layer, each.rows[y]) for each in picture.overlays if y in each.rows)
    tokens = tuple(token for token in picture.tokens if token.cell[1] == y)
    return paint_row(Row(y, 0, picture.grid.rows[y], washes, tokens, (), None), palette)


def _shrunk(picture: Picture, top: int, scale: int, palette: Palette, *, plain: bool) -> list[Segment]:
    """One line, for two rows of blocks. Without color or half blocks, it shows the map's own characters."""
    grid = picture.grid
    if not 0 <= top < grid.height:
        return []
    tokens = {(token.cell[0] // scale, token.cell[1] // scale): token for token in picture.tokens}

    def color(block: Cell) -> str:
        x, y = block[0] * scale, block[1] * scale
        if block in tokens or y >= grid.height:
            return palette.side(tokens[block].side) if block in tokens else palette.background
        return overview_color(
            palette, grid.rows[y][x], tuple(each.layer for each in picture.overlays if (x, y) in each.cells)
        )

    segments = []
    for x in range(-(-grid.width // scale)):
        upper, lower = (x, top // scale), (x, top // scale + 1)
        if not plain:
            segments.append(Segment("▀", Style(color=color(upper), bgcolor=color(lower))))
        elif token := tokens.get(upper) or tokens.get(lower):
            style = Style(color=palette.side(token.side), bold=True, reverse=token.side == 0, underline=token.side > 0)
            segments.append(Segment(token.glyph, style + Style(bgcolor=palette.background)))
        else:
            segments.append(Segment(grid.rows[top][x * scale], Style(color=palette.muted, bgcolor=color(upper))))
    return segments
