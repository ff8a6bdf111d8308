"""`tactics new`."""

import shlex

import click

from tactics.cli.output import json_option, print_json, print_scenario, tell
from tactics.engine.errors import InputError
from tactics.engine.rulebook.registry import book_named
from tactics.files.scenarios.starter import starter_scenario


@click.command("new")
@click.argument("book")
@click.option("--campaign", "title", metavar="TITLE", help="Write a campaign in your folder, and print its path.")
@click.option("--member", "sheets", multiple=True, metavar="SHEET", help="One of its party; by default, your roster.")
@click.option("--scenario", "scenarios", multiple=True, metavar="SCENARIO", help="One of its encounters, in order.")
@json_option
def new_command(
    book: str, title: str | None, sheets: tuple[str, ...], scenarios: tuple[str, ...], as_json: bool
) -> None:
    """Print a commented starter scenario, or write a starter campaign. Each runs as it is."""
    rules = book_named(book)
    if title is None:
        if sheets or scenarios:
            raise InputError("--member and --scenario go with --campaign TITLE")
        print_scenario(starter_scenario(rules), as_json)
        return
    from tactics.campaign.story.starter import usual_party, write_starter

    file = write_starter(rules, title, sheets or usual_party(rules), scenarios)
    if as_json:
        print_json({"file": str(file)})
    else:
        click.echo(file)
        tell(f"To run it: tactics campaign {shlex.quote(file.parent.name)} --gm")
