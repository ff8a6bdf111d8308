"""Everything that the board can show, as one frozen value that knows nothing of a battle."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from tactics.engine.board.cells import Cell
from tactics.engine.board.grid import Grid


class Layer(Enum):
    """What a set of highlighted cells means."""

    GOAL = auto()
    ZONE = auto()
    RANGE = auto()
    FAR_REACH = auto()
    REACH = auto()
    THREAT = auto()
    EXPOSED = auto()
    """Threatened, shown lightly enough to go over other layers. With no color, only its edge shows, as RISK."""
    RISK = auto()
    DANGER = auto()
    AREA = auto()
    TARGET = auto()
    PATH = auto()
    HIT = auto()


class Tone(Enum):
    """The color of a sprite, by its name in the palette."""

    PLAIN = "text"
    ACCENT = "accent"
    GOOD = "good"
    BAD = "bad"
    MAGIC = "magic"


@dataclass(frozen=True)
class Token:
    cell: Cell
    glyph: str
    side: int
    altitude: int | None = None
    """In the air or on a roof; None on the ground."""
    fallen: bool = False
    active: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Overlay:
    """Highlighted cells. Keep one and show it again while it holds: its rows are worked out once."""

    layer: Layer
    cells: frozenset[Cell]

    @cached_property
    def rows(self) -> dict[int, frozenset[int]]:
        rows: dict[int, set[int]] = {}
        for x, y in self.cells:
            rows.setdefault(y, set()).add(x)
        return {y: frozenset(columns) for y, columns in rows.items()}


@dataclass(frozen=True)
class Sprite:
    """Narrow characters drawn over the board from a cell rightwards: a shot, or a floating number."""

    cell: Cell
    text: str
    tone: Tone = Tone.ACCENT
    solid: bool = False
    """A solid sprite has a background of its own, and covers units."""


@dataclass(frozen=True)
class Picture:
    grid: Grid
    tokens: tuple[Token, ...] = ()
    overlays: tuple[Overlay, ...] = ()
    """Later ones are drawn over earlier ones."""
    sprites: tuple[Sprite, ...] = ()
    cursor: Cell | None = None
