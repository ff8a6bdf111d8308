"""Moving from unit to unit, and back and forth through the edits."""

from collections.abc import Callable

from tactics.engine.errors import InputError
from tactics.ui.board.keys import tab_stop
from tactics.ui.gm.editor.tools.kinds import Tool
from tactics.ui.gm.editor.workspace import Workspace
from tactics.ui.widgets.commands import Shortcut


def _next_unit(work: Workspace, by: int) -> None:
    if stops := list(dict.fromkeys(piece.point.cell for piece in work.draft.pieces)):
        work.move_cursor(tab_stop(stops, work.cursor, by))


def _undo_or_redo(work: Workspace, go: Callable[[], str], verb: str) -> None:
    """With a shape or a move half done, it only cancels that."""
    if work.mode:
        work.set_mode(None)
        return
    try:
        work.say(f"{verb} {go()}.", "$muted")
    except InputError as error:
        work.say(f"{str(error).capitalize()}.")


TOOLS: tuple[Tool, ...] = (
    Shortcut("u ctrl+z", "undo", "Undo", lambda work: _undo_or_redo(work, work.file.undo, "Undid")),
    Shortcut("U ctrl+y", "redo", "Redo", lambda work: _undo_or_redo(work, work.file.redo, "Redid")),
    Shortcut("tab", "next unit", "Next unit", lambda work: _next_unit(work, 1), in_palette=False),
    Shortcut("shift+tab", "", "", lambda work: _next_unit(work, -1)),
)
