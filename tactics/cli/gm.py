"""`tactics gm`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from tactics.cli.options import SEED
from tactics.engine.errors import InputError
from tactics.engine.names import fold
from tactics.engine.registry import book_named, book_names
from tactics.files.drafts.desk import Desk
from tactics.files.saves.catalog import save_or_none
from tactics.files.saves.journal import Journal
from tactics.files.scenarios.catalog import find_scenario, scenario_paths


@click.command("gm")
@click.argument("what", metavar="[SCENARIO|SAVE|BOOK]", required=False)
@click.option("--seed", type=SEED, metavar="N", help="The same seed gives the same dice. By default, a new one.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII only.")
@click.pass_context
def gm_command(context: click.Context, what: str | None, seed: int | None, ascii_only: bool) -> None:
    """The GM's table: edit a scenario, resume a save, or begin an encounter in a book."""
    screen = first_screen(what, seed)

    from tactics.ui.app import TacticsApp

    ascii_only = ascii_only or bool(context.find_root().params.get("ascii_only"))
    TacticsApp(screen, ascii=ascii_only).run_to_exit()


def first_screen(what: str | None, seed: int | None = None) -> Callable[[], Any]:
    """The files are read first, so that a fault in them is printed at once, before the terminal is taken over."""
    opened = None if what is None else _open(what, seed)

    from tactics.ui.gm.lobby import Lobby
    from tactics.ui.gm.prepare.editor import Editor
    from tactics.ui.gm.run.table import Table

    if isinstance(opened, Journal):
        return partial(Table.resumed, opened)
    return partial(Lobby, seed) if opened is None else partial(Editor, opened, seed)


def _open(what: str, seed: int | None) -> Journal | Desk:
    if save := save_or_none(what):
        if seed is not None:
            raise InputError(f"{save}: a save keeps its own dice, so it takes no --seed")
        return Journal.resume(save)
    if fold(what) in map(fold, book_names()) and fold(what) not in map(fold, scenario_paths()):
        return Desk.new(book_named(what))
    return Desk.open(find_scenario(what))
