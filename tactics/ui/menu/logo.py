"""The menu's artwork: the name in large letters, and a strip of a battle."""

from textual.content import Content

from tactics.engine.board.grid import Grid
from tactics.ui.board.picture import Layer, Overlay, Picture, Token

_SHORE = (
    "TT..33..........,~~~.......T..55...TTTT",
    "T...33....,......~~~.,........55.....TT",
    "T.......TT........~~~....22...........T",
    "TTT....TTT..,,....~~~....22..,.....TTTT",
)
SCENE = Picture(
    Grid(_SHORE),
    (Token((7, 1), "I", 0, 3), Token((4, 2), "B", 0), Token((23, 1), "W", 1, 4), Token((32, 2), "H", 1)),
    (Overlay(Layer.PATH, frozenset({(8, 1), (9, 1), (10, 0), (11, 0), (12, 0), (13, 0), (14, 1), (15, 1)})),),
)

_LETTERS = {
    "T": ("#####", ".#.", ".#.", ".#.", ".#."),
    "A": (".###.", "#...#", "#####", "#...#", "#...#"),
    "C": (".####", "#....", "#....", "#....", ".####"),
    "I": ("###", ".#.", ".#.", ".#.", "###"),
    "S": (".####", "#....", ".###.", "....#", "####."),
}
_SHADES = ("$primary-lighten-2", "$primary-lighten-1", "$primary", "$primary-darken-1", "$primary-darken-2")


def logo() -> list[Content]:
    """Each dot is two columns wide, like a cell of the board."""
    rows = (
        ".".join(_LETTERS[letter][row].center(len(_LETTERS[letter][0]), ".") for letter in "TACTICS")
        for row in range(len(_SHADES))
    )
    return [
        Content.styled(row.replace("#", "██").replace(".", "  "), shade)
        for row, shade in zip(rows, _SHADES, strict=True)
    ]
