"""Playing one scenario on many seeds."""

import multiprocessing
import signal
from collections.abc import Generator, Sequence
from typing import NamedTuple

from tactics.ai.seats import Seats, play_out
from tactics.engine.battle import Battle
from tactics.engine.forms.scenario import Scenario


class UnitResult(NamedTuple):
    name: str
    side: str
    survived: bool
    dealt: int
    taken: int


class BattleResult(NamedTuple):
    seed: int
    winner: str | None
    turns: int
    decisions: int
    units: tuple[UnitResult, ...]


def play_one(scenario: Scenario, seats: Seats, seed: int) -> BattleResult:
    battle = Battle(scenario, seed, narrating=False)
    decisions, game = play_out(battle, seats), battle.game
    units = tuple(
        UnitResult(identity.name, identity.home, not game.combat.is_down(unit), tally.dealt, tally.taken)
        for unit, identity in game.units.everyone().items()
        for tally in [game.combat.tally(unit)]
    )
    winner = game.outcome.winner if game.outcome else None
    return BattleResult(seed, winner, game.timeline.turn, decisions, units)


def play_many(scenario: Scenario, seats: Seats, seeds: Sequence[int], jobs: int) -> Generator[BattleResult, None, None]:
    """Each battle as it finishes. A result depends only on its seed. Closing this stops the workers."""
    if min(jobs, len(seeds)) <= 1:
        yield from (play_one(scenario, seats, seed) for seed in seeds)
        return
    with multiprocessing.Pool(min(jobs, len(seeds)), _start_worker, (scenario, seats)) as pool:
        yield from pool.imap_unordered(_play_in_worker, seeds)


# Sent to each worker once, since a scenario can take longer to send than a battle to play.
_assignment: tuple[Scenario, Seats]


def _start_worker(scenario: Scenario, seats: Seats) -> None:
    global _assignment
    _assignment = scenario, seats
    # Ctrl+C reaches the whole process group; the parent handles it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play_in_worker(seed: int) -> BattleResult:
    return play_one(*_assignment, seed)
