"""`tactics campaign`."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click
from rich.table import Table

from tactics.ai.levels import Level
from tactics.ai.sim.summary import interval
from tactics.campaign import auto
from tactics.campaign.opening import find_campaign, open_campaign
from tactics.campaign.records import Mode
from tactics.campaign.run.content import Content, entry_named
from tactics.campaign.run.run import Run
from tactics.campaign.story.plan import Plan
from tactics.campaign.story.story import Story
from tactics.cli.options import SEED
from tactics.cli.output import console, json_option, print_json
from tactics.cli.screens import ascii_option, draw, require_a_terminal
from tactics.engine.errors import InputError
from tactics.engine.forms.limits import MAX_NUMBER
from tactics.engine.text.wording import counted


class Request(NamedTuple):
    """What the command line asks the screens to open. Whatever is None is for the screen to ask, or to default."""

    what: Content | Plan | Path | None
    """A book's content or a campaign file, read and checked; a save, for `open_campaign`; or nothing, for the menu."""
    seed: int | None
    mode: Mode | None
    squad: str | None
    tier: str | None


def open_screens(request: Request, ascii_only: bool) -> None:
    """The campaign is opened first, so that what is wrong with it is said on the command line."""
    require_a_terminal()
    from tactics.ui.campaign.opening import screen_for
    from tactics.ui.campaign.start import StartScreen

    what, seed, mode, squad, tier = request
    campaign: Run | Story
    if isinstance(what, Path):
        campaign = open_campaign(what)
    elif isinstance(what, Plan) and mode:
        campaign = Story.start(what, seed, mode)
    elif isinstance(what, Content) and squad:
        campaign = Run.start(what, seed, squad, tier, mode or Mode.STRICT)
    else:
        draw(partial(StartScreen, what, seed, mode, tier), ascii_only)
        return
    with closing(campaign):
        draw(partial(screen_for, campaign), ascii_only)


@click.command("campaign")
@click.argument("what", metavar="[BOOK|FILE|SAVE]", required=False)
@click.option("--seed", type=SEED, metavar="N", help="The same seed gives the same campaign. By default, a new one.")
@click.option("--squad", metavar="NAME", help="Begin a book's run at once, with this squad.")
@click.option("--tier", metavar="NAME", help="How hard a book's run is.")
@click.option("--relaxed", is_flag=True, help="Rolls can be taken back.")
@click.option("--gm", is_flag=True, help="Run a campaign file as its GM.")
@click.option("--play", is_flag=True, help="Play a campaign file alone. With neither, a screen asks.")
@click.option("--check", is_flag=True, help="Only check a campaign file, or a book's content.")
@click.option(
    "--auto",
    "level",
    type=click.Choice([*map(str, Level)], case_sensitive=False),
    help="The AI plays the party at this level, and nothing is saved.",
)
@click.option(
    "-n", "runs", type=click.IntRange(1, MAX_NUMBER), metavar="N", help="With --auto: so many, from --seed up."
)
@json_option
@ascii_option
def campaign_command(
    what: str | None,
    seed: int | None,
    squad: str | None,
    tier: str | None,
    relaxed: bool,
    gm: bool,
    play: bool,
    check: bool,
    level: str | None,
    runs: int | None,
    as_json: bool,
    ascii_only: bool,
) -> None:
    """Start or resume a campaign: a book's generated run, or a GM's own."""
    if gm and play:
        raise InputError("give either --gm or --play")
    mode = Mode.GM if gm else Mode.RELAXED if relaxed else Mode.STRICT if play else None
    request = _checked(Request(None if what is None else find_campaign(what), seed, mode, squad, tier))
    if runs and not level:
        raise InputError("-n goes with --auto LEVEL")
    if not (level or check):
        if as_json:
            raise InputError("--json goes with --auto LEVEL or --check")
        open_screens(request, ascii_only)
    elif not isinstance(request.what, Content | Plan):
        raise InputError(f"{'--check' if check else '--auto'} needs a book or a campaign file")
    elif check:
        _print_contents(request.what, as_json)
    else:
        seeds = range(seed or 0, (seed or 0) + (runs or 1))
        reports = list(_played(request.what, request, Level(level or ""), seeds))
        if as_json:
            print_json({"runs": reports})
        else:
            _print_table(reports)


def _checked(request: Request) -> Request:
    what, seed, mode, squad, tier = request
    if isinstance(what, Path) and (seed is not None or mode):
        raise InputError(
            f"{what}: a save keeps its own dice and mode, so it takes no --seed, --relaxed, --play or --gm"
        )
    if not isinstance(what, Content):
        if squad or tier:
            raise InputError("--squad and --tier go with a book")
        return request
    if mode is Mode.GM:
        raise InputError("--gm goes with a campaign file; a book's run has no GM")
    return request._replace(
        squad=squad and entry_named("squad", squad, what.squads).name,
        tier=tier and entry_named("tier", tier, what.tiers).name,
    )


def _played(what: Content | Plan, request: Request, level: Level, seeds: Iterable[int]) -> Iterator[dict[str, Any]]:
    for seed in seeds:
        if isinstance(what, Plan):
            yield auto.report(auto.play_story(what, seed, level))
        else:
            yield auto.report(auto.play_run(auto.start_run(what, seed, request.squad, request.tier), level))


def _print_contents(what: Content | Plan, as_json: bool) -> None:
    keys: tuple[str, ...] = ("party", "encounters", "endings", "items")
    if isinstance(what, Content):
        keys = ("squads", "tiers", "acts", "enemies", "rewards", "combinations", "events")
    names = {key: [each.name for each in getattr(what, key)] for key in keys}
    if as_json:
        print_json({"title": what.title, "rules": what.rules} | names)
        return
    console.print(f"{what.title} ({what.rules}) has no faults.")
    for key, listed in names.items():
        console.print(f"{key.capitalize()} ({len(listed)}): {', '.join(listed) or 'none'}")


def _print_table(reports: list[dict[str, Any]]) -> None:
    table = Table("seed", "result", "battles", "last battle", "party (level, health)", box=None, pad_edge=False)
    for run in reports:
        battles = run["battles"]
        party = [
            f"{each['name']} ({'dead' if each['dead'] else '{level}, {health}/{max_health}'.format(**each)})"
            for each in run["party"]
        ]
        record = f"{sum(each['result'] == 'win' for each in battles)} of {len(battles)} won"
        last = battles[-1]["title"] if battles else ""
        table.add_row(str(run["seed"]), "won" if run["won"] else "lost", record, last, "\n".join(party))
    console.print(table)
    won = sum(run["won"] for run in reports)
    least, most = interval(won, len(reports))
    console.print(f"Won {won} of {counted(len(reports), 'run')}: {won / len(reports):.0%} ({least:.0%} to {most:.0%}).")
