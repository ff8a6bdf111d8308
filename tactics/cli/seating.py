"""The `--ai` option of commands in which the AI plays every side."""

from collections.abc import Iterable

import click

from tactics.ai.levels import DEFAULT_LEVEL, Level
from tactics.ai.seats import Seats
from tactics.engine.forms.scenario import Scenario
from tactics.engine.text.names import pick

ai_option = click.option(
    "--ai",
    "levels",
    multiple=True,
    metavar="[SIDE=]LEVEL",
    help=f"{', '.join(Level)}; by default, {DEFAULT_LEVEL}. Give it once for each side that differs.",
)


def read_seats(levels: Iterable[str], scenario: Scenario) -> Seats:
    """A level that is given outranks one that the scenario names."""
    for_all: dict[str, Level] = {}
    by_side: dict[str, Level] = {}
    for entry in levels:
        side, equals, name = entry.rpartition("=")
        level = Level(pick("AI level", name, Level))
        if equals:
            by_side[pick("side", side, scenario.sides)] = level
        else:
            for_all = dict.fromkeys(scenario.sides, level)
    return Seats(DEFAULT_LEVEL, for_all | by_side)
