"""`tactics skirmish`."""

import click

from tactics.cli.options import seed_option
from tactics.cli.output import json_option, print_scenario
from tactics.engine.registry import book_named
from tactics.skirmish.generator import USUAL_SIZE, skirmish


@click.command("skirmish")
@click.argument("book")
@seed_option
@click.option("--size", type=int, default=USUAL_SIZE, show_default=True, help="Units a side.")
@click.option("--with", "squad", multiple=True, metavar="SHEET", help="Pick your squad: once for each unit.")
@click.option("--hot-seat", is_flag=True, help="People play both sides.")
@json_option
def skirmish_command(book: str, seed: int, size: int, squad: tuple[str, ...], hot_seat: bool, as_json: bool) -> None:
    """Print a generated, roughly even scenario."""
    print_scenario(skirmish(book_named(book), seed, size, squad, hot_seat), as_json)
