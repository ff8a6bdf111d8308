"""A skirmish: a generated map, a squad, and the rivals that prove its best match."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import tomlkit

from tactics.ai.levels import Level
from tactics.ai.seats import Seats
from tactics.ai.sim.batch import play_one
from tactics.engine.battle import as_written
from tactics.engine.board.cells import Cell, cell_name
from tactics.engine.errors import InputError
from tactics.engine.limits import MAX_UNITS
from tactics.engine.names import fold, pick
from tactics.engine.rulebook import AnyBook
from tactics.engine.scenario import Scenario
from tactics.files.rosters import full_roster
from tactics.files.scenarios.reader import read_scenario
from tactics.files.scenarios.warnings import unanswered
from tactics.skirmish.battlefield import Battlefield, battlefield
from tactics.skirmish.chance import Chance

SIDES = ("west", "east")
USUAL_SIZE = 4
MAX_SIZE = MAX_UNITS // 2

# Trial battles are counted, not timed, so that a seed gives the same skirmish on any machine.
_TRIALS = 12
_CANDIDATES = 8
_LARGEST_TRIED = 8
_MOST_UNEVEN = 2
_TRIAL_SEATS = Seats(Level.EASY)


def recruits(book: AnyBook) -> list[str]:
    """The roster sheets that a squad is drawn from: all but the bosses."""
    return [name for name, sheet in book.roster.items() if "boss" not in fold(name) and "actions" not in sheet]


def skirmish(
    book: AnyBook, seed: int, size: int = USUAL_SIZE, squad: Sequence[str] = (), hot_seat: bool = False
) -> str:
    """The text of a scenario. `squad` names the player's sheets; if it is empty, `size` of them are drawn."""
    size = len(squad) or size
    if not 1 <= size <= MAX_SIZE:
        raise InputError(f"a side has from 1 to {MAX_SIZE} units, not {size}")
    chance = Chance(seed)
    field = battlefield(size, chance)
    own = [pick("sheet", name, full_roster(book)) for name in squad] or chance.deal(recruits(book), size)
    tables = {
        "title": f"Skirmish in {field.name}",
        "rules": book.name,
        "briefing": "Two squads, and ground that favors neither. Rout them.",
        **({"control": list(SIDES)} if hot_seat else {}),
        "grid": tomlkit.string("\n".join(("", *field.rows, "")), literal=True, multiline=True),
        "units": _units(field, own, _best_match(book, field, own, chance)),
    }
    return tomlkit.dumps(tables)


def _best_match(book: AnyBook, field: Battlefield, own: list[str], chance: Chance) -> list[str]:
    """The first rivals that win about half of some trial battles, or else the squad's mirror image."""
    for rivals in _candidates(book, own, chance) if len(own) <= _LARGEST_TRIED else ():
        scenario = read_scenario(
            {"rules": book.name, "grid": "\n".join(field.rows), "units": _units(field, own, rivals)}
        )
        if not unanswered(as_written(scenario)) and _is_even(scenario):
            return rivals
    return own


def _candidates(book: AnyBook, own: list[str], chance: Chance) -> Iterator[list[str]]:
    """Squads that have more and more in common with `own`, and so are more and more likely to be its match."""
    for attempt in range(_CANDIDATES):
        shared = len(own) * attempt // _CANDIDATES
        yield chance.deal(own, shared) + chance.deal(recruits(book), len(own) - shared)


def _is_even(scenario: Scenario) -> bool:
    results: Counter[str | None] = Counter()
    for trial in range(_TRIALS):
        results[play_one(scenario, _TRIAL_SEATS, trial).winner] += 1
        lopsided = abs(results[SIDES[0]] - results[SIDES[1]]) > _MOST_UNEVEN + 2
        if lopsided or results[None] > 1:
            return False
    return abs(results[SIDES[0]] - results[SIDES[1]]) <= _MOST_UNEVEN


def _units(field: Battlefield, own: list[str], rivals: list[str]) -> list[dict[str, Any]]:
    places: list[tuple[str, Cell]] = [(SIDES[0], cell) for cell in field.west] + [
        (SIDES[1], cell) for cell in field.east
    ]
    sheets, numbers, units = [*own, *rivals], Counter[str](), []
    for sheet, (side, cell) in zip(sheets, places, strict=True):
        numbers[sheet] += 1
        name = fold(sheet).replace("_", " ").title() + (f" {numbers[sheet]}" if sheets.count(sheet) > 1 else "")
        units.append({"name": name, "side": side, "at": cell_name(cell), "sheet": sheet})
    return units
