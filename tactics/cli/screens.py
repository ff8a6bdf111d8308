"""What the commands that take over the terminal share. Textual is slow to import, so that waits until they draw."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable
from signal import Signals
from typing import TYPE_CHECKING, Any

import click

from tactics.cli.options import SEED
from tactics.cli.stopping import ENDING_SIGNALS, Stopped, handling
from tactics.cli.streams import terminal_that_may_close
from tactics.engine.errors import InputError
from tactics.engine.state.garbage_collection import collecting_seldom

if TYPE_CHECKING:
    from textual.app import App
    from textual.screen import Screen

    from tactics.files.saves.journal import Journal

_SECONDS_TO_CLOSE = 10

ascii_option = click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII only.")
fresh_seed_option = click.option(
    "--seed", type=SEED, metavar="N", help="The same seed gives the same dice. By default, a new one."
)


def require_a_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise InputError("this command needs a terminal; without one, try show, run or replay --text")


def draw(first_screen: Callable[[], Screen[Any]], ascii_only: bool) -> None:
    """`--ascii` counts before the command's name as well as after it."""
    require_a_terminal()
    from tactics.ui.app import TacticsApp

    asked_of_all = bool(click.get_current_context().find_root().params.get("ascii_only"))
    _run(TacticsApp(first_screen, ascii=ascii_only or asked_of_all))


def _run(app: App[None]) -> None:
    """A signal closes the screens as quitting does, which restores the terminal, but with no question asked."""
    import asyncio

    stops: list[Stopped] = []

    def stop(by: Signals) -> None:
        stops.append(Stopped(by))
        # A frozen screen never sees the request. Every finished step is in the save already.
        deadline = threading.Timer(_SECONDS_TO_CLOSE, os._exit, [stops[0].exit_code])
        deadline.daemon = True
        deadline.start()
        try:
            asyncio.get_running_loop().call_soon_threadsafe(app.exit)
        except RuntimeError:
            raise stops[0] from None

    with handling([Signals.SIGINT, *ENDING_SIGNALS], stop), terminal_that_may_close(), collecting_seldom():
        app.run()
    if stops:
        raise stops[0]
    if app.return_code:
        raise SystemExit(app.return_code)


def resume_if_a_save(what: str, seed: int | None) -> Journal | None:
    from tactics.files.saves.catalog import save_or_none
    from tactics.files.saves.journal import Journal

    save = save_or_none(what)
    if save is not None and seed is not None:
        raise InputError(f"{save}: a save keeps its own dice, so it takes no --seed")
    return Journal.resume(save) if save else None
