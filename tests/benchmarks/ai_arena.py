"""What the AI's benchmarks share: mirrored battles, shipped scenarios, rates and a command line."""

import argparse

from tactics import shipped
from tactics.ai.sim.summary import interval
from tactics.engine.board.cells import cell_name
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.files.scenarios.catalog import list_scenarios
from tactics.files.scenarios.reader import load_scenario, read_scenario
from tactics.skirmish.battlefield import battlefield
from tactics.skirmish.chance import chance_for
from tactics.skirmish.spec import SIDES, recruits


def command_line(about, battles):
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--book", action="append", choices=book_names(), help="may be repeated; by default, all")
    parser.add_argument("-n", type=int, default=battles, help=f"battles for each figure ({battles})")
    return parser


def books(arguments):
    return arguments.book or book_names()


def rate(wins):
    low, high = interval(sum(wins), len(wins))
    return f"{sum(wins) / len(wins):.0%} ({low:.0%}–{high:.0%})"


def mirror(book, rows, squad, west, east):
    units = [
        {"name": f"{side} {number}", "side": side, "at": cell_name(cell), "sheet": sheet}
        for side, cells in zip(SIDES, (west, east), strict=True)
        for number, (sheet, cell) in enumerate(zip(squad, cells, strict=True), 1)
    ]
    return read_scenario({"rules": book, "grid": "\n".join(rows), "units": units})


def mirrored_skirmish(book, seed):
    """Four sheets from the roster against the same four, on a generated map that favors neither side."""
    chance = chance_for(seed)
    field = battlefield(4, chance)
    return mirror(book, field.rows, chance.deal(recruits(book_named(book)), 4), field.west, field.east)


def shipped_scenarios(book):
    listings = (each for each in list_scenarios() if each.rules == book and each.path.is_relative_to(shipped.MAPS))
    return {each.name: load_scenario(str(each.path)) for each in listings}
