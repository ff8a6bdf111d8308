"""Laying out a run's map. All of it is there from the start, so that a way across it can be planned."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations

from tactics.campaign.run.content import StopKind
from tactics.campaign.run.encounters import EncounterDealer
from tactics.campaign.run.state import RunState, Stop
from tactics.engine.dice.chance import Chance

_WAYS_ON = 2


def lay_out(state: RunState) -> tuple[Stop, ...]:
    rows, chance = list(_rows(state)), state.chance("ways")
    linked = [stop for row, following in pairwise(rows) for stop in _linked(row, following, chance)]
    return (*linked, *rows[-1])


def _rows(state: RunState) -> Iterator[list[Stop]]:
    chance, dealer = state.chance("stops"), EncounterDealer(state)
    count = row_number = 0
    met: list[str] = []
    for number, act in enumerate(state.content.acts):
        for kinds in (*act.rows, (StopKind.BOSS,)):
            row = []
            for lane, kind in enumerate(_camps_apart(chance.shuffled(kinds))):
                stop = Stop(id=count + lane, act=number, row=row_number, lane=lane, kind=kind, title="Camp")
                if kind is StopKind.EVENT:
                    names = [event.name for event in state.content.events_of(number)]
                    rarest = min(map(met.count, names))
                    met.append(chance.choice([name for name in names if met.count(name) == rarest]))
                    stop = stop.but(title=met[-1])
                row.append(stop if kind in (StopKind.CAMP, StopKind.EVENT) else dealer.with_encounter(stop))
            yield row
            count, row_number = count + len(row), row_number + 1


def _camps_apart(kinds: Sequence[StopKind]) -> tuple[StopKind, ...]:
    """A way that leads to two camps is no choice."""
    return min(permutations(kinds), key=lambda row: list(pairwise(row)).count((StopKind.CAMP, StopKind.CAMP)))


def _linked(row: list[Stop], following: list[Stop], chance: Chance) -> Iterator[Stop]:
    """Each leads to two neighbors, and the outer ones to the outer ones, so a choice shuts some doors and not all."""
    for stop in row:
        if len(row) == 1 or len(following) <= _WAYS_ON:
            ways = following
        else:
            first, between = divmod(stop.lane * (len(following) - _WAYS_ON), len(row) - 1)
            first += chance.between(1, len(row) - 1) <= between
            ways = following[first : first + _WAYS_ON]
        yield stop.but(leads_to=tuple(each.id for each in ways))
