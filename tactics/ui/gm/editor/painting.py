"""The editor's painting tools."""

from dataclasses import replace
from enum import Enum
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from tactics.engine.board.cells import Cell
from tactics.engine.board.terrain import FOREST, TERRAIN
from tactics.files.drafts import shapes, terrain
from tactics.ui.board.picture import Layer, Overlay, Picture
from tactics.ui.gm.editor import panels
from tactics.ui.gm.editor.canvas import Canvas
from tactics.ui.widgets.panel import key_hint

_KEY_NAMES = {
    ".": "full_stop",
    ",": "comma",
    "T": "T,t",
    "~": "tilde",
    "_": "underscore",
    "+": "plus",
    "#": "number_sign",
}


class Tool(Enum):
    """By its key."""

    BRUSH = "b"
    LINE = "i"
    RECTANGLE = "r"
    WALLS = "w"
    FILL = "f"
    ZONE = "o"


_SHAPES = {
    Tool.LINE: shapes.line,
    Tool.RECTANGLE: shapes.rectangle,
    Tool.WALLS: shapes.outline,
    Tool.ZONE: shapes.rectangle,
}
_USES = {
    Tool.BRUSH: "Brush: Space paints a cell, Enter starts a stroke",
    Tool.LINE: "Line",
    Tool.RECTANGLE: "Rectangle",
    Tool.WALLS: "Walls: the edge of a rectangle",
    Tool.FILL: "Fill",
    Tool.ZONE: "Zone: mark cells for an objective or a trigger",
}


class Painting(Canvas):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "full_stop", "terrain('.')", "Pick a terrain by its symbol", key_display=". , T ~ _ + # 1–9", show=False
        ),
        *(Binding(_KEY_NAMES.get(symbol, symbol), f"terrain({symbol!r})") for symbol in TERRAIN if symbol != "."),
        *(Binding(tool.value, f"tool({tool.value!r})", use) for tool, use in _USES.items()),
        Binding("space", "dab", "Use the tool; again to finish a shape", key_display="Space", show=False),
        Binding("enter", "confirm", "The same; on a unit, edit it", key_display="Enter", show=False),
        Binding("escape", "back", "Back out", key_display="Esc", show=False),
        Binding("greater_than_sign", "climb(1)", "Raise a building, or a flyer", key_display=">"),
        Binding("less_than_sign", "climb(-1)", "Lower it", key_display="<"),
    ]

    tool = Tool.BRUSH
    symbol = FOREST
    origin: Cell | None = None
    """Where the stroke or shape under way began."""
    _stroke: frozenset[Cell] = frozenset()

    def zone_marked(self, zone: str) -> None:
        raise NotImplementedError

    def action_terrain(self, symbol: str) -> None:
        self.symbol, self.message = symbol, Content()
        if self.tool is Tool.ZONE:
            self.tool = Tool.RECTANGLE
        self.redraw_cursor()

    def action_tool(self, key: str) -> None:
        self.let_go()
        self.tool, self.message = Tool(key), Content()
        self.redraw_cursor()

    def action_dab(self) -> None:
        if self.origin is None:
            self.begin()
            if self.tool is not Tool.BRUSH:
                return
        self.finish()

    def action_confirm(self) -> None:
        (self.begin if self.origin is None else self.finish)()

    def action_back(self) -> None:
        self.let_go()
        self.move_cursor(self.cursor)

    def action_climb(self, by: int) -> None:
        self.attempt(lambda: terrain.raised(self.draft, self.cursor, by), "a change of height")

    def let_go(self) -> bool:
        was, self.origin = self.origin, None
        return was is not None

    def begin(self) -> None:
        self.origin, self._stroke, self.message = self.cursor, frozenset([self.cursor]), Content()
        if self.tool is Tool.FILL:
            self.finish()
        else:
            self.redraw_cursor(follow=False)

    def finish(self) -> None:
        cells, self.origin = self._cells(), None
        if cells and self.tool is Tool.ZONE:
            self.redraw_cursor()
            self.zone_marked(shapes.zone_name(cells))
        elif cells:
            self.attempt(lambda: terrain.painted(self.draft, cells, self.symbol), f"the {self.tool.name.lower()}")

    def move_cursor(self, cell: Cell, *, follow: bool = True) -> None:
        if self.origin is not None and self.tool is Tool.BRUSH:
            self._stroke |= shapes.line(self.cursor, self.on_map(cell))
        super().move_cursor(cell, follow=follow)

    def _cells(self) -> frozenset[Cell]:
        if self.origin is None:
            return frozenset()
        if self.tool is Tool.FILL:
            return frozenset(shapes.region(self.draft.grid, self.cursor))
        return self._stroke if self.tool is Tool.BRUSH else frozenset(_SHAPES[self.tool](self.origin, self.cursor))

    def picture(self) -> Picture:
        picture, cells = super().picture(), self._cells()
        if not cells:
            return picture
        if self.tool is Tool.ZONE:
            return replace(picture, overlays=(*picture.overlays, Overlay(Layer.AREA, cells)))
        grid = picture.grid.changed(dict.fromkeys(cells, self.symbol))
        return replace(picture, grid=grid, overlays=(*picture.overlays, Overlay(Layer.RANGE, cells)))

    def toolbars(self) -> list[Content]:
        tools = (
            panels.button(each.value, each.name.lower(), f"tool({each.value!r})", each is self.tool) for each in Tool
        )
        height = Content.assemble(" ", key_hint("<", "lower", "climb(-1)"), " ", key_hint(">", "raise", "climb(1)"))
        return [panels.palette(self.symbol), Content("").join([Content.styled("Tool ", "$muted"), *tools, height])]

    def status(self) -> Content:
        what, name = panels.terrain_words(self.symbol), self.tool.name.lower()
        if self.origin is not None:
            span = shapes.zone_name(self._cells())
            text = f"marks {span}" if self.tool is Tool.ZONE else f"ends the {name}: {what}, {span}"
            return Content("  ").join([key_hint("Space", text, "dab"), key_hint("Esc", "cancels", "back")])
        if self.tool is Tool.BRUSH:
            return Content("  ").join(
                [key_hint("Space", f"paints {what}", "dab"), key_hint("Enter", "starts a stroke")]
            )
        texts = {Tool.FILL: f"fills with {what}", Tool.ZONE: "marks one corner of a zone"}
        return key_hint("Space", texts.get(self.tool, f"starts the {name} here: {what}"), "dab")
