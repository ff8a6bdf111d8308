"""Every color on screen.

Text takes its colors from theme variables: `$good`, `$bad`, `$warning`, `$accent`, `$muted`, `$faint`, `$ink` (text on
a bright badge) and `side_color(n)`. The board reads the same palette directly.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from textual.content import Content
from textual.theme import Theme

# A shape goes with each side's color, so that color is never the only difference.
SIDE_MARKS = "●▲■◆★▼✚♠"


@dataclass(frozen=True, eq=False)
class Palette:
    name: str
    dark: bool
    background: str
    surface: str
    panel: str
    text: str
    muted: str
    faint: str
    ink: str
    accent: str
    good: str
    bad: str
    warning: str
    magic: str
    sides: tuple[str, ...]
    ground: dict[str, tuple[str, str]]
    """Ink and background by the map's character. `1` and `9` are the ends of the scale of buildings."""
    colorless: bool = False
    tints: dict[str, str] = field(default_factory=dict)
    """Backgrounds for highlights, by the name of their color, where there are too few colors to blend them."""

    def side(self, number: int) -> str:
        return self.sides[number % len(self.sides)]

    def theme(self) -> Theme:
        highlight = "bold reverse" if self.colorless else "bold"
        return Theme(
            name=self.name,
            dark=self.dark,
            primary=self.sides[0],
            secondary=self.magic,
            accent=self.accent,
            success=self.good,
            error=self.bad,
            warning=self.warning,
            foreground=self.text,
            background=self.background,
            surface=self.surface,
            panel=self.panel,
            variables={
                **{name: getattr(self, name) for name in ("muted", "faint", "ink", "good", "bad", "magic")},
                **{f"side-{number}": color for number, color in enumerate(self.sides)},
                "border": self.sides[0],
                "border-blurred": self.faint,
                "block-cursor-background": self.sides[0],
                "block-cursor-foreground": self.ink,
                "block-cursor-text-style": highlight,
                "block-cursor-blurred-text-style": highlight,
                "button-focus-text-style": highlight,
                "input-cursor-text-style": "reverse" if self.colorless else "none",
                "scrollbar": self.faint,
                "scrollbar-hover": self.muted,
                "scrollbar-active": self.accent,
                "scrollbar-background": self.surface,
            },
        )


# The sides follow Okabe and Ito's set for color-blind readers, blue against orange first.
DARK = Palette(
    name="dark",
    dark=True,
    background="#0e121a",
    surface="#141a25",
    panel="#1e2635",
    text="#dde3ee",
    muted="#8b97ad",
    faint="#3d485e",
    ink="#0b0e14",
    accent="#ffd866",
    good="#5fd7a7",
    bad="#ff6b7d",
    warning="#ffb454",
    magic="#c9a0ff",
    sides=("#5cb8ff", "#ff9a3c", "#e58fc4", "#3fcf9f", "#f0e442", "#b6a4ff", "#c8ccd4", "#d9b38c"),
    ground={
        ".": ("#3b4659", "#181f2b"),
        ",": ("#8f7c58", "#2a2820"),
        "T": ("#4fa565", "#162e22"),
        "~": ("#4684bd", "#122c4a"),
        "_": ("#242a38", "#050609"),
        "+": ("#f0c07a", "#54391c"),
        "#": ("#7a8397", "#7a8397"),
        "1": ("#69748b", "#2b3343"),
        "9": ("#b3bccf", "#636e88"),
    },
)

LIGHT = Palette(
    name="light",
    dark=False,
    background="#f7f5ef",
    surface="#efece3",
    panel="#e0dccf",
    text="#22272f",
    muted="#5f6673",
    faint="#b3b0a5",
    ink="#ffffff",
    accent="#8a5a00",
    good="#0b7a55",
    bad="#c22740",
    warning="#a85a00",
    magic="#7440c0",
    sides=("#0b66b5", "#c4500a", "#a63d84", "#007a5a", "#7d7200", "#5b48c2", "#4a505c", "#7d5429"),
    ground={
        ".": ("#b9b4a3", "#ede9dc"),
        ",": ("#94783f", "#e2d3ae"),
        "T": ("#2c7a3f", "#c2dfb8"),
        "~": ("#3b7fbd", "#b5d6ef"),
        "_": ("#55596a", "#30333d"),
        "+": ("#5c3a10", "#dcb277"),
        "#": ("#5d626e", "#5d626e"),
        "1": ("#7b7f88", "#d0cfcc"),
        "9": ("#454954", "#8c909b"),
    },
)

NO_COLOR = replace(DARK, name="no-color", colorless=True)

PALETTES = {palette.name: palette for palette in (DARK, LIGHT, NO_COLOR)}


def side_color(number: int) -> str:
    """The theme variable that holds a side's color."""
    return f"$side-{number % len(SIDE_MARKS)}"


def side_mark(number: int) -> str:
    return SIDE_MARKS[number % len(SIDE_MARKS)]


def side_label(sides: Sequence[str], side: str) -> Content:
    number = sides.index(side)
    return Content.styled(f"{side_mark(number)} {side}", f"bold {side_color(number)}")
