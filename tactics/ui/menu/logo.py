"""The game's name in large letters."""

from textual.content import Content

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
