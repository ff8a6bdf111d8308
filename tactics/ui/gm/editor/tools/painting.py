"""Tools that paint terrain, mark zones and change heights."""

from collections.abc import Sequence
from itertools import pairwise

from tactics.engine.board.cells import Cell
from tactics.engine.board.grid import Grid
from tactics.files.drafts import shapes, terrain, units
from tactics.ui.gm.editor.tools.forms import use_zone
from tactics.ui.gm.editor.tools.kinds import Gesture, MapTool, Tool
from tactics.ui.gm.editor.workspace import Workspace
from tactics.ui.widgets.commands import Shortcut


def _freehand(grid: Grid, path: Sequence[Cell]) -> set[Cell]:
    """A quick mouse skips cells, so each is joined to the last."""
    return {path[0]}.union(*(shapes.line(*step) for step in pairwise(path)))


def _rectangle(grid: Grid, path: Sequence[Cell]) -> set[Cell]:
    return shapes.rectangle(path[0], path[-1])


def _climb(work: Workspace, by: int) -> None:
    if (piece := work.piece) and piece.flies:
        point = piece.point._replace(z=max(piece.point.z + by, 0))
        work.attempt(lambda: units.moved(work.draft, piece, point), f"{piece.name}'s change of altitude")
    else:
        work.attempt(lambda: terrain.raised(work.draft, work.cursor, by), "a change of height")


TOOLS: tuple[Tool, ...] = (
    MapTool(
        "b",
        "brush",
        "Brush: Space paints a cell, Enter starts a stroke",
        _freehand,
        gesture=Gesture.FREEHAND,
        prompt="paints {terrain}",
    ),
    MapTool("i", "line", "Line", lambda grid, path: shapes.line(path[0], path[-1])),
    MapTool("r", "rectangle", "Rectangle", _rectangle),
    MapTool("w", "walls", "Walls: the edge of a rectangle", lambda grid, path: shapes.outline(path[0], path[-1])),
    MapTool(
        "f",
        "fill",
        "Fill",
        lambda grid, path: shapes.region(grid, path[0]),
        gesture=Gesture.POINT,
        prompt="fills with {terrain}",
    ),
    MapTool(
        "o",
        "zone",
        "Zone: mark cells for an objective or a trigger",
        _rectangle,
        lambda work, stroke: use_zone(work, shapes.zone_name(stroke.cells)),
        prompt="marks one corner of a zone",
    ),
    Shortcut(">", "raise", "Raise a building, or a flyer", lambda work: _climb(work, 1)),
    Shortcut("<", "lower", "Lower a building, or a flyer", lambda work: _climb(work, -1)),
)
