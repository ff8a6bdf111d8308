"""`tactics gm`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from tactics.cli.options import SEED
from tactics.engine.errors import InputError


@click.command("gm")
@click.argument("what", metavar="[SCENARIO|SAVE|BOOK]", required=False)
@click.option("--seed", type=SEED, metavar="N", help="The same seed gives the same dice. By default, a new one.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII only.")
@click.pass_context
def gm_command(context: click.Context, what: str | None, seed: int | None, ascii_only: bool) -> None:
    """The GM's table: edit a scenario, resume a save, or begin an encounter in a book."""
    from tactics.ui.app import TacticsApp

    ascii_only = ascii_only or bool(context.find_root().params.get("ascii_only"))
    TacticsApp(first_screen(what, seed), ascii=ascii_only).run_to_exit()


def first_screen(what: str | None, seed: int | None = None) -> Callable[[], Any]:
    """The files are read here, so that a fault in them is printed before the terminal is taken over."""
    from tactics.engine.names import fold
    from tactics.engine.registry import book_named, book_names
    from tactics.files.drafts.desk import Desk
    from tactics.files.saves.catalog import save_or_none
    from tactics.files.saves.journal import Journal
    from tactics.files.scenarios.catalog import find_scenario, scenario_paths
    from tactics.ui.gm.lobby import Lobby
    from tactics.ui.gm.prepare.editor import Editor
    from tactics.ui.gm.run.table import Table

    if what is None:
        return partial(Lobby, seed)
    if save := save_or_none(what):
        if seed is not None:
            raise InputError(f"{save}: a save keeps its own dice, so it takes no --seed")
        return partial(Table.resumed, Journal.resume(save))
    if fold(what) in map(fold, book_names()) and fold(what) not in map(fold, scenario_paths()):
        return partial(Editor, Desk.new(book_named(what)), seed)
    return partial(Editor, Desk.open(find_scenario(what)), seed)
