"""`tactics list`."""

import click
from rich.table import Table

from tactics.cli.output import console, json_option, print_json
from tactics.engine.text.control_characters import legible
from tactics.files.scenarios.catalog import list_scenarios


@click.command("list")
@json_option
def list_command(as_json: bool) -> None:
    """List the shipped scenarios and your own."""
    listings = list_scenarios()
    if as_json:
        print_json([{"name": each.name, "title": each.title, "rules": each.rules} for each in listings])
        return
    table = Table("name", "title", "rules", "mission", box=None)
    for each in listings:
        table.add_row(legible(each.name), each.title, each.rules, str(each.mission or ""))
    console.print(table)
