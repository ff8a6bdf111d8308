"""The editor's forms for all that is not on the board, and its choices of map."""

import re
import secrets
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from textual.binding import Binding, BindingType

from tactics import shipped
from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form
from tactics.engine.forms.scenario import Setting
from tactics.engine.state.components import PLAYER
from tactics.engine.text.names import fold
from tactics.files.drafts import terrain
from tactics.files.drafts.document import Fields, entry, listed, with_entries
from tactics.files.drafts.units import room_near
from tactics.files.drafts.write_back import rewritten
from tactics.files.file_names import typed_path
from tactics.files.home import scenarios_folder
from tactics.files.importers import import_rows
from tactics.files.maps import SUFFIX, load_rows
from tactics.files.scenarios.reader import ScenarioFile
from tactics.skirmish.battlefield import battlefield
from tactics.skirmish.chance import chance_for
from tactics.skirmish.order import USUAL_SIZE
from tactics.ui.gm.editor.casting import Casting
from tactics.ui.gm.form.dialog import FormDialog
from tactics.ui.gm.form.shapes import part_of
from tactics.ui.gm.form.state import FormState
from tactics.ui.gm.form.wording import printable
from tactics.ui.gm.paths import AskPath
from tactics.ui.widgets.dialogs import Ask, choose
from tactics.ui.widgets.finder import find

_SETTINGS = (
    *("title", "briefing", "notes", "control", "ambushed", "ceiling"),
    *("diagonals", "turn_limit", "stall_limit", "spot_distance", "mission"),
)
_HELD_TURNS = 2


class Plotting(Casting):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("M", "map", "Map: generate, pick, import or resize"),
        Binding("S", "settings", "Title, briefing, who plays each side, ambush and limits"),
        Binding("O", "objectives", "Objectives"),
        Binding("E", "triggers", "Triggers and events"),
        Binding("R", "house_rules", "House rules"),
    ]

    def action_settings(self) -> None:
        fields = self.draft.document.fields
        # Keys that mean nothing are shown here, so that they can be taken out.
        written = {key: value for key, value in fields.items() if fold(key) not in ScenarioFile.model_fields}
        written |= {key: value for key, value in fields.items() if fold(key) in _SETTINGS}
        self._fill("Title and sides", _SETTINGS, written)

    def action_objectives(self) -> None:
        self._fill_list("Objectives", ("objectives", "zones") if self.draft.book.zone_kinds else ("objectives",))

    def action_triggers(self) -> None:
        self._fill_list("Triggers", ("triggers",))

    def action_house_rules(self) -> None:
        draft, written = self.draft, self.draft.get("house_rules")
        written = written if isinstance(written, dict) else {}

        def accept(house: Form) -> None:
            # An emptied table stays, since the comments under its header may be rules waiting to be switched on.
            if (rules := rewritten(written, house, house.read)) != draft.get("house_rules", {}):
                self.take(draft.with_fields(with_entries(draft.document.fields, house_rules=rules)), "the house rules")

        self.let_go()
        self.app.push_screen(FormDialog("House rules", FormState(draft.book.house_type, written), self.context, accept))

    def _fill_list(self, heading: str, keys: tuple[str, ...], new: Fields | None = None) -> None:
        written = {key: value for key, value in self.draft.document.fields.items() if fold(key) in keys}
        self._fill(heading, keys, written, new)

    def _fill(self, heading: str, keys: tuple[str, ...], written: Fields, new: Fields | None = None) -> None:
        """Open a form for some top-level keys. `new` is an item to add to the list that the first one holds."""
        draft, form = self.draft, part_of(Setting, *keys)

        def readable(fields: Fields) -> Fields:
            control = entry(fields, "control")
            named = isinstance(control, str | list)
            return with_entries(fields, control=dict.fromkeys(map(str, listed(control)), PLAYER)) if named else fields

        def accept(filled: Form) -> None:
            fields = rewritten(written, filled, lambda each: form.read(readable(each)))
            kept = {key: value for key, value in draft.document.fields.items() if key in fields or key not in written}
            self.take(draft.with_fields(kept | fields), f"the {heading.lower()}")

        self.let_go()
        state = FormState(form, readable(written))
        dialog = FormDialog(heading, state, self.context, accept)
        if new is not None:
            dialog.start_with(new)
        self.app.push_screen(dialog)

    def zone_marked(self, zone: str) -> None:
        def added(key: str, table: Fields) -> None:
            tables: dict[str, Any] = {key: [*self.draft.tables(key), table]}
            self.attempt(lambda: self.draft.changed(**tables), f"the zone {zone}")

        trigger = {"when": {"enters": zone}, "then": []}
        choices = {
            "Objective: reach it": partial(
                self._fill_list, "Objectives", ("objectives",), {"type": "reach", "zone": zone}
            ),
            "Objective: hold it": partial(
                self._fill_list, "Objectives", ("objectives",), {"type": "hold", "zone": zone, "turns": _HELD_TURNS}
            ),
            "Trigger: when it is entered": partial(self._fill_list, "Triggers", ("triggers",), trigger),
            **{
                f"Zone: {kind}": partial(added, "zones", {"kind": kind, "at": zone})
                for kind in self.draft.book.zone_kinds
            },
        }
        choose(self, zone, "", choices)

    # The map

    def action_map(self) -> None:
        self.let_go()
        choices = {
            "Generate a battlefield": self.action_generate,
            "Pick a ready-made map": self.action_pick_map,
            "Import another tool's map": self.action_import_map,
            "Resize": self.action_resize,
        }
        choose(self, "Map", "", choices)

    def _to_the_floor(self) -> None:
        """A new map must not leave the cursor, and with it the view, in solid rock."""
        with suppress(InputError):
            self.move_cursor(room_near(self.draft.grid, self.cursor, ()).cell)

    def action_generate(self) -> None:
        field = battlefield(USUAL_SIZE, chance_for(secrets.randbits(32)))
        if self.attempt(lambda: terrain.with_map(self.draft, tuple(field.rows)), "the new map"):
            self._to_the_floor()
            self.say(f"A map of {field.name}. M, Enter makes another.", "$muted")

    def action_pick_map(self) -> None:
        paths = [*sorted(scenarios_folder().glob(f"*{SUFFIX}")), *sorted(shipped.MAPS.rglob(f"*{SUFFIX}"))]

        def picked(place: int) -> None:
            if self.attempt(lambda: terrain.with_map(self.draft, load_rows(str(paths[place]))), "the new map"):
                self._to_the_floor()

        find(self, "Maps", [printable(path.stem) for path in paths], picked)

    def action_import_map(self) -> None:
        def load(typed: str) -> bool:
            path = typed_path(typed)
            self.take(terrain.with_map(self.draft, import_rows(path)), "the import")
            self._to_the_floor()
            return True

        text = "The path of a donjon or Watabou JSON file, or a Moving AI map:"
        self.app.push_screen(AskPath("Import a map", text, load))

    def action_resize(self) -> None:
        def resize(typed: str) -> bool:
            size = re.fullmatch(r"\s*0*([1-9][0-9]{0,8})\s*(?:[x×*, ]|by)\s*0*([1-9][0-9]{0,8})\s*", typed.lower())
            if size is None:
                raise InputError("type a width and a height, such as 30x20")
            self.take(terrain.resized(self.draft, int(size[1]), int(size[2])), "the resizing")
            return True

        grid = self.draft.grid
        text = "Width and height. The top left corner stays where it is."
        self.app.push_screen(Ask("Resize", text, resize, f"{grid.width}x{grid.height}"))
