"""The statistics of a batch of battles."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

from tactics.ai.sim.batch import BattleResult, UnitResult

_Z95 = NormalDist().inv_cdf(0.975)


class UnitSummary(NamedTuple):
    """Means over the battles that the unit was in."""

    name: str
    side: str
    survival: float
    dealt: float
    taken: float


class Summary(NamedTuple):
    battles: int
    wins: dict[str, int]
    draws: int
    decisions: int
    lengths: dict[int, int]
    """How many battles took each number of turns."""
    units: list[UnitSummary]
    typical_seed: int | None
    """The commonest result, at its median length."""
    upset_seed: int | None
    """A win by the side that wins least, if any but the favorite has won."""


def summarize(results: Iterable[BattleResult], sides: Sequence[str]) -> Summary:
    battles = sorted(results, key=lambda battle: battle.seed)
    winners = Counter(battle.winner for battle in battles)
    ranked = [winner for winner, _ in winners.most_common()]
    underdogs = [winner for winner in ranked if winner is not None][1:]
    return Summary(
        battles=len(battles),
        wins=dict.fromkeys(sides, 0) | {side: count for side, count in winners.items() if side is not None},
        draws=winners[None],
        decisions=sum(battle.decisions for battle in battles),
        lengths=dict(sorted(Counter(battle.turns for battle in battles).items())),
        units=_units(battles),
        typical_seed=_median_seed(battles, ranked[0]) if ranked else None,
        upset_seed=_median_seed(battles, underdogs[-1]) if underdogs else None,
    )


def interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate, which stays honest near 0 and 1 and for few battles."""
    centre = (count + _Z95**2 / 2) / (total + _Z95**2)
    half = _Z95 / (total + _Z95**2) * math.sqrt(count * (total - count) / max(1, total) + _Z95**2 / 4)
    return max(0.0, centre - half) if count else 0.0, min(1.0, centre + half) if count < total else 1.0


def _median_seed(battles: list[BattleResult], winner: str | None) -> int:
    alike = sorted((battle.turns, battle.decisions, battle.seed) for battle in battles if battle.winner == winner)
    return alike[len(alike) // 2][-1]


def _units(battles: list[BattleResult]) -> list[UnitSummary]:
    records: defaultdict[tuple[str, str], list[UnitResult]] = defaultdict(list)
    for battle in battles:
        for unit in battle.units:
            records[unit.name, unit.side].append(unit)
    return [
        UnitSummary(
            name, side, *(fmean(getattr(unit, key) for unit in units) for key in ("survived", "dealt", "taken"))
        )
        for (name, side), units in records.items()
    ]
