"""Saving the editor's draft, and leaving it."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from tactics.engine.errors import InputError
from tactics.engine.text.names import title_of
from tactics.files.drafts.draft_file import NEW_TITLE, WouldOverwrite, scenario_path
from tactics.files.home import scenarios_folder
from tactics.ui.gm.editor.plotting import Plotting
from tactics.ui.widgets.dialogs import Ask, Pick, ask, choose

Then = Callable[[], object] | None


class Filing(Plotting):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", "Save", key_display="Ctrl+S"),
        Binding("W", "save_as", "Save under another name"),
        Binding("q", "leave", "Leave"),
    ]

    _leaving: Pick | None = None

    def action_save(self, then: Then = None) -> None:
        if self.file.path is None:
            self.action_save_as(then)
        else:
            self._save(self.file.path, then)

    def action_save_as(self, then: Then = None) -> None:
        text = f"A name, to keep it in {scenarios_folder()}, or the path of a .toml file:"
        dialog = Ask("Save", text, scenario_path, self.file.fresh_name())

        def named(path: Path) -> None:
            # The menu lists scenarios by title, where one "New Encounter" would look like the next.
            if self.draft.title == NEW_TITLE:
                self.attempt(lambda: self.draft.changed(title=title_of(path.stem)), "the title")
            self._save(path, then)

        ask(self, dialog, named)

    def _save(self, path: Path, then: Then, *, overwrite: bool = False) -> None:
        try:
            self.file.save(path, overwrite=overwrite)
        except WouldOverwrite as error:
            choices = {
                "Save under another name": lambda: self.action_save_as(then),
                "Replace it": lambda: self._save(path, then, overwrite=True),
            }
            choose(self, "Save", f"{error}.", choices)
        except InputError as error:
            choose(self, "Not saved", f"{error}.", {"Save elsewhere": lambda: self.action_save_as(then)})
        else:
            self.redraw()
            self.say(f"Saved in {path}", "$good")
            if then is not None:
                then()

    def action_leave(self) -> None:
        def leave() -> None:
            self.call_later(self.app.leave, self)

        self.before_leaving(leave)

    def before_leaving(self, leave: Callable[[], None]) -> None:
        if not self.file.unsaved:
            leave()
        elif self._leaving not in self.app.screen_stack:
            doings: list[Callable[[], object]] = [lambda: self.action_save(leave), leave, lambda: None]
            text = f"{self.draft.title} has edits that are not saved."
            self._leaving = Pick("Leave?", ["Save and leave", "Leave without saving", "Stay"], text)
            ask(self, self._leaving, lambda place: doings[place]())
