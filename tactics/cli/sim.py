"""`tactics sim`."""

import csv
import io
import os
import shlex
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table

from tactics.ai.sim.batch import BattleResult, WorkerDied, play_many
from tactics.ai.sim.summary import Summary, interval, summarize
from tactics.cli.campaign_saves import scenario_meant
from tactics.cli.options import force_option, require_writable, seed_option
from tactics.cli.output import bar, console, json_option, print_json
from tactics.cli.seating import ai_option, read_seats
from tactics.engine.forms.limits import MAX_SEED
from tactics.files.text import write_text

MAX_BATTLES = 1_000_000
MAX_JOBS = 256


@click.command("sim")
@click.argument("name", metavar="SCENARIO")
@click.option("-n", "battles", type=click.IntRange(1, MAX_BATTLES), default=100, metavar="N", help="Battles to play.")
@click.option("--encounter", metavar="NAME", help="With the save of a GM's campaign; by default, the next.")
@seed_option
@click.option("--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Processes; by default, one a core.")
@ai_option
@click.option("--csv", "csv_path", type=Path, metavar="FILE", help="Also write a row for each battle.")
@force_option
@json_option
def sim_command(
    name: str,
    battles: int,
    encounter: str | None,
    seed: int,
    jobs: int | None,
    levels: tuple[str, ...],
    csv_path: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play many battles, on seeds from --seed up, and report how fair the scenario is."""
    scenario = scenario_meant(name, encounter)
    seats = read_seats(levels, scenario)
    if seed + battles - 1 > MAX_SEED:
        raise click.BadParameter(f"the last battle's seed would be over the limit of {MAX_SEED:,}", param_hint="--seed")
    if csv_path:
        require_writable(csv_path, force)
    began = time.perf_counter()
    batch = play_many(scenario, seats, range(seed, seed + battles), jobs or os.cpu_count() or 1)
    results, cut_short_by = _collect(batch, battles)
    seconds, summary = time.perf_counter() - began, summarize(results, scenario.sides)
    try:
        if as_json:
            print_json(_as_json(summary) | {"seconds": seconds, "interrupted": len(results) < battles})
        else:
            stopped = f" of {battles:,}, then stopped" if len(results) < battles else ""
            console.print(f"{scenario.title}: {len(results):,} battles{stopped}, in {seconds:.1f} s", style="bold")
            _print_summary(summary, shlex.join(["tactics", "run", name, *(f"--ai={level}" for level in levels)]))
    finally:
        if csv_path:
            write_text(csv_path, _as_csv(results), overwrite=force)
    if cut_short_by:
        raise cut_short_by


def _collect(
    batch: Generator[BattleResult, None, None], battles: int
) -> tuple[list[BattleResult], BaseException | None]:
    """The battles that finish, and what cut the batch short, to be raised once they are reported."""
    results, errors = list[BattleResult](), Console(stderr=True)
    try:
        with closing(batch), Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
            results.extend(progress.track(batch, battles, description="Fighting"))
    except KeyboardInterrupt as stop:
        return results, stop
    except WorkerDied as error:
        return results, click.ClickException(str(error))
    return results, None


def _as_json(summary: Summary) -> dict[str, object]:
    intervals = {side: interval(wins, summary.battles) for side, wins in summary.wins.items()}
    return summary._asdict() | {"intervals": intervals, "units": [unit._asdict() for unit in summary.units]}


def _as_csv(results: Sequence[BattleResult]) -> str:
    rows = [
        {"seed": battle.seed, "winner": _not_a_formula(battle.winner or ""), "turns": battle.turns}
        | {
            f"{key}: {unit.name}": int(getattr(unit, key))
            for unit in battle.units
            for key in ("survived", "dealt", "taken")
        }
        for battle in sorted(results, key=lambda battle: battle.seed)
    ]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _not_a_formula(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _print_summary(summary: Summary, run: str) -> None:
    if not summary.battles:
        return
    wins = _table("result", "", "battles", "rate", "95% interval")
    for label, count in [*((f"{side} wins", count) for side, count in summary.wins.items()), ("draw", summary.draws)]:
        rate, (low, high) = count / summary.battles, interval(count, summary.battles)
        wins.add_row(label, bar(rate), f"{count:,}", f"{rate:.1%}", f"{low:.1%}–{high:.1%}")
    lengths = _table("turns", "", "battles")
    for turns, count in summary.lengths.items():
        lengths.add_row(str(turns), bar(count / max(summary.lengths.values())), f"{count:,}")
    units = _table("unit", "side", "survives", "deals", "takes")
    for unit in summary.units:
        units.add_row(unit.name, unit.side, f"{unit.survival:.0%}", f"{unit.dealt:,.1f}", f"{unit.taken:,.1f}")
    for table in (wins, lengths, units):
        console.print("", table)
    console.print(f"\nA typical battle: {run} --seed {summary.typical_seed}", soft_wrap=True)
    if summary.upset_seed is not None:
        console.print(f"An upset:         {run} --seed {summary.upset_seed}", soft_wrap=True)


def _table(first: str, second: str, *figures: str) -> Table:
    return Table(first, second, *(Column(heading, justify="right") for heading in figures), box=None)
