"""Moving from unit to unit, and back and forth through the edits."""

from collections.abc import Callable

from tactics.engine.errors import InputError
from tactics.ui.gm.editor.tools.kinds import Tool
from tactics.ui.gm.editor.workspace import Workspace
from tactics.ui.widgets.commands import Shortcut


def _next_unit(work: Workspace, by: int) -> None:
    if stops := list(dict.fromkeys(piece.point.cell for piece in work.draft.pieces)):
        place = stops.index(work.cursor) + by if work.cursor in stops else min(by, 0)
        work.move_cursor(stops[place % len(stops)])


def _travel(work: Workspace, go: Callable[[], str], verb: str) -> None:
    """What is half done goes first."""
    if work.mode:
        work.set_mode(None)
        return
    try:
        work.say(f"{verb} {go()}.", "$muted")
    except InputError as error:
        work.say(f"{str(error).capitalize()}.")


TOOLS: tuple[Tool, ...] = (
    Shortcut("u ctrl+z", "undo", "Undo", lambda work: _travel(work, work.file.undo, "Undid")),
    Shortcut("U ctrl+y", "redo", "Redo", lambda work: _travel(work, work.file.redo, "Redid")),
    Shortcut("tab", "next unit", "Next unit", lambda work: _next_unit(work, 1), in_palette=False),
    Shortcut("shift+tab", "", "", lambda work: _next_unit(work, -1)),
)
