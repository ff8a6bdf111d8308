import pytest

from tactics.ui.board.paint import Row, paint_row
from tactics.ui.board.picture import Layer
from tactics.ui.look.eight_bit import COARSE, nearest


@pytest.mark.parametrize("palette", COARSE.values(), ids=COARSE)
def test_in_256_colors_terrain_and_highlights_each_keep_a_hue_of_their_own(palette):
    layers = (Layer.REACH, Layer.DANGER, Layer.GOAL, Layer.AREA, Layer.ZONE)
    washes = tuple((layer, frozenset({x})) for x, layer in enumerate(layers))
    cells = paint_row(Row(0, 0, ".....T~", washes, (), (), None), palette)
    colors = {nearest(cell.style.bgcolor).get_truecolor() for cell in cells}
    assert len(colors) == len(cells)
    assert all(max(color) > min(color) for color in colors)
