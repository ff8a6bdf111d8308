"""Watching a campaign's battles again."""

from typing import Any

from textual.screen import Screen

from tactics.campaign.records import Fought
from tactics.engine.errors import InputError
from tactics.files.saves.reading import read_save
from tactics.ui.campaign.course import Course, battle_line
from tactics.ui.look.screen import StyledScreen
from tactics.ui.widgets.dialogs import Pick, ask


def pick_replay(parent: StyledScreen[Any], course: Course) -> None:
    if battles := course.campaign.state.battles:
        picker = Pick("Replay", [battle_line(each) for each in battles])
        ask(parent, picker, lambda place: parent.app.open(lambda: _theatre(course, battles[place])))
    else:
        parent.notify("No battle has been fought to its end yet.")


def _theatre(course: Course, battle: Fought) -> Screen[Any]:
    # The replay and its exports are slow to import.
    from tactics.ui.replay.theatre import TheatreScreen

    if (path := course.campaign.battle_path(battle)) is None:
        raise InputError(f"the battle's save, {battle.file}, is missing")
    return TheatreScreen(read_save(path))
