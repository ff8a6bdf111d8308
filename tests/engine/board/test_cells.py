import pytest

from tactics.engine.board.cells import Point, cell_name, parse_cell, parse_point, parse_zone, point_name, touching
from tactics.engine.errors import InputError


def test_cells_are_named_as_in_a_spreadsheet():
    assert [cell_name(cell) for cell in [(0, 0), (25, 1), (35, 35), (255, 255)]] == ["A1", "Z2", "AJ36", "IV256"]
    assert all(parse_cell(cell_name((x, x))) == (x, x) for x in range(256))


@pytest.mark.parametrize("text", ["C4^3", "c4^3", " C4 ^ 3 ", "Ｃ４＾３"])
def test_a_point_is_read_however_it_is_typed(text):
    assert parse_point(text) == Point(2, 3, 3)
    assert point_name(parse_point(text)) == "C4^3"


@pytest.mark.parametrize(
    "text", ["", "4C", "C", "C0", "C-1", "C4^", "C4^-1", "C4^100", "IW1", "A257", "A" + "9" * 5000]
)
def test_a_bad_point_is_refused(text):
    with pytest.raises(InputError):
        parse_point(text)


def test_a_cell_has_no_altitude():
    with pytest.raises(InputError, match="only the cell, C4"):
        parse_cell("C4^3")


def test_a_zone_lists_each_cell_once_whichever_corners_are_given():
    assert parse_zone("b2 : A1, A1 d4") == ((0, 0), (1, 0), (0, 1), (1, 1), (3, 3))


@pytest.mark.parametrize("text", ["", " , ", "A1:", "A1:B2:C3", "A1:ZZZ999999"])
def test_a_bad_zone_is_refused(text):
    with pytest.raises(InputError):
        parse_zone(text)


def test_touching_counts_height():
    assert touching(Point(0, 0), Point(1, 1, 1))
    assert not touching(Point(0, 0), Point(0, 1, 2))
