"""Tools that replace or resize the whole map."""

import re
import secrets
from functools import partial

from tactics import shipped
from tactics.engine.board.areas import cells_by_distance
from tactics.engine.errors import InputError
from tactics.engine.text.wording import counted
from tactics.files.drafts import terrain
from tactics.files.file_names import typed_path
from tactics.files.home import scenarios_folder
from tactics.files.importers import import_map
from tactics.files.map_contents import contents
from tactics.files.maps import SUFFIX, Map, load_map
from tactics.skirmish.battlefield import battlefield
from tactics.skirmish.chance import chance_for
from tactics.skirmish.spec import USUAL_SIZE
from tactics.ui.gm.editor.tools.kinds import Tool
from tactics.ui.gm.editor.tools.pins import edit_map_notes
from tactics.ui.gm.editor.workspace import Workspace
from tactics.ui.gm.form.wording import printable
from tactics.ui.gm.paths import AskPath
from tactics.ui.widgets.commands import Shortcut
from tactics.ui.widgets.dialogs import Ask, choose
from tactics.ui.widgets.finder import find


def _to_the_floor(work: Workspace) -> None:
    """A new map must not leave the cursor, and with it the view, in solid rock, or the next unit on a roof."""
    work.set_mode(None)
    grid = work.draft.grid
    ground = (cell for cell in cells_by_distance(grid, work.cursor) if grid.surface(cell) == 0)
    work.move_cursor(next(ground, work.cursor))


def _generate(work: Workspace) -> None:
    field = battlefield(USUAL_SIZE, chance_for(secrets.randbits(32)))
    if work.attempt(lambda: terrain.with_map(work.draft, Map(tuple(field.rows))), "the new map"):
        _to_the_floor(work)
        work.say(f"A map of {field.name}. M, Enter makes another.", "$muted")


def _pick(work: Workspace) -> None:
    paths = [*sorted(scenarios_folder().glob(f"*{SUFFIX}")), *sorted(shipped.MAPS.rglob(f"*{SUFFIX}"))]

    def picked(place: int) -> None:
        if work.attempt(lambda: terrain.with_map(work.draft, load_map(str(paths[place]))), "the new map"):
            _to_the_floor(work)

    find(work.app, "Maps", [printable(path.stem) for path in paths], picked)


def _import(work: Workspace) -> None:
    def load(typed: str) -> bool:
        imported = import_map(typed_path(typed))
        work.take(terrain.with_import(work.draft, imported), "the import")
        work.move_cursor(imported.entrance or work.cursor)
        _to_the_floor(work)
        if found := contents(imported.map):
            work.say(f"It has {found}." + " Fog is on." * work.draft.fog, "$muted")
        return True

    text = "The path of a Universal VTT export, a donjon or Watabou JSON file, or a Moving AI map:"
    work.app.push_screen(AskPath("Import a map", text, load))


def _resize(work: Workspace) -> None:
    def resize(typed: str) -> bool:
        size = re.fullmatch(r"\s*0*([1-9][0-9]{0,8})\s*(?:[x×*, ]|by)\s*0*([1-9][0-9]{0,8})\s*", typed.lower())
        if size is None:
            raise InputError("type a width and a height, such as 30x20")
        pins = len(work.draft.pins)
        work.take(terrain.resized(work.draft, int(size[1]), int(size[2])), "the resizing")
        if lost := pins - len(work.draft.pins):
            work.say(f"That cut off {counted(lost, 'cell')} with a label or a note. u undoes it.")
        return True

    work.set_mode(None)
    grid, text = work.draft.grid, "Width and height. The top left corner stays where it is."
    work.app.push_screen(Ask("Resize", text, resize, f"{grid.width}x{grid.height}"))


def _menu(work: Workspace) -> None:
    work.set_mode(None)
    choose(work.app, "Map", "", {each.help: partial(each.effect, work) for each in _MENU})


_MENU: tuple[Shortcut[[Workspace]], ...] = (
    Shortcut("", "", "Generate a battlefield", _generate),
    Shortcut("", "", "Pick a ready-made map", _pick),
    Shortcut("", "", "Import a map from another tool", _import),
    Shortcut("", "", "Resize the map", _resize),
    Shortcut("", "", "Notes on the whole map", edit_map_notes),
)
TOOLS: tuple[Tool, ...] = (Shortcut("M", "map", "Map: generate, pick, import or resize", _menu), *_MENU)
