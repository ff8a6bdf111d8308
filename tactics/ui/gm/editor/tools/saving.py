"""Saving the draft, and what becomes of edits that are not saved."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tactics.engine.errors import InputError
from tactics.engine.text.names import title_of
from tactics.files.drafts.draft_file import NEW_TITLE, WouldOverwrite, scenario_path
from tactics.files.drafts.recovery import Abandoned
from tactics.files.home import scenarios_folder
from tactics.ui.gm.editor.tools.kinds import Tool
from tactics.ui.gm.editor.workspace import Workspace
from tactics.ui.widgets.commands import Shortcut
from tactics.ui.widgets.dialogs import Ask, ask, ask_before_leaving, choose

Then = Callable[[], object] | None


def _save(work: Workspace, then: Then = None) -> None:
    if work.file.path is None:
        _save_as(work, then)
    else:
        _write(work, work.file.path, then)


def _save_as(work: Workspace, then: Then = None) -> None:
    def named(path: Path) -> None:
        # The menu lists scenarios by title, where one "New Encounter" would look like the next.
        if work.draft.title == NEW_TITLE:
            work.attempt(lambda: work.draft.changed(title=title_of(path.stem)), "the title")
        _write(work, path, then)

    text = f"A name, to keep it in {scenarios_folder()}, or the path of a .toml file:"
    ask(work.app, Ask("Save", text, scenario_path, work.file.fresh_name()), named)


def _write(work: Workspace, path: Path, then: Then, *, overwrite: bool = False) -> None:
    elsewhere = partial(_save_as, work, then)
    try:
        work.file.save(path, overwrite=overwrite)
    except WouldOverwrite as error:
        replace = partial(_write, work, path, then, overwrite=True)
        choose(work.app, "Save", f"{error}.", {"Save under another name": elsewhere, "Replace it": replace})
    except InputError as error:
        choose(work.app, "Not saved", f"{error}.", {"Save elsewhere": elsewhere})
    else:
        work.say(f"Saved in {path}", "$good")
        if then is not None:
            then()


def confirm_leaving(work: Workspace, leave: Callable[[], object]) -> None:
    def discard() -> None:
        work.file.discard_backup()
        work.sheet_backup.clear()
        leave()

    if work.file.unsaved:
        choices: dict[str, Callable[[], object]] = {
            "Save and leave": partial(_save, work, discard),
            "Leave without saving": discard,
            "Stay": lambda: None,
        }
        ask_before_leaving(work.app, "Leave?", f"{work.draft.title} has edits that are not saved.", choices)
    else:
        discard()


class Unsaved(NamedTuple):
    """Edits that an earlier editor left behind."""

    text: str
    recover: Callable[[], object]
    discard: Callable[[], object]


def unsaved_drafts(work: Workspace) -> Iterator[Unsaved]:
    def recover(lost: Abandoned) -> None:
        work.file.recover(lost)
        work.say("Your edits are back. Ctrl+S saves them, and u undoes them.", "$good")

    # Edits that were recovered on the way here must not be covered by others.
    for lost in () if work.file.unsaved else work.file.recoverable():
        text = f"The editor was closed before your edits to “{lost.title}” were saved. The last was on {lost.time}."
        if work.file.has_changed_since(lost):
            text += " The file has changed since, and saving these edits would replace those changes."
        yield Unsaved(text, partial(recover, lost), lost.discard)


def offer_recovery(work: Workspace, found: Sequence[Unsaved]) -> None:
    """One at a time, until she takes one. Those that she neither takes nor throws away are offered again."""
    if not found:
        return
    lost, offer_the_next = found[0], partial(offer_recovery, work, found[1:])

    def discard() -> None:
        lost.discard()
        offer_the_next()

    choices: dict[str, Callable[[], object]] = {
        "Recover them": lost.recover,
        "Decide later": offer_the_next,
        "Throw them away": discard,
    }
    choose(work.app, "Unsaved edits", lost.text, choices)


TOOLS: tuple[Tool, ...] = (
    Shortcut("ctrl+s", "save", "Save", _save),
    Shortcut("W", "save as", "Save under another name", _save_as),
)
