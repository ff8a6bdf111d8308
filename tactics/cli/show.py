"""`tactics show`."""

import itertools
from pathlib import Path

import click
from rich.table import Table

from tactics.cli.options import seed_option
from tactics.cli.output import console, json_option, print_json, tell
from tactics.engine.battle import as_written
from tactics.engine.game import Game
from tactics.files.saves.catalog import save_or_none
from tactics.files.saves.reading import read_save
from tactics.files.scenarios.reader import load_scenario
from tactics.files.scenarios.warnings import scenario_warnings
from tactics.files.status import board_text, unit_status


@click.command("show")
@click.argument("scenario", metavar="SCENARIO|SAVE")
@seed_option
@json_option
def show_command(scenario: str, seed: int, as_json: bool) -> None:
    """Check a scenario or a save, and print its board, sheets and turn order."""
    save = save_or_none(scenario)
    game = _saved_game(save) if save else as_written(load_scenario(scenario), seed)
    order = [game.name(unit) for unit, _ in game.timeline.upcoming()]
    warnings = [] if save else scenario_warnings(game)
    if as_json:
        units = [unit_status(game, unit) | {"sheet": _sheet(game, unit)} for unit in game.units.everyone()]
        heading = {"title": game.scenario.title, "rules": game.book.name, "turn": game.timeline.turn}
        print_json({**heading, "units": units, "order": order, "warnings": warnings})
        return
    console.print(f"{game.scenario.title} · {game.book.title}", style="bold")
    console.print(board_text(game), soft_wrap=True)
    for index, objective in enumerate(game.scenario.objectives):
        console.print(f"{game.objectives.side_of(objective)}: {game.objectives.describe(index)}")
    for unit in game.units.everyone():
        _print_sheet(game, unit)
    console.print(f"\nOrder of turn {game.timeline.turn}: {', '.join(order)}")
    for warning in warnings:
        console.print(f"Warning: {warning}", style="yellow")


def _saved_game(path: Path) -> Game:
    saved = read_save(path)
    if saved.warning:
        tell(f"Warning: {saved.warning}.")
    return saved.battle().game if saved.steps else as_written(saved.scenario, saved.seed)


def _sheet(game: Game, unit: int) -> list[dict[str, str]]:
    return [fact._asdict() for fact in game.book.presentation.describe(game, unit)]


def _print_sheet(game: Game, unit: int) -> None:
    status = unit_status(game, unit)
    place = f"{status['at']}, altitude {status['altitude']}" if status["altitude"] else status["at"] or "off the board"
    console.print(f"\n{game.units.everyone()[unit].glyph} {status['name']} · {status['side']} · {place}", style="bold")
    table = Table(box=None, show_header=False)
    table.add_row("", "Health now", f"{status['health']}/{status['max_health']}")
    if status["status"]:
        table.add_row("", "Status", ", ".join(status["status"]))
    for section, facts in itertools.groupby(game.book.presentation.describe(game, unit), key=lambda fact: fact.section):
        for index, fact in enumerate(facts):
            table.add_row("" if index else section, fact.label, fact.value)
    console.print(table)
