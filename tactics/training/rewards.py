"""`python -m tactics.training.rewards`: measure the `worth` of each reward of a book's runs."""

import json
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click
import numpy as np
import tomlkit

from tactics.ai.weights import Features
from tactics.campaign.run.content import Content
from tactics.campaign.run.loading import load_content
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.files.campaigns.catalog import FILE_NAME
from tactics.training.regression import Design
from tactics.training.reward_trials import Trial, next_trial

# In margin: how far a battle strays from its usual one, and how far each kind of weight is expected to stray from 0.
_NOISE = 0.3
_SPREADS = {"reward": 0.04, "written": 0.05, "combination": 0.03, "meeting": 0.1}
_OTHER_SPREAD = 1.0
_LEAST_WORTH = 0.1


class Worth(NamedTuple):
    """In ordinary rewards."""

    worth: float
    error: float
    """Its standard error."""


class Measure(NamedTuple):
    ordinary: float
    """The margin that a common reward adds on average."""
    rewards: dict[str, Worth]
    others: dict[str, Worth]
    """Of a recruit, an enemy level, a combination, a holder whom a reward suits, and each squad against the rest."""


def measure(content: Content, trials: Sequence[Trial]) -> Measure:
    """Ridge regression of the margin. A reward that was seldom held stays near what its written worth would give."""
    design = Design([_features(content, each) for each in trials])
    spreads = np.array([_SPREADS.get(name.split()[0], _OTHER_SPREAD) for name in design.names])
    precisions = np.full(len(trials), _NOISE**-2)
    weights = design.solve(np.array([each.margin for each in trials]), precisions, 0 * spreads, spreads, {})
    covariance = design.covariance(precisions, spreads)
    commons = [each for each in content.rewards if not each.rare] or content.rewards
    ordinary = fmean(design.vector(_of_reward(content, each.name)) @ weights for each in commons)

    def worth_of(features: Features) -> Worth:
        row = design.vector(features)
        return Worth(float(row @ weights / ordinary), float(np.sqrt(row @ covariance @ row) / abs(ordinary)))

    others = {name: {name: 1.0} for name in ("recruit", "enemy level", "any combination", "suited")}
    usual = {f"squad {number}": -1 / len(content.squads) for number in range(len(content.squads))}
    for name, squad in zip(usual, content.squads, strict=True):
        others[squad.name] = usual | {name: 1 + usual[name]}
    rewards = {each.name: worth_of(_of_reward(content, each.name)) for each in content.rewards}
    return Measure(ordinary, rewards, {name: worth_of(each) for name, each in others.items()})


def _of_reward(content: Content, name: str) -> Features:
    """One that has since been renamed counts as ordinary."""
    reward = next((each for each in content.rewards if each.name == name), None)
    written = {"written worth": reward.worth - 1, "written rare": float(reward.rare)} if reward else {}
    return {"any reward": 1.0, f"reward {name}": 1.0} | written


def _features(content: Content, trial: Trial) -> Features:
    features = {
        f"encounter {trial.encounter}": 1.0,
        f"squad {trial.squad}": 1.0,
        f"meeting {trial.encounter} {trial.squad}": 1.0,
        "enemy level": trial.enemy_levels,
        "recruit": trial.has_recruit,
        "luck": trial.luck,
        "suited": trial.suited,
        "any combination": len(trial.combinations),
    } | {f"combination {name}": 1.0 for name in trial.combinations}
    for name, _ in trial.held:
        for key, amount in _of_reward(content, name).items():
            features[key] = features.get(key, 0.0) + amount
    return features


def write_worths(path: Path, worths: dict[str, Worth]) -> None:
    """The rest of the file stays as it was written."""
    document = tomlkit.parse(path.read_text(encoding="utf-8"))
    for table in document.get("rewards", ()):
        table["worth"] = max(_LEAST_WORTH, round(worths[table["name"]].worth, 1))
    path.write_text(tomlkit.dumps(document), encoding="utf-8")


def _trials(content: Content, count: int, log: Path | None) -> list[Trial]:
    with ExitStack() as stack:
        logged = log.read_text(encoding="utf-8").splitlines() if log and log.exists() else []
        trials = [Trial(**json.loads(line)) for line in logged]
        file = log and stack.enter_context(log.open("a", encoding="utf-8"))
        while len(trials) < count:
            trials.append(next_trial(content, trials))
            if file:
                print(json.dumps(trials[-1]._asdict()), file=file, flush=True)
    return trials


@click.command(help=__doc__)
@click.argument("book", type=click.Choice(book_names()))
@click.option("-n", "battles", default=600, type=click.IntRange(1), help="Battles in all.", show_default=True)
@click.option(
    "--log", type=click.Path(dir_okay=False, path_type=Path), help="Keep the battles here, and go on from it."
)
@click.option("--write", is_flag=True, help="Put the worths in the book's campaign.toml.")
def main(book: str, battles: int, log: Path | None, write: bool) -> None:
    content, path = load_content(book_named(book)), book_named(book).roster_file.with_name(FILE_NAME)
    if not content.rewards or (write and not path.exists()):
        raise click.UsageError(f"{book} has no rewards of its own: write them in {path}")
    trials = _trials(content, battles, log)
    found = measure(content, trials)
    if found.ordinary <= 0:
        raise click.ClickException(f"{len(trials)} battles do not show that rewards help: play more with -n")
    click.echo(f"In {len(trials)} battles, a worth of 1 added {found.ordinary:.1%} to the margin of health.")
    for name, (worth, error) in sorted(found.rewards.items(), key=lambda each: -each[1].worth):
        reward = content.reward(name)
        click.echo(f"{worth:5.1f} ± {error:.1f}  {name}{' (rare)' * reward.rare}, written as {reward.worth:g}")
    click.echo()
    for name, (worth, error) in found.others.items():
        click.echo(f"{worth:5.1f} ± {error:.1f}  {name}")
    if write:
        write_worths(path, found.rewards)


if __name__ == "__main__":
    main()
