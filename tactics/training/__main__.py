"""`python -m tactics.training`: fit the AI's weights again, and keep what does better on fresh battles."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
import tomlkit

from tactics.ai.levels import Level
from tactics.ai.weights import GENERAL_FILE, Weights, read_weights, weights_for
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.training.fitting import error_of, fit, fit_general
from tactics.training.gauntlet import FOR_FITTING, FOR_JUDGING
from tactics.training.matches import AtLevel, Score, play_pair
from tactics.training.self_play import Record, self_play

_HEADER = "# Made by `python -m tactics.training`.\n\n"
_KEPT_BACK = 7
"""One battle of self-play in so many is not fitted to, but judges the weights of positions."""


@click.command(help=__doc__)
@click.argument("books", nargs=-1, type=click.Choice(book_names()))
@click.option(
    "-n",
    "battles",
    default=300,
    show_default=True,
    type=click.IntRange(_KEPT_BACK),
    help="Battles of self-play a book.",
)
@click.option(
    "--pairs",
    default=60,
    show_default=True,
    type=click.IntRange(2),
    help="Pairs of battles that judge a book's new weights.",
)
@click.option(
    "--first",
    default=0,
    type=click.IntRange(0, len(FOR_JUDGING) // 2),
    help="Where to start among the battles, for ones not yet played.",
)
@click.option("--general", is_flag=True, help="Also fit the weights that every book starts from.")
def main(books: Sequence[str], battles: int, pairs: int, first: int, general: bool) -> None:
    files = {name: _file_of(name) for name in books or book_names()}
    present = {name: weights_for(book_named(name)) for name in files}
    with ProcessPoolExecutor() as pool:
        numbers = FOR_FITTING[first : first + battles]
        played = {name: list(pool.map(partial(self_play, name, present[name]), numbers)) for name in files}
        fitted_to = {name: [each for at, each in enumerate(played[name]) if at % _KEPT_BACK] for name in files}
        shared = read_weights(GENERAL_FILE)
        if general:
            shared = fit_general(fitted_to, shared)
        matches = []
        for name, path in files.items():
            fitted = fit(fitted_to[name], present[name].under(shared) if general else present[name])
            pair = partial(play_pair, name, AtLevel(Level.NORMAL, fitted), AtLevel(Level.NORMAL, present[name]))
            matches += (shares := list(pool.map(pair, FOR_JUDGING[first : first + pairs])))
            _write(path, better(name, fitted, present[name], Score.of(shares), played[name][::_KEPT_BACK]))
    if general:
        kept_back = [record for records in played.values() for record in records[::_KEPT_BACK]]
        _write(GENERAL_FILE, better("general", shared, read_weights(GENERAL_FILE), Score.of(matches), kept_back))


def _file_of(name: str) -> Path:
    if (path := book_named(name).advice.weights_file) is None:
        raise click.UsageError(f"{name} has nowhere to keep its weights: give its Advice a weights_file")
    return path


def better(name: str, new: Weights, old: Weights, match: Score, kept_back: Sequence[Record]) -> Weights:
    """`normal` does not value positions, so those weights are judged by how well they foretell results."""
    before, after = error_of(old, kept_back), error_of(new, kept_back)
    foretells, wins = after < before, match.share > 0.5
    click.echo(f"{name}: positions err by {after:.3f}, from {before:.3f}: {'kept' if foretells else 'dropped'}")
    click.echo(f"{name}: plays and reactions win {match}: {'kept' if wins else 'dropped'}")
    return (new if wins else old)._replace(position=(new if foretells else old).position)


def _write(path: Path, weights: Weights) -> None:
    tables = {
        part: {name: round(each[name], 3) or 0.0 for name in sorted(each)} for part, each in weights._asdict().items()
    }
    path.write_text(_HEADER + tomlkit.dumps(tables), encoding="utf-8")


if __name__ == "__main__":
    main()
