"""What the commands that take over the terminal share. Textual is slow to import, so that waits until they draw."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from tactics.cli.options import SEED
from tactics.engine.errors import InputError

if TYPE_CHECKING:
    from textual.screen import Screen

    from tactics.files.saves.journal import Journal

ascii_option = click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII only.")
fresh_seed_option = click.option(
    "--seed", type=SEED, metavar="N", help="The same seed gives the same dice. By default, a new one."
)


def draw(first_screen: Callable[[], Screen[Any]], ascii_only: bool) -> None:
    """`--ascii` counts before the command's name as well as after it."""
    if not sys.stdin.isatty():
        raise InputError("this command needs a terminal; without one, try show, run or replay --text")
    from tactics.ui.app import TacticsApp

    asked_of_all = bool(click.get_current_context().find_root().params.get("ascii_only"))
    TacticsApp(first_screen, ascii=ascii_only or asked_of_all).run_to_exit()


def resume_if_a_save(what: str, seed: int | None) -> Journal | None:
    from tactics.files.saves.catalog import save_or_none
    from tactics.files.saves.journal import Journal

    save = save_or_none(what)
    if save is not None and seed is not None:
        raise InputError(f"{save}: a save keeps its own dice, so it takes no --seed")
    return Journal.resume(save) if save else None
