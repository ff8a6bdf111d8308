"""Playing one scenario on many seeds."""

import multiprocessing
import signal
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from multiprocessing.connection import wait
from typing import Any, NamedTuple, cast

from tactics.ai.seats import Seats, play_out
from tactics.engine.battle import Battle
from tactics.engine.forms.scenario import Scenario

# Windows waits on at most 63 pipes, and macOS lets a process open few more.
_MOST_WORKERS = 60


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


class WorkerDied(Exception):
    """A process that was playing battles has crashed or been killed."""


def play_many(scenario: Scenario, seats: Seats, seeds: Sequence[int], jobs: int) -> Generator[BattleResult, None, None]:
    """Each battle as it finishes. A result depends only on its seed. Closing this stops the workers."""
    if min(jobs, len(seeds)) <= 1:
        yield from (play_one(scenario, seats, seed) for seed in seeds)
        return
    # A Pool waits for ever on a worker that dies, and an Executor cannot stop one in the middle of a battle.
    unplayed = iter(seeds)
    playing: dict[Any, int] = {}
    with ExitStack() as workers:
        try:
            for seed in islice(unplayed, min(jobs, _MOST_WORKERS)):
                playing[pipe := workers.enter_context(_worker(scenario, seats))] = seed
                pipe.send(seed)
            while playing:
                for pipe in cast(list[Any], wait(playing)):
                    yield pipe.recv()
                    if (following := next(unplayed, None)) is None:
                        del playing[pipe]
                    else:
                        playing[pipe] = following
                        pipe.send(following)
        except (EOFError, ConnectionError):
            raise WorkerDied(f"the process that was playing seed {playing[pipe]} died") from None


@contextmanager
def _worker(scenario: Scenario, seats: Seats) -> Iterator[Any]:
    """A pipe that takes seeds and gives back results."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_serve, args=(theirs, scenario, seats), daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            yield ours
        finally:
            process.kill()
            process.join()


def _serve(pipe: Any, scenario: Scenario, seats: Seats) -> None:
    # The terminal's signals reach the whole process group, and are the parent's to report.
    for each in signal.Signals:
        if each.name in ("SIGINT", "SIGHUP", "SIGQUIT"):
            signal.signal(each, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None
    with suppress(EOFError, ConnectionError):
        while parent.sentinel not in wait([pipe, parent.sentinel]):
            pipe.send(play_one(scenario, seats, pipe.recv()))
