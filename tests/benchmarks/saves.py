"""A 10,000-step save of each book: its size, and the time to open it, list it and seek in it.

Run `python -m tests.benchmarks.saves [BOOK]...`. Times are of the processor, so a busy machine matters little.
"""

import os
import random
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tactics.ai.levels import Level
from tactics.ai.players import decide
from tactics.engine.actions import Command
from tactics.engine.battle import Battle
from tactics.engine.edits import SetHealth
from tactics.engine.prompts import take_default
from tactics.engine.registry import book_names
from tactics.files.saves.catalog import list_saves
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tests.conformance.random_play import melee

STEPS = 10_000


def long_battle(book: str) -> Path:
    """Four a side at the easy level. The GM heals the wounded, and takes back any step that ends the battle."""
    scenario = melee(book, 0, size=4).model_copy(update={"turn_limit": STEPS, "stall_limit": STEPS})
    battle = Battle(scenario, 1)
    battle.answerer, game = take_default, battle.game
    battle.start()
    while len(battle.steps) < STEPS:
        battle.submit(decide(game, Level.EASY, len(battle.steps)).command)
        if game.outcome or any(map(game.combat.is_down, game.units.everyone())):
            battle.rewind(len(battle.steps) - 1)
            weakest = min(game.units.standing(), key=lambda unit: game.health(unit).now / game.health(unit).most)
            battle.submit(SetHealth(unit=game.name(weakest), to=game.health(weakest).most))
            if game.timeline.active:
                battle.submit(Command(game.timeline.active, "pass"))
    with Journal.create(battle) as journal:
        return journal.path


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def measure(book: str) -> None:
    path = long_battle(book)
    playback, opening = timed(lambda: read_save(path).playback())
    count = len(playback.steps)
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
