"""Reading a GM's campaign file, and naming all of its faults at once."""

import difflib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import Field

from tactics.campaign.characters import Roster, place_of, read_character
from tactics.campaign.members import Member, Reward
from tactics.campaign.offers import anyone_can_take
from tactics.campaign.party import PartyRules
from tactics.campaign.story.casting import cast
from tactics.campaign.story.links import Names, check_links
from tactics.campaign.story.plan import Encounter, EncounterOptions, Ending, Passage, Plan, PlanOptions
from tactics.engine.battle import as_written
from tactics.engine.errors import InputError, located
from tactics.engine.forms.form import Many, Name, folded, overlay
from tactics.engine.forms.scenario import Scenario
from tactics.engine.rulebook.registry import book_named
from tactics.engine.text.names import fold, pick, title_of, unknown
from tactics.files.rosters import full_roster
from tactics.files.scenarios.catalog import find_scenario
from tactics.files.scenarios.faults import Faults
from tactics.files.scenarios.reader import read_scenario
from tactics.files.text import exists, read_text
from tactics.files.toml import parse_toml

T = TypeVar("T")

_MISSPELT = 0.75
"""How like a member's name a unit's must be, to be taken for a slip."""


class PlanFile(PlanOptions):
    roster: Name | None = Field(None, description="A roster file beside this one, for the party's sheets.")
    start: Any = Field(None, description="What comes first; by default, the first encounter.")
    party: Many[dict[str, Any]] = Field(min_length=1)
    items: Many[dict[str, Any]] = ()
    encounters: Many[dict[str, Any]] = Field(min_length=1)
    endings: Many[dict[str, Any]] = Field(min_length=1)


class WrittenEncounter(EncounterOptions):
    scenario: Name = Field(description="A path from the campaign's file, or a scenario's name.")


def load_plan(path: Path) -> Plan:
    """Each line of an InputError names the file, the place and the cause."""
    text = read_text(path, "campaign")
    with located(path):
        fields = folded(parse_toml(text))
        if "units" in fields and "encounters" not in fields:
            raise InputError("this is a scenario, and no campaign; tactics play opens it")
        return _Reader(PlanFile.read({"title": path.absolute().parent.name or "Campaign"} | fields), path).plan()


def read_member(table: object, roster: Roster, rules: PartyRules) -> Member:
    fields = read_character(table, ("tags", "absent", "everywhere"), roster, rules)
    return Member.read(fields | {"first_sheet": fields["sheet"]})


