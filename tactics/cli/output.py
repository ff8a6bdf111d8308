"""What every command prints with."""

import json

import click
from rich.console import Console

# Users' names may hold brackets and colons, so nothing printed is read as markup or emoji.
console = Console(markup=False, emoji=False, highlight=False)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))
