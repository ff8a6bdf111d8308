from dataclasses import replace
from itertools import combinations

from textual.screen import Screen

from tactics.engine.board.grid import Grid
from tactics.ui.app import TacticsApp
from tactics.ui.board.paint import Row, paint_row
from tactics.ui.board.picture import Layer, Overlay, Picture, Token
from tactics.ui.board.widget import Board
from tactics.ui.look.eight_bit import nearest
from tactics.ui.look.palette import DARK, LIGHT, NO_COLOR
from tests.ui.screens import lines, strips, text


class BoardScreen(Screen):
    def __init__(self, board):
        super().__init__()
        self.board = board

    def compose(self):
        yield self.board


class BoardApp(TacticsApp):
    def __init__(self, picture, **options):
        super().__init__(lambda: BoardScreen(self.board), **options)
        self.board = Board(picture)
        self.clicked = []

    def on_board_clicked(self, message):
        self.clicked.append(message.cell)


def field(side):
    return Picture(Grid(("." * side,) * side))


def colorless(token=None, layer=None):
    row = Row(0, 0, ".", ((layer, frozenset({0})),) if layer else (), (token,) if token else (), (), None)
    (segment,) = paint_row(row, NO_COLOR)
    return segment.text, segment.style.without_color


def test_sides_differ_with_no_color_on_the_ground_and_in_the_air():
    for altitude in (None, 3):
        looks = [colorless(Token((0, 0), "A", side, altitude)) for side in range(4)]
        assert all(one != other for one, other in combinations(looks, 2))


def test_every_highlight_shows_with_no_color():
    assert all(colorless(layer=layer)[0] != colorless()[0] for layer in Layer if layer is not Layer.EXPOSED)


async def test_the_view_follows_the_cursor_and_a_click_finds_its_cell():
    app = BoardApp(field(256))
    async with app.run_test(size=(80, 24)) as pilot:
        app.board.show(replace(field(256), cursor=(255, 255)), follow=(255, 255))
        await pilot.pause()
        assert lines(app)[0].rstrip().endswith("IV")
        assert lines(app)[-1].startswith("256") and lines(app)[-1].endswith("[]")
        await pilot.click(offset=(76, 22))
        assert app.clicked == [(254, 254)]


async def test_a_cursor_move_paints_only_the_lines_that_change(monkeypatch):
    app = BoardApp(replace(field(36), cursor=(5, 5)))
    async with app.run_test(size=(120, 42)) as pilot:
        await pilot.pause()
        painted = []
        monkeypatch.setattr("tactics.ui.board.widget.paint_row", lambda row, palette: painted.append(row.y) or [])
        app.board.show(replace(field(36), cursor=(5, 6)))
        await pilot.pause()
        assert sorted(painted) == [5, 6]


async def test_ascii_and_no_color_leave_neither_on_screen(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    picture = Picture(Grid((".,T~_+#5",)), (Token((0, 0), "A", 1),), (Overlay(Layer.PATH, frozenset({(1, 0)})),))
    app = BoardApp(picture, ascii=True)
    async with app.run_test() as pilot:
        await pilot.pause()
        assert "A^,*T ~~__+ ##5" in text(app)
        styles = [segment.style for strip in strips(app) for segment in strip if segment.style]
        assert all(style.color.is_default and style.bgcolor.is_default for style in styles)


def test_reach_shows_against_open_ground_with_256_colors():
    for palette in (DARK, LIGHT):
        rows = (Row(0, 0, ".", washes, (), (), None) for washes in ((), ((Layer.REACH, frozenset({0})),)))
        bare, reached = (nearest(paint_row(row, palette)[0].style.bgcolor) for row in rows)
        assert bare != reached and bare.number >= 232


async def test_only_the_outermost_rows_in_view_say_that_the_map_goes_on():
    app = BoardApp(field(60))
    async with app.run_test(size=(40, 12)) as pilot:
        for y in range(20, 30):
            app.board.show(field(60), follow=(0, y))
            await pilot.pause()
            assert [row for row, line in enumerate(lines(app)) if "▴" in line or "▾" in line] == [1, 11]
