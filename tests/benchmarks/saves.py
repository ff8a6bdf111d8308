"""A 10,000-step save of each book: its size, and the time to open it, list it and seek in it.

Run `python -m tests.benchmarks.saves [BOOK]...`. Times are of the processor, so a busy machine matters little.
"""

import itertools
import os
import random
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out
from tactics.conformance.random_play import melee
from tactics.engine.battle import Battle
from tactics.engine.board.cells import Point
from tactics.engine.commands.edits import Narrate
from tactics.engine.rulebook.registry import book_names
from tactics.engine.state.world import Change
from tactics.files.saves.catalog import list_saves
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save

STEPS = 10_000


def long_battle(book: str) -> Path:
    """No battle lasts so long, so AI battles of four a side are joined by steps that put everyone back."""
    scenario, steps, state = melee(book, 0, size=4), [], {}
    for seed in itertools.count():
        battle = Battle(scenario, seed)
        play_out(battle, Seats(Level.EASY))
        first, *rest = battle.steps
        start = {change[:2]: change.new for change in first.changes}
        # Units that were summoned stay, off the board: a save never loses a unit.
        gone = {key: None for key in state if key[0] <= len(scenario.units) or key[1] is Point}
        changes = tuple(Change(*key, state.get(key), new) for key, new in (gone | start).items())
        steps += [first._replace(cause=Narrate(text="Again.") if steps else None, changes=changes), *rest]
        state |= {change[:2]: change.new for step in steps[-len(battle.steps) :] for change in step.changes}
        if len(steps) >= STEPS:
            break
    with Journal.create(Battle.restored(scenario, 0, steps[:STEPS])) as journal:
        return journal.path


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def measure(book: str) -> None:
    path = long_battle(book)
    playback, opening = timed(lambda: read_save(path).playback())
    count = len(playback.steps)
    assert count == STEPS
    stops = [count, 1, *random.Random(1).sample(range(count), 30)]
    seeking = max(timed(lambda stop=stop: playback.seek(stop))[1] for stop in stops)
    events = sum(len(step.events) for step in playback.steps)
    print(
        f"{book}: {count} steps of {events / count:.1f} events, {path.stat().st_size / count:.0f} bytes a step; "
        f"opens in {opening:.2f} s, lists in {timed(list_saves)[1] * 1000:.0f} ms, slowest seek {seeking * 1000:.0f} ms"
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or book_names():
        with TemporaryDirectory() as os.environ["TACTICS_HOME"]:
            measure(name)
