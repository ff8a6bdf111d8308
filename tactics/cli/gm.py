"""`tactics gm`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from tactics.cli.campaign_saves import campaign_save
from tactics.cli.screens import ascii_option, draw, fresh_seed_option, resume_if_a_save
from tactics.engine.errors import InputError
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.engine.text.names import fold
from tactics.files.drafts.draft_file import DraftFile
from tactics.files.saves.journal import Journal
from tactics.files.scenarios.catalog import find_scenario, scenario_paths


@click.command("gm")
@click.argument("what", metavar="[SCENARIO|SAVE|BOOK]", required=False)
@fresh_seed_option
@ascii_option
def gm_command(what: str | None, seed: int | None, ascii_only: bool) -> None:
    """The GM's table: edit a scenario, resume a battle's or a campaign's save, or begin an encounter in a book."""
    draw(first_screen(what, seed), ascii_only)


def first_screen(what: str | None, seed: int | None = None) -> Callable[[], Any]:
    """The files are read first, so that a fault in them is printed at once, before the terminal is taken over."""
    if what is not None and (save := campaign_save(what)):
        return _campaign_screen(save, seed)
    opened = None if what is None else _open(what, seed)

    from tactics.ui.gm.editor.screen import Editor
    from tactics.ui.gm.lobby import Lobby
    from tactics.ui.gm.run.table import resumed_table

    if isinstance(opened, Journal):
        return partial(resumed_table, opened)
    return partial(Lobby, seed) if opened is None else partial(Editor, opened, seed)


def _campaign_screen(save: Path, seed: int | None) -> Callable[[], Any]:
    from tactics.campaign.opening import open_as_gm

    if seed is not None:
        raise InputError(f"{save}: a save keeps its own dice, so it takes no --seed")
    story = open_as_gm(save)

    from tactics.ui.gm.campaign.screen import CampaignScreen

    return partial(CampaignScreen, story)


def _open(what: str, seed: int | None) -> Journal | DraftFile:
    if journal := resume_if_a_save(what, seed):
        return journal
    if fold(what) in map(fold, book_names()) and fold(what) not in map(fold, scenario_paths()):
        return DraftFile.new(book_named(what))
    return DraftFile.open(find_scenario(what))
