"""`tactics skirmish`."""

import click

from tactics.cli.options import seed_option
from tactics.cli.output import json_option, print_scenario
from tactics.skirmish.generator import skirmish
from tactics.skirmish.spec import USUAL_SIZE, SkirmishSpec


@click.command("skirmish")
@click.argument("book")
@seed_option
@click.option("--size", type=int, help=f"Units a side: by default, as many as are picked, or else {USUAL_SIZE}.")
@click.option("--with", "squad", multiple=True, metavar="SHEET", help="Pick your squad: once for each unit.")
@click.option("--hot-seat", is_flag=True, help="People play both sides.")
@json_option
def skirmish_command(
    book: str, seed: int, size: int | None, squad: tuple[str, ...], hot_seat: bool, as_json: bool
) -> None:
    """Print a generated, roughly even scenario."""
    spec = SkirmishSpec(book, seed, (len(squad) or USUAL_SIZE) if size is None else size, squad, hot_seat)
    print_scenario(skirmish(spec), as_json)
