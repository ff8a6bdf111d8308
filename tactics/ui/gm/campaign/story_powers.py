"""The GM's powers over the story: where the party is, her files, undo, and what is told."""

import shutil
from functools import partial
from pathlib import Path
from typing import Any

from textual.content import Content

from tactics import shipped
from tactics.campaign.story.bulletin import bulletin_of
from tactics.campaign.story.plan import Encounter, Ending
from tactics.campaign.story.starter import fresh_folder
from tactics.engine.errors import InputError
from tactics.files.drafts.draft_file import DraftFile
from tactics.files.file_names import typed_path
from tactics.files.text import exists
from tactics.orders.ledger import last_form
from tactics.ui.campaign.telling import tale_lines
from tactics.ui.gm.campaign.desk import Desk
from tactics.ui.gm.campaign.outline import title_of
from tactics.ui.gm.editor.screen import Editor
from tactics.ui.gm.paths import AskPath
from tactics.ui.gm.run.post_dialog import CopyingDialog
from tactics.ui.widgets.dialogs import ask, choose
from tactics.ui.widgets.finder import Find, find
from tactics.ui.widgets.pages import one_page


def undo(desk: Desk) -> None:
    what = desk.story.powers.last_change
    desk.story.powers.undo()
    desk.say(f"Undone: {what}.", "$good")


def go_to(desk: Desk) -> None:
    """The place that is highlighted, or else one that she picks."""
    story = desk.story
    places: list[Encounter | Ending] = [*story.plan.encounters, *story.plan.endings]
    if isinstance(desk.subject, Encounter | Ending):
        desk.attempt(story.powers.go_to, desk.subject.name)
    else:
        entries = [Find(title_of(each), "an ending" * isinstance(each, Ending)) for each in places]
        find(desk.screen, "Go to", entries, lambda at: desk.attempt(story.powers.go_to, places[at].name))


def reload(desk: Desk, path: Path | None = None) -> None:
    path = path or Path(desk.story.plan.source)
    if not exists(path):
        text = f"{path} is gone. Where is the campaign's file now?"
        ask(desk.screen, AskPath("Reload", text, typed_path), partial(reload, desk))
        return
    try:
        has_changed = desk.story.powers.reload(path)
    except InputError as error:
        desk.say(f"The campaign stays as it was.\n{error}")
    else:
        desk.say("The campaign's files are reloaded." if has_changed else "Its files say nothing new.", "$good")


class _EncounterEditor(Editor):
    """It has no run of its own, which would be without the party."""

    def run_encounter(self) -> None:
        self.work.say("Save, and leave with q: the campaign runs it, with the party as it stands.")

    def leave(self) -> None:
        self.dismiss()


def edit(desk: Desk, encounter: Encounter) -> None:
    """The campaign is read again as she comes back."""
    desk.story.powers.require_no_battle()
    if Path(desk.story.plan.source).resolve().is_relative_to(shipped.CAMPAIGNS.resolve()):
        text = "This campaign ships with Tactics, and stays as it is."
        choose(desk.screen, "Edit", text, {"Go on with a copy of my own": partial(_edit_a_copy, desk, encounter)})
        return

    def closed(_: Any) -> None:
        reload(desk)

    file = DraftFile.open(source := Path(encounter.source))
    desk.screen.app.push_screen(_EncounterEditor(file), closed)
    hint = "A member's unit gives her place and orders; her sheet is the campaign's."
    desk.screen.notify(hint if file.path else f"Save it under the name {source.stem}, for the campaign to find.")


def _edit_a_copy(desk: Desk, encounter: Encounter) -> None:
    source = Path(desk.story.plan.source)
    with desk.screen.app.reporting_errors():
        try:
            folder = shutil.copytree(source.parent, fresh_folder(source.parent.name), copy_function=shutil.copyfile)
        except OSError as error:
            raise InputError(f"cannot copy the campaign: {error}") from None
        desk.story.powers.reload(folder / source.name)
        edit(desk, desk.story.plan.encounter(encounter.name))


def story_so_far(desk: Desk) -> None:
    lines = tale_lines(desk.story.state.told) or [Content("Nothing has been told yet.")]
    desk.screen.app.push_screen(one_page("The story so far", lines))


def post(desk: Desk) -> None:
    saved, path = desk.story.saved, desk.story.path
    assert path is not None
    stem = f"{path.stem} party {len(saved.state.battles)}"
    blocks, form = bulletin_of(saved).blocks(), last_form(saved.post_form)
    desk.screen.app.push_screen(CopyingDialog("The party and the story, for the players", blocks, form, stem))