class _Reader:
    def __init__(self, written: PlanFile, path: Path) -> None:
        self._written, self._path, self._faults = written, path, Faults()
        with self._faults.fatal("rules"):
            book = book_named(written.rules)
        with self._faults.fatal("house_rules"):
            self._rules = PartyRules(book, book.house_type.read(written.house_rules).plain())
        with self._faults.fatal("roster"):
            own = self._own_roster()
            self._roster = own | {name: sheet for name, sheet in full_roster(book).items() if name not in own}

    def plan(self) -> Plan:
        written, rules = self._written, self._rules
        party = tuple(self._each("member", written.party, lambda table: read_member(table, self._roster, rules)))
        items = tuple(self._each("item", written.items, lambda table: self._item(table, party)))
        endings = tuple(self._each("ending", written.endings, Ending.read))
        links = self._each("encounter", written.encounters, WrittenEncounter.read)
        # What could not be read is still known by its name, so that one fault does not make more.
        names = Names(*map(_names, (written.party, written.items, written.encounters, written.endings)))
        encounters = []
        for each in links:
            with self._faults.at(f'encounter "{each.name}"'):
                encounters.append(self._encounter(each, party, names.members))
        start = self._start(names)
        check_links(start, links, names, self._faults)
        self._faults.raise_any()
        options = {key: getattr(written, key) for key in PlanOptions.model_fields}
        options |= {"rules": rules.book.name, "house_rules": rules.house_rules, "source": str(self._path.absolute())}
        parts = {"start": start, "party": party, "items": items, "encounters": encounters, "endings": endings}
        return Plan.read(options | parts)

    def _each(self, what: str, tables: tuple[dict[str, Any], ...], read: Callable[[Any], T]) -> list[T]:
        found = []
        for number, table in enumerate(tables, 1):
            with self._faults.at(place_of(what, table, number)):
                found.append(read(table))
        return found

    def _own_roster(self) -> dict[str, dict[str, Any]]:
        if not self._written.roster:
            return {}
        sheets = parse_toml(read_text(self._path.parent / self._written.roster, "roster"))
        if loose := [name for name, sheet in sheets.items() if not isinstance(sheet, dict)]:
            raise InputError(f'"{loose[0]}" should be a table, such as [{loose[0]}], that holds a sheet')
        return sheets

    def _start(self, names: Names) -> Passage | None:
        start = self._written.start or next(iter(names.encounters), None)
        with self._faults.at("start"):
            return Passage.read({"next": start} if isinstance(start, str) else start) if start else None
        return None

    def _item(self, table: dict[str, Any], party: tuple[Member, ...]) -> Reward:
        item = Reward.read(table)
        # Its tags may be met later, and an absent member may come.
        anyones, everyone = item.but(needs=(), not_for=()), [member.but(absent=False) for member in party]
        if len(party) == len(self._written.party) and not anyone_can_take(self._rules, everyone, anyones):
            with located(f"no member can take it; {party[0].name}"):
                self._rules.rewarded(party[0], anyones)
        return item

    def _encounter(self, written: WrittenEncounter, party: tuple[Member, ...], names: list[str]) -> Encounter:
        scenario = self._scenario(path := self._scenario_path(written.scenario))
        units = {fold(unit.name): unit for unit in scenario.units}
        with located("party"):
            listed = [pick("member", name, names) for name in written.party]
            if lacking := [name for name in listed if fold(name) not in units]:
                raise InputError(f'its scenario has no unit named "{lacking[0]}"')
        own = [units[fold(name)] for name in names if fold(name) in units and (not listed or name in listed)]
        if not own:
            raise InputError(f"its scenario has no unit named for a member: {', '.join(names)}")
        if len({unit.side for unit in own}) > 1:
            raise InputError("its scenario has members on more than one side")
        unplaced = [name for name in names if fold(name) not in units and not listed]
        for unit in (each for each in scenario.units if each.side == own[0].side and each not in own):
            if difflib.get_close_matches(fold(unit.name), map(fold, unplaced), cutoff=_MISSPELT):
                raise InputError(f'{unknown("member", unit.name, unplaced)} If not, list the members under "party"')
        read = {"scenario": scenario, "side": own[0].side, "party": listed, "source": str(path.absolute())}
        encounter = Encounter.read(dict(written) | read)
        if everyone := tuple(member.but(absent=False) for member in party if len(party) == len(names)):
            as_written(cast(self._rules, encounter, everyone))
        return encounter

    def _scenario_path(self, name: str) -> Path:
        beside = [path for path in (self._path.parent / name, self._path.parent / f"{name}.toml") if exists(path)]
        is_a_path = bool(Path(name).suffix) or len(Path(name).parts) > 1
        return beside[0] if beside else self._path.parent / name if is_a_path else find_scenario(name)

    def _scenario(self, path: Path) -> Scenario:
        text = read_text(path, "scenario")
        with located(path.name):
            fields = folded(parse_toml(text))
            if fold(str(fields.get("rules", self._rules.book.name))) != fold(self._rules.book.name):
                raise InputError(f"rules: it is for {fields['rules']}, and the campaign for {self._rules.book.name}")
            if self._written.house_rules and isinstance(own := fields.get("house_rules", {}), dict):
                fields["house_rules"] = overlay(self._written.house_rules, own)
            return read_scenario(fields, path.parent, path.stem)


def _names(tables: tuple[dict[str, Any], ...]) -> list[str]:
    """A member with no name has her sheet's."""
    written = ({fold(key): value for key, value in table.items()} for table in tables)
    names = (each.get("name") or title_of(str(each.get("sheet", ""))) for each in written)
    return [name.strip() for name in names if isinstance(name, str) and name.strip()]
