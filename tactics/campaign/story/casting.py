"""An encounter's scenario with the party in it as it now stands."""

from collections.abc import Collection, Iterator
from typing import Any

from tactics.campaign.aftermath import ORDERS
from tactics.campaign.members import Member, Members
from tactics.campaign.party import PartyRules
from tactics.campaign.story.plan import Encounter
from tactics.campaign.ties import tied_only_to
from tactics.engine.errors import Refused
from tactics.engine.forms.scenario import Goal, Objective, Scenario, Trigger, When
from tactics.engine.forms.unit_spec import UnitSpec
from tactics.engine.text.names import fold

_BY_UNIT = ("unit", "target")


def cast(rules: PartyRules, encounter: Encounter, members: Members) -> Scenario:
    """Raises InputError if none of those that it takes can fight."""
    scenario, by_name = encounter.scenario, {fold(member.name): member for member in members}
    listed = set(map(fold, encounter.party))
    able = {name for name, member in by_name.items() if rules.can_fight(member) and name in (listed or by_name)}
    places = [unit for unit in scenario.units if fold(unit.name) in by_name and unit.side == encounter.side]
    gone = {unit.name for unit in places if fold(unit.name) not in able}
    units = [
        _played_by(unit, by_name[fold(unit.name)], rules) if unit in places else unit
        for unit in scenario.units
        if unit.name not in gone
    ]
    units += _followers(encounter, [by_name[name] for name in by_name if name in able], places)
    if not any(fold(unit.name) in able and unit.side == encounter.side and not unit.reserve for unit in units):
        raise Refused(f"nobody who is to start {scenario.title} can fight")
    names = {fold(name) for unit in units for name in (unit.name, unit.group, unit.side)}
    units = [unit.model_copy(update={"sheet": tied_only_to(rules.book, unit.sheet, names)}) for unit in units]
    # The first side is the one that objectives and triggers mean by default, so it must stay first.
    if tuple(dict.fromkeys(unit.side for unit in units)) != scenario.sides:
        units.sort(key=lambda unit: scenario.sides.index(unit.side))
    objectives = [kept for each in scenario.objectives if (kept := _objective_without(each, gone))]
    triggers = [_trigger_without(each, gone, encounter.side) for each in scenario.triggers]
    return Scenario.read(dict(scenario) | {"units": units, "objectives": objectives, "triggers": triggers})


def _played_by(unit: UnitSpec, member: Member, rules: PartyRules) -> UnitSpec:
    """She keeps the orders that the scenario gives her."""
    blank = rules.book.sheet_type.read_cached({}).plain()
    orders = {key: unit.sheet[key] for key in ORDERS if unit.sheet[key] != blank[key]}
    return unit.model_copy(update={"sheet": member.sheet | orders})


def _followers(encounter: Encounter, able: list[Member], places: list[UnitSpec]) -> Iterator[UnitSpec]:
    """The battle finds each the nearest free place to the party's first."""
    named = {fold(unit.name) for unit in encounter.scenario.units}
    first = next(unit for unit in (*places, *encounter.scenario.units) if unit.side == encounter.side)
    for member in able:
        if member.everywhere and fold(member.name) not in named:
            yield UnitSpec(name=member.name, side=encounter.side, at=first.at.partition("^")[0], sheet=member.sheet)


def _objective_without(objective: Objective, gone: Collection[str]) -> Objective | None:
    """Anyone can reach a place for her. Nobody can be protected or defeated for her."""
    if objective.unit not in gone:
        return objective
    return None if objective.type in (Goal.PROTECT, Goal.DEFEAT) else objective.model_copy(update={"unit": None})


def _trigger_without(trigger: Trigger, gone: Collection[str], side: str) -> Trigger:
    edits = (_edit_without(edit.plain(), gone) for edit in trigger.then)
    when = trigger.when and _when_without(trigger.when, gone, side)
    return Trigger.read({"name": trigger.name, "when": when, "then": [edit for edit in edits if edit]})


def _when_without(when: When, gone: Collection[str], side: str) -> When | None:
    """What waits for her to come, act or be seen waits for any of her side. What waits for her harm never comes."""
    if when.falls in gone or (when.unit in gone and when.below is not None):
        return None
    return when.model_copy(update={key: side for key in ("unit", "seen", "acts") if getattr(when, key) in gone})


def _edit_without(edit: dict[str, Any], gone: Collection[str]) -> dict[str, Any] | None:
    if any(edit.get(key) in gone for key in _BY_UNIT):
        return None
    if "units" not in edit:
        return edit
    units = [name for name in edit["units"] if name not in gone]
    return edit | {"units": units} | ({"by": None} if edit.get("by") in gone else {}) if units else None
