"""`tactics run`."""

from pathlib import Path

import click

from tactics.ai.seats import play_out
from tactics.cli.options import force_option, require_writable, seed_option
from tactics.cli.output import console, json_option, print_json
from tactics.cli.seating import ai_option, read_seats
from tactics.engine.battle import Battle
from tactics.engine.errors import InputError
from tactics.engine.history.events import EventKind
from tactics.engine.history.steps import Rewind, Step
from tactics.files.saves.journal import Journal
from tactics.files.scenarios.reader import load_scenario
from tactics.files.status import battle_result

_STYLES = {EventKind.TURN: "bold underline", EventKind.END: "bold", EventKind.DOWN: "bold", EventKind.DETAIL: "dim"}


@click.command("run")
@click.argument("name", metavar="SCENARIO")
@seed_option
@ai_option
@click.option("--save", type=Path, metavar="FILE", help="Write the battle to this file as it goes.")
@force_option
@json_option
def run_command(name: str, seed: int, levels: tuple[str, ...], save: Path | None, force: bool, as_json: bool) -> None:
    """Play one battle with the AI on every side, and print its log."""
    scenario = load_scenario(name)
    seats = read_seats(levels, scenario)
    battle = Battle(scenario, seed, narrating=save is not None or not as_json)
    if not as_json:
        battle.listeners.append(_print_log)
    if save is None:
        play_out(battle, seats)
    else:
        require_writable(save, force)
        with Journal.create(battle, save, overwrite=force) as journal:
            play_out(battle, seats)
        if journal.failure:
            raise InputError(journal.failure)
    if as_json:
        print_json(battle_result(battle.game, len(battle.steps)))


def _print_log(record: Step | Rewind) -> None:
    for event in record.events if isinstance(record, Step) else ():
        indent = "  " if event.kind is EventKind.DETAIL else ""
        console.print(indent + event.text, style=_STYLES.get(event.kind), soft_wrap=True)
