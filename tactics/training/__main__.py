"""`python -m tactics.training`: fit the AI's weights again, and keep what does better on fresh battles."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import tomlkit

from tactics.ai.levels import Level
from tactics.ai.weights import GENERAL_FILE, Weights, read_weights, weights_for
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.training.fitting import error_of, fit, fit_general
from tactics.training.gauntlet import FOR_FITTING, FOR_JUDGING
from tactics.training.matches import AtLevel, Player, Score, play_pair
from tactics.training.self_play import Record, self_play
from tactics.training.style import bout, restyled, unsearching

_HEADER = "# Made by `python -m tactics.training`.\n\n"
_GENERAL = "general"
_KEPT_BACK = 11
"""One battle of self-play in so many is not fitted to, but judges the weights of positions.

It shares no factor with the gauntlet's rounds of objectives, maps and fog, so those battles are of every kind.
"""


class Training(NamedTuple):
    pool: Executor
    books: Sequence[str]
    for_fitting: range
    for_judging: range

    def from_self_play(self, present: dict[str, Weights]) -> dict[str, Weights]:
        """`present` and the result are by book, with the general weights among them if those are to be fitted."""
        played = {
            book: list(self.pool.map(partial(self_play, book, present[book]), self.for_fitting)) for book in self.books
        }
        used = {book: [record for at, record in enumerate(played[book]) if at % _KEPT_BACK] for book in self.books}
        kept_back = {book: played[book][::_KEPT_BACK] for book in self.books}
        kept_back[_GENERAL] = [record for records in kept_back.values() for record in records]
        priors, fitted = present, {}
        if _GENERAL in present:
            fitted[_GENERAL] = shared = fit_general(used, present[_GENERAL])
            priors = {book: present[book].under(shared)._replace(style=present[book].style) for book in self.books}
        fitted |= {book: fit(used[book], priors[book]) for book in self.books}
        matches = self._matches(partial(AtLevel, Level.NORMAL), fitted, present)
        return {name: better(name, fitted[name], present[name], matches[name], kept_back[name]) for name in present}

    def from_bouts(self, present: dict[str, Weights]) -> dict[str, Weights]:
        pairs = self.for_fitting[: len(self.for_fitting) // 2]
        bouts = {book: list(self.pool.map(partial(bout, book, present[book]), pairs)) for book in self.books}
        pooled = bouts[_GENERAL] = [each for of_a_book in bouts.values() for each in of_a_book]
        fitted = {name: restyled(present[name], bouts[name], pooled) for name in present}
        matches = self._matches(unsearching, fitted, present)
        return {name: fitted[name] if _wins(name, "style", matches[name]) else present[name] for name in present}

    def _matches(
        self, player: Callable[[Weights], Player], new: dict[str, Weights], old: dict[str, Weights]
    ) -> dict[str, Score]:
        """The general weights stand or fall with all the books' together."""
        shares = {
            book: list(self.pool.map(partial(play_pair, book, player(new[book]), player(old[book])), self.for_judging))
            for book in self.books
        }
        shares[_GENERAL] = [share for of_a_book in shares.values() for share in of_a_book]
        return {name: Score.of(each) for name, each in shares.items()}


def better(name: str, new: Weights, old: Weights, match: Score, kept_back: Sequence[Record]) -> Weights:
    """`normal` does not value positions, so those weights are judged by how well they foretell results."""
    before, after = error_of(old, kept_back), error_of(new, kept_back)
    click.echo(f"{name}: positions err by {after:.3f}, from {before:.3f}: {'kept' if after < before else 'dropped'}")
    position = (new if after < before else old).position
    return (new if _wins(name, "plays and reactions", match) else old)._replace(position=position)


def _wins(name: str, what: str, match: Score) -> bool:
    click.echo(f"{name}: the new {what} won {match}: {'kept' if match.share > 0.5 else 'dropped'}")
    return match.share > 0.5


@click.command(help=__doc__)
@click.argument("books", nargs=-1, type=click.Choice(book_names()))
@click.option(
    "-n",
    "battles",
    default=200,
    type=click.IntRange(_KEPT_BACK),
    help="Battles a book, in each stage.",
    show_default=True,
)
@click.option(
    "--pairs", default=50, type=click.IntRange(2), help="Pairs of battles that judge each stage.", show_default=True
)
@click.option(
    "--first", default=0, type=click.IntRange(0, len(FOR_JUDGING) // 2), help="Skip so many battles, to play new ones."
)
@click.option("--only", type=click.Choice(["self-play", "style"]), help="Run one stage.")
@click.option("--general", is_flag=True, help="Also fit the weights that every book starts from.")
def main(books: Sequence[str], battles: int, pairs: int, first: int, only: str | None, general: bool) -> None:
    files = {book: _file_of(book) for book in books or book_names()}
    books, weights = list(files), {book: weights_for(book_named(book)) for book in files}
    if general:
        files[_GENERAL], weights[_GENERAL] = GENERAL_FILE, read_weights(GENERAL_FILE)
    with ProcessPoolExecutor() as pool:
        training = Training(pool, books, FOR_FITTING[first : first + battles], FOR_JUDGING[first : first + pairs])
        for stage, run in (("self-play", training.from_self_play), ("style", training.from_bouts)):
            if only in (None, stage):
                weights = run(weights)
                for name, path in files.items():
                    write_weights(path, weights[name])


def _file_of(book: str) -> Path:
    if (path := book_named(book).advice.weights_file) is None:
        raise click.UsageError(f"{book} has nowhere to keep its weights: give its Advice a weights_file")
    return path


def write_weights(path: Path, weights: Weights) -> None:
    tables = {
        part: {name: round(each[name], 3) or 0.0 for name in sorted(each)} for part, each in weights._asdict().items()
    }
    path.write_text(_HEADER + tomlkit.dumps(tables), encoding="utf-8")


if __name__ == "__main__":
    main()
