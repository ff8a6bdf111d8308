"""`tactics new`."""

import click

from tactics.cli.output import json_option, print_scenario
from tactics.engine.rulebook.registry import book_named
from tactics.files.scenarios.starter import starter_scenario


@click.command("new")
@click.argument("book")
@json_option
def new_command(book: str, as_json: bool) -> None:
    """Print a commented starter scenario, which runs as it is."""
    print_scenario(starter_scenario(book_named(book)), as_json)
