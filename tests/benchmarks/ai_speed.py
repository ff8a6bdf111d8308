"""How fast the AI decides, in process CPU time, with the rules that its commands run included.

    python -m tests.benchmarks.ai_speed [--book NAME] [-n 40] [--figure easy|hard|crowd] [--baseline SCRIPT]

`--baseline` names a script with `battle(seed) -> decisions`, which is timed in turns with `easy` as a yardstick.
"""

import random
import resource
import runpy
import time
from functools import partial

from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out
from tactics.engine.battle import Battle
from tactics.engine.rulebook.registry import book_named
from tactics.skirmish.spec import recruits
from tests.benchmarks.ai_arena import books, command_line, mirror, mirrored_skirmish

EASY = Seats(Level.EASY)


def field(book, size, side):
    """The roster's first sheets in two files, 29 cells apart for every 36, with 15% of the ground between walled."""
    layout, margin = random.Random(1), side * 5 // 36
    rows = [
        "".join("2" if margin <= x < side - margin and layout.random() < 0.15 else "." for x in range(side))
        for _ in range(side)
    ]
    sheets, ranks = recruits(book_named(book))[:4], range(side // 2 - size, side // 2 + size, 2)
    west, east = ([(x, y) for y in ranks] for x in (side // 12, side - 1 - side // 12))
    return mirror(book, rows, [sheets[index % len(sheets)] for index in range(size)], west, east)


def timed(play, *arguments):
    began = time.process_time()
    decisions = play(*arguments)
    return decisions, time.process_time() - began


def rate(runs):
    return sum(decisions for decisions, _ in runs) / sum(seconds for _, seconds in runs)


def easy_battle(scenario, seed):
    return timed(lambda: play_out(Battle(scenario, seed, narrating=False), EASY))


def easy(book, arguments):
    scenario, own, yardstick = field(book, 4, 36), [], []
    baseline = arguments.baseline and runpy.run_path(arguments.baseline)["battle"]
    for seed in range(arguments.n):
        own.append(easy_battle(scenario, seed))
        if baseline:
            yardstick.append(timed(baseline, seed))
    against = f", {rate(own) / rate(yardstick):.2f} of the baseline's {rate(yardstick):.0f}" if baseline else ""
    return f"easy makes {rate(own):.0f} decisions a second{against}"


def hard(book, arguments):
    seats, times = Seats(Level.HARD), []
    for seed in range(max(1, arguments.n // 10)):
        battle = Battle(mirrored_skirmish(book, seed), seed, narrating=False)
        battle.answerer = partial(seats.answer, battle)
        battle.start()
        while battle.game.timeline.active:
            decision, seconds = timed(decide, battle.game, Level.HARD, len(battle.steps))
            times.append(1000 * seconds)
            battle.submit(decision.command)
    times.sort()
    median, most = times[len(times) // 2], times[len(times) * 95 // 100]
    return f"hard takes {median:.0f} ms, 95% within {most:.0f} ms, {times[-1]:.0f} ms at worst ({len(times)} decisions)"


def crowd(book, arguments):
    small = field(book, 4, 36)
    few = rate([easy_battle(small, seed) for seed in range(arguments.n)])
    many = rate([easy_battle(field(book, 40, 114), 0)])
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"easy takes {1000 / many:.2f} ms in 40 v 40, {few / many:.1f}× its time in 4 v 4; peak {megabytes:.0f} MB"


FIGURES = {"easy": easy, "hard": hard, "crowd": crowd}


def main():
    parser = command_line(__doc__, 40)
    parser.add_argument("--figure", action="append", choices=list(FIGURES))
    parser.add_argument("--baseline")
    arguments = parser.parse_args()
    for book in books(arguments):
        for figure in arguments.figure or FIGURES:
            print(f"{book}: {FIGURES[figure](book, arguments)}", flush=True)


if __name__ == "__main__":
    main()
