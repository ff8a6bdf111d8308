"""What a skirmish is asked to be, and all of it that can be laid out at once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tactics.engine.board.cells import cell_name
from tactics.engine.errors import InputError
from tactics.engine.forms.limits import MAX_UNITS
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.rulebook.registry import book_named
from tactics.engine.text.names import fold, pick, title_of
from tactics.files.rosters import full_roster
from tactics.skirmish.battlefield import Battlefield, battlefield
from tactics.skirmish.chance import chance_for

SIDES = ("west", "east")
USUAL_SIZE = 4
MAX_SIZE = MAX_UNITS // 2


def recruits(book: AnyBook) -> list[str]:
    """The roster sheets that a squad is drawn from: all but the bosses."""
    return [name for name, sheet in book.roster.items() if "boss" not in fold(name) and "actions" not in sheet]


@dataclass(frozen=True)
class SkirmishSpec:
    rules: str
    seed: int
    size: int = USUAL_SIZE
    picked: tuple[str, ...] = ()
    """Sheets for the player's squad. The rest of it is drawn."""
    hot_seat: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.size <= MAX_SIZE:
            raise InputError(f"a side has from 1 to {MAX_SIZE} units, not {self.size}")
        if len(self.picked) > self.size:
            raise InputError(f"{len(self.picked)} sheets are picked for a side of {self.size}")

    @property
    def book(self) -> AnyBook:
        return book_named(self.rules)

    @cached_property
    def field(self) -> Battlefield:
        return battlefield(self.size, chance_for(self.seed))

    @cached_property
    def squad(self) -> list[str]:
        roster = full_roster(self.book)
        picked = [pick("sheet", name, roster) for name in self.picked]
        drawn = chance_for(self.seed, "squad").deal(recruits(self.book), self.size)
        return [*picked, *sorted(drawn, key=lambda name: name in picked)][: self.size]

    def tables(self, rivals: Sequence[str], injuries: Sequence[int] = ()) -> dict[str, Any]:
        """The scenario, with `rivals` in the east. `injuries` are each unit's, on top of any that its sheet has."""
        units, roster = self._units([*self.squad, *rivals]), full_roster(self.book)
        for unit, injury in zip(units, injuries, strict=False):
            if injury:
                unit["injury"] = injury + self.book.sheet_type.read(roster[pick("sheet", unit["sheet"], roster)]).injury
        hurt = next((unit["side"] for unit in units if "injury" in unit), None)
        odds = f"The {hurt} has the edge, so it starts wounded." if hurt else "The ground favors neither side."
        return {
            "title": f"Skirmish in {self.field.name}",
            "rules": self.book.name,
            "briefing": f"Rout the enemy. {odds}",
            **({"control": list(SIDES)} if self.hot_seat else {}),
            "grid": "\n".join(("", *self.field.rows, "")),
            "units": units,
        }

    def _units(self, sheets: list[str]) -> list[dict[str, Any]]:
        places = [(SIDES[0], cell) for cell in self.field.west] + [(SIDES[1], cell) for cell in self.field.east]
        copies, numbers, units = Counter(map(fold, sheets)), Counter[str](), []
        for sheet, (side, cell) in zip(sheets, places, strict=True):
            numbers[fold(sheet)] += 1
            name = title_of(sheet) + (f" {numbers[fold(sheet)]}" if copies[fold(sheet)] > 1 else "")
            units.append({"name": name, "side": side, "at": cell_name(cell), "sheet": sheet})
        return units
