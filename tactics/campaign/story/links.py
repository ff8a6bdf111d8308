"""Checking that a campaign's links lead somewhere, reach everything, and can always come to an end."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tactics.campaign.records import Result
from tactics.campaign.story.plan import EncounterOptions, Passage
from tactics.engine.errors import InputError
from tactics.engine.text.names import fold, pick
from tactics.files.scenarios.faults import Faults

Ways = Mapping[str, list[str]]
"""Where each encounter can lead, all by folded names."""


class Names(NamedTuple):
    members: list[str]
    items: list[str]
    encounters: list[str]
    endings: list[str]


def check_links(start: Passage | None, encounters: Sequence[EncounterOptions], names: Names, faults: Faults) -> None:
    """`start` and `encounters` are what could be read, and `names` are of all that is written."""
    places = [*names.encounters, *names.endings]
    for what, listed in (("party", names.members), ("items", names.items), ("encounters and endings", places)):
        counts = Counter(map(fold, listed))
        for name in {fold(name): name for name in listed if counts[fold(name)] > 1}.values():
            _note(faults, what, f'more than one is named "{name}"')
    if start:
        _check_passage("start", start, names, faults)
    for encounter in encounters:
        for result in Result:
            if passage := getattr(encounter, result):
                _check_passage(f'encounter "{encounter.name}", {result}', passage, names, faults)
    ways = {
        fold(each.name): [fold(name) for result in Result for name in each.passage(result).destinations]
        for each in encounters
    }
    _check_ways_out(encounters, ways, faults)
    if start and len(encounters) == len(names.encounters):
        _check_reach(start, encounters, ways, names, faults)


def _check_passage(place: str, passage: Passage, names: Names, faults: Faults) -> None:
    for each in passage.with_its_choices():
        references = [
            *(("encounter or ending", name, [*names.encounters, *names.endings]) for name in [each.next] if name),
            *(("member", name, names.members) for name in (*each.joins, *each.leaves)),
            *(("member", gift.to, names.members) for gift in each.items if gift.to),
            *(("item", name, names.items) for name in (*each.pick, *(gift.item for gift in each.items))),
        ]
        for what, name, known in references:
            with faults.at(place):
                pick(what, name, known)


def _check_ways_out(encounters: Sequence[EncounterOptions], ways: Ways, faults: Faults) -> None:
    """An ending is a way out. So is a broken link, or one to a faulty encounter, each of which is named already."""
    reach = {name: _reached(ways[name], ways) for name in ways}
    trapped = {name for name, reached in reach.items() if reached <= ways.keys()}
    # Only the loop itself is named, and not all that lead into it.
    loops = {frozenset(reach[name]) for name in trapped if all(name in reach[other] for other in reach[name])}
    for names in sorted([each.name for each in encounters if fold(each.name) in loop] for loop in loops):
        quoted = ", ".join(f'"{name}"' for name in names)
        _note(faults, f"encounter{'s' * (len(names) > 1)} {quoted}", "an endless loop: no result leads to an ending")


def _check_reach(
    start: Passage, encounters: Sequence[EncounterOptions], ways: Ways, names: Names, faults: Faults
) -> None:
    firsts = [*start.destinations, *(each.name for each in encounters if each.optional)]
    reached = _reached(map(fold, firsts), ways)
    for what, listed, remedy in (
        ("encounter", names.encounters, "; link it, or give it optional = true"),
        ("ending", names.endings, ""),
    ):
        for name in (name for name in listed if fold(name) not in reached):
            _note(faults, f'{what} "{name}"', f"nothing leads to it from the start{remedy}")


def _reached(firsts: Iterable[str], ways: Ways) -> set[str]:
    reached, waiting = set[str](), list(firsts)
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += ways.get(name, ())
    return reached


def _note(faults: Faults, place: str, fault: str) -> None:
    with faults.at(place):
        raise InputError(fault)
